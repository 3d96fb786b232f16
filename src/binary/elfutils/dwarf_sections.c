/* Unpacks DWARF sections, and looks for what libdw would pass over in silence or read past. */
#include "src/binary/elfutils/dwarf_sections.h"

#include <stdio.h>

#include "src/base/number.h"

enum {
	COMPRESSED_WITH_ZSTD = 2, /* ELFCOMPRESS_ZSTD, which older elf.h lacks */
	LONGEST_NAME = 32,
};

static Elf_Scn *find(Elf *elf, const char *prefix, const char *name)
{
	char whole[2 * LONGEST_NAME];
	GElf_Shdr header;

	(void)snprintf(whole, sizeof whole, "%s%s", prefix, name);
	return elf_file_section(&(struct elf_file){ elf }, whole, &header);
}

bool has_dwarf_section(Elf *elf, const char *name)
{
	return find(elf, ".debug_", name) || find(elf, ".zdebug_", name);
}

static bool is_compressed(Elf_Scn *section)
{
	GElf_Shdr header;

	return gelf_getshdr(section, &header) && header.sh_flags & SHF_COMPRESSED;
}

static struct text content_of(Elf_Scn *section)
{
	if (is_compressed(section) && elf_compress(section, 0, 0) < 0)
		return TEXT("");

	const Elf_Data *data = elf_getdata(section, NULL);

	return data && data->d_buf ? (struct text){ data->d_buf, data->d_size } : TEXT("");
}

void dwarf_unpack_gnu_sections(Elf *elf)
{
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
		if (text_starts_with(elf_section_name(elf, section), TEXT(".zdebug_")))
			elf_compress_gnu(section, 0, 0);
}

struct text dwarf_section(Elf *elf, const char *name)
{
	Elf_Scn *section = find(elf, ".debug_", name);

	return content_of(section ? section : find(elf, ".zdebug_", name));
}

static const char *compression_problem(Elf_Scn *section)
{
	GElf_Chdr compression;

	if (!is_compressed(section) || elf_compress(section, 0, 0) >= 0)
		return NULL;
	return gelf_getchdr(section, &compression) && compression.ch_type == COMPRESSED_WITH_ZSTD
		       ? "has DWARF compressed with zstd, which this elfutils cannot read; "
			 "unpack it with objcopy --decompress-debug-sections"
		       : "has damaged DWARF: a compressed section cannot be unpacked";
}

static bool is_string_section(struct text name)
{
	if (text_ends_with(name, TEXT(".dwo")))
		name.len -= TEXT(".dwo").len;
	return text_ends_with(name, TEXT("debug_str")) ||
	       text_ends_with(name, TEXT("debug_line_str"));
}

/* libdw takes strings from sections of several names, and a damaged file may repeat a name.
 * Checking them all is safer than predicting its choice. */
static const char *strings_problem(Elf *elf)
{
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
		struct text strings = is_string_section(elf_section_name(elf, section))
					      ? content_of(section)
					      : TEXT("");

		if (strings.len && strings.at[strings.len - 1])
			return "has damaged DWARF: the last string of a string section has no end";
	}
	return NULL;
}

const char *dwarf_sections_problem(Elf *elf, const char *suffix)
{
	static const char *const needed[] = { "info", "abbrev", "str",    "line_str", "str_offsets",
					      "line", "addr",   "ranges", "rnglists" };
	const char *problem = NULL;

	for (size_t i = 0; i < COUNT_OF(needed) && !problem; i++) {
		char name[LONGEST_NAME];

		(void)snprintf(name, sizeof name, "%s%s", needed[i], suffix);
		problem = compression_problem(find(elf, ".debug_", name));
	}
	return problem ? problem : strings_problem(elf);
}
