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
	const Elf_Data *data = elf_getdata(section, NULL);

	return data && data->d_buf ? (struct text){ data->d_buf, data->d_size } : TEXT("");
}

struct text dwarf_section(Elf *elf, const char *name)
{
	Elf_Scn *section = find(elf, ".debug_", name);

	/* This fails, and does no harm, if the section has been unpacked before. */
	if (!section && (section = find(elf, ".zdebug_", name)))
		elf_compress_gnu(section, 0, 0);
	return is_compressed(section) && elf_compress(section, 0, 0) < 0 ? TEXT("")
									 : content_of(section);
}

static const char *section_problem(Elf *elf, const char *name, bool holds_strings)
{
	struct text content = dwarf_section(elf, name);
	Elf_Scn *section = find(elf, ".debug_", name);
	GElf_Chdr compression;

	if (is_compressed(section))
		return gelf_getchdr(section, &compression) &&
				       compression.ch_type == COMPRESSED_WITH_ZSTD
			       ? "has DWARF compressed with zstd, which this elfutils cannot read; "
				 "unpack it with objcopy --decompress-debug-sections"
			       : "has damaged DWARF: a compressed section cannot be unpacked";
	if (holds_strings && content.len && content.at[content.len - 1])
		return "has damaged DWARF: the last string of a string section has no end";
	return NULL;
}

const char *dwarf_sections_problem(Elf *elf, const char *suffix)
{
	static const struct {
		const char *name;
		bool holds_strings;
	} needed[] = {
		{ "info" }, { "abbrev" }, { "str", true }, { "line_str", true }, { "str_offsets" },
		{ "line" }, { "addr" },   { "ranges" },    { "rnglists" },
	};
	const char *problem = NULL;

	for (size_t i = 0; i < COUNT_OF(needed) && !problem; i++) {
		char name[LONGEST_NAME];

		(void)snprintf(name, sizeof name, "%s%s", needed[i].name, suffix);
		problem = section_problem(elf, name, needed[i].holds_strings);
	}
	return problem;
}
