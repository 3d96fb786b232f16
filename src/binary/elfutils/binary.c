/* Opens and closes a binary and its debug file, and finds its sections. */
#include "src/binary/elfutils/debug_info.h"

struct binary *binary_open(const char *path, struct job *job)
{
	struct binary *binary = array_new(1, sizeof *binary);

	if (!binary || !(binary->path = strdup(path)))
		job_no_memory(job);
	else if (elf_file_open(&binary->program, path, job) &&
		 (has_dwarf_section(binary->program.elf, "info") ||
		  elf_file_find_debug(&binary->program, path, &binary->debug, job)))
		return binary;
	binary_close(binary);
	return NULL;
}

static void close_one(struct binary *binary)
{
	debug_free_units(binary);
	names_free(&binary->chain_names);
	names_free(&binary->names);
	vec_free(&binary->definitions);
	vec_free(&binary->locals);
	vec_free(&binary->scope_details);
	vec_free(&binary->frames);
	image_free(&binary->image);
	dwarf_end(binary->dwarf);
	elf_file_close(&binary->debug);
	elf_file_close(&binary->program);
	free(binary->path);
	free(binary);
}

void binary_close(struct binary *binary)
{
	for (struct binary *next; binary; binary = next) {
		next = binary->next;
		close_one(binary);
	}
}

bool binary_append(struct binary *first, const char *path, struct job *job)
{
	struct binary *last = first;

	while (last->next)
		last = last->next;
	last->next = binary_open(path, job);
	return last->next != NULL;
}

struct binary *binary_next(const struct binary *binary)
{
	return binary->next;
}

const char *binary_path(const struct binary *binary)
{
	return binary->path;
}

struct text binary_build_id(const struct binary *binary)
{
	return elf_file_build_id(&binary->program);
}

bool binary_code_address(const struct binary *binary, uint64_t *address, struct job *job)
{
	GElf_Phdr segment;

	for (int i = 0; gelf_getphdr(binary->program.elf, i, &segment); i++) {
		if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X)) {
			*address = segment.p_vaddr;
			return true;
		}
	}
	return job_fail(job, PGO_ERR_BINARY, "%s has no executable segment", binary->path);
}

bool binary_section(struct binary *binary, const char *name, struct binary_section *section)
{
	const struct elf_file *files[] = { &binary->program, &binary->debug };
	GElf_Shdr header;

	for (size_t i = 0; i < COUNT_OF(files); i++) {
		Elf_Scn *found = elf_file_section(files[i], name, &header);

		if (!found)
			continue;

		const Elf_Data *data = elf_rawdata(found, NULL);

		*section = (struct binary_section){ header.sh_addr, header.sh_size, TEXT("") };
		if (data && data->d_buf)
			section->bytes = (struct text){ data->d_buf, data->d_size };
		return true;
	}
	return false;
}

const char *binary_own_debug_problem(struct binary *binary)
{
	return binary->has_units && binary->problem[0] ? binary->problem : NULL;
}
