/* Validates ELF files with libelf, and searches the usual places for a matching debug file. */
#include "src/binary/elfutils/elf_file.h"

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "src/base/buffer.h"
#include "src/base/number.h"
#include "src/binary/elfutils/dwarf_sections.h"

#define SYSTEM_DEBUG "/usr/lib/debug"

enum {
	/* Larger files are mapped. A copy survives a rebuild of the file, but is slow to make. */
	LARGEST_COPIED = 256 << 20,
};

static bool refuse_format(int descriptor, const char *path, struct job *job)
{
	static const struct {
		const char *magic, *format;
	} formats[] = {
		{ "\xcf\xfa\xed\xfe", "Mach-O" },
		{ "\xce\xfa\xed\xfe", "Mach-O" },
		{ "\xca\xfe\xba\xbe", "Mach-O" },
		{ "MZ", "Windows PE" },
	};
	char start[4] = { 0 };
	bool has_start = pread(descriptor, start, sizeof start, 0) > 0;

	for (size_t i = 0; has_start && i < COUNT_OF(formats); i++)
		if (!memcmp(start, formats[i].magic, strlen(formats[i].magic)))
			return job_fail(
				job, PGO_ERR_BINARY,
				"%s is not an ELF file but a %s file, which is not supported; "
				"the profile can still be opened without --binary",
				path, formats[i].format);
	return job_fail(job, PGO_ERR_BINARY, "%s is not an ELF file", path);
}

static bool check_header(Elf *elf, int descriptor, const char *path, uint64_t size, struct job *job)
{
	GElf_Ehdr header;

	if (!elf || elf_kind(elf) != ELF_K_ELF || !gelf_getehdr(elf, &header))
		return refuse_format(descriptor, path, job);
	if (saturating_add(header.e_shoff, (uint64_t)header.e_shnum * header.e_shentsize) > size)
		return job_fail(job, PGO_ERR_BINARY, "%s is cut short", path);
	return true;
}

bool elf_file_open_any(struct elf_file *file, const char *path, struct job *job)
{
	int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	struct stat status;

	if (descriptor < 0)
		return job_fail(job, PGO_ERR_IO, "cannot open %s: %s", path, strerror(errno));
	if (fstat(descriptor, &status) || !S_ISREG(status.st_mode)) {
		close(descriptor);
		return job_fail(job, PGO_ERR_BINARY, "%s is not a regular file", path);
	}
	elf_version(EV_CURRENT);

	Elf *elf = elf_begin(descriptor,
			     status.st_size > LARGEST_COPIED ? ELF_C_READ_MMAP : ELF_C_READ, NULL);

	if (!check_header(elf, descriptor, path, status.st_size, job)) {
		elf_end(elf);
		close(descriptor);
		return false;
	}
	*file = (struct elf_file){ elf, descriptor };
	return true;
}

bool elf_file_open(struct elf_file *file, const char *path, struct job *job)
{
	GElf_Ehdr header = { 0 };

	if (!elf_file_open_any(file, path, job))
		return false;
	gelf_getehdr(file->elf, &header);
	if (header.e_type == ET_EXEC || header.e_type == ET_DYN)
		return true;
	elf_file_close(file);
	return job_fail(job, PGO_ERR_BINARY, "%s is not a linked program or a shared object", path);
}

void elf_file_close(struct elf_file *file)
{
	if (!file->elf)
		return;
	elf_end(file->elf);
	close(file->descriptor);
	*file = (struct elf_file){ 0 };
}

struct text elf_section_name(Elf *elf, Elf_Scn *section)
{
	GElf_Shdr header;
	size_t names;
	const char *name = gelf_getshdr(section, &header) && !elf_getshdrstrndx(elf, &names)
				   ? elf_strptr(elf, names, header.sh_name)
				   : NULL;

	return text_of(name ? name : "");
}

Elf_Scn *elf_file_section(const struct elf_file *file, const char *name, GElf_Shdr *header)
{
	for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));)
		if (text_equal(elf_section_name(file->elf, section), text_of(name)) &&
		    gelf_getshdr(section, header))
			return section;
	return NULL;
}

struct text elf_file_build_id(const struct elf_file *file)
{
	const void *id;
	ssize_t len = dwelf_elf_gnu_build_id(file->elf, &id);

	return len > 0 ? (struct text){ id, (size_t)len } : TEXT("");
}

static bool belong_together(const struct elf_file *program, const struct elf_file *debug)
{
	struct text id = elf_file_build_id(program);
	GElf_Word checksum;
	size_t size;

	if (id.len)
		return text_equal(id, elf_file_build_id(debug));

	const char *bytes = elf_rawfile(debug->elf, &size);

	return bytes && dwelf_elf_gnu_debuglink(program->elf, &checksum) &&
	       crc32_z(0, (const Bytef *)bytes, size) == checksum;
}

/* Open `path` as `debug` if it matches and none is open yet. Empties `path` for the next try. */
static void try_debug_file(const struct elf_file *program, struct buffer *path,
			   struct elf_file *debug)
{
	struct job attempt = { 0 };

	/* libelf leaks the sections that were read before elf_rawfile(), so the order matters. */
	if (!debug->elf && elf_file_open(debug, buffer_string(path), &attempt) &&
	    !(belong_together(program, debug) && has_dwarf_section(debug->elf, "info")))
		elf_file_close(debug);
	path->len = 0;
}

/* The places are those of GDB's manual, "Separate Debug Files". */
bool elf_file_find_debug(const struct elf_file *program, const char *path, struct elf_file *debug,
			 struct job *job)
{
	static const char *const around[][2] = { { "", "" },
						 { "", "/.debug" },
						 { SYSTEM_DEBUG, "" } };
	struct text id = elf_file_build_id(program);
	struct buffer candidate = { 0 };
	GElf_Word checksum;
	const char *link = dwelf_elf_gnu_debuglink(program->elf, &checksum);
	char *real = link ? realpath(path, NULL) : NULL;

	for (size_t i = 0; real && i < COUNT_OF(around); i++) {
		buffer_printf(&candidate, "%s%.*s%s/%s", around[i][0],
			      (int)text_find_last(text_of(real), '/'), real, around[i][1], link);
		try_debug_file(program, &candidate, debug);
	}
	if (id.len) {
		buffer_add(&candidate, TEXT(SYSTEM_DEBUG "/.build-id/"));
		for (size_t i = 0; i < id.len; i++)
			buffer_printf(&candidate, "%02x%s", (uint8_t)id.at[i], i ? "" : "/");
		buffer_add(&candidate, TEXT(".debug"));
		try_debug_file(program, &candidate, debug);
	}

	bool ok = buffer_ok(&candidate, job);

	buffer_free(&candidate);
	free(real);
	return ok;
}
