/* Reads a program's image from its ELF sections, symbol tables and dynamic relocations. */
#include "src/binary/elfutils/debug_info.h"

#include <errno.h>

/* musl's <elf.h> lacks this one. */
#ifndef R_AARCH64_IRELATIVE
#define R_AARCH64_IRELATIVE 1032
#endif

enum {
	SECTION_RELR = 19, /* SHT_RELR, which older headers lack */
};

struct symbol_table {
	Elf *elf;
	Elf_Data *data;
	size_t strings;
};

static struct symbol_table symbol_table(Elf *elf, Elf_Scn *section)
{
	GElf_Shdr header;

	if (!section || !gelf_getshdr(section, &header))
		return (struct symbol_table){ 0 };
	return (struct symbol_table){ elf, elf_getdata(section, NULL), header.sh_link };
}

static bool get_symbol(struct symbol_table table, size_t index, GElf_Sym *symbol, struct text *name)
{
	if (!table.data || !table.data->d_buf || index > INT32_MAX ||
	    !gelf_getsym(table.data, (int)index, symbol))
		return false;

	const char *string = elf_strptr(table.elf, table.strings, symbol->st_name);

	*name = text_of(string ? string : "");
	name->len = text_find(*name, '@'); /* drop any symbol version */
	return true;
}

static bool add_functions(struct image *image, const struct elf_file *file, const char *section,
			  bool exported, struct job *job)
{
	GElf_Shdr header;
	struct symbol_table table =
		symbol_table(file->elf, elf_file_section(file, section, &header));
	GElf_Sym symbol;
	struct text name;

	for (size_t i = 0; get_symbol(table, i, &symbol, &name); i++) {
		struct image_symbol function = { name, symbol.st_value, symbol.st_size, exported };

		if (!job_tick(job, "Reading symbols", i, 0))
			return false;
		if (text_equal(name, TEXT("__llvm_profile_counter_bias")))
			image->counter_bias = symbol.st_value;
		if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_shndx != SHN_UNDEF &&
		    !vec_push(&image->functions, function))
			return job_no_memory(job);
	}
	return true;
}

static bool add_relocations(struct image *image, const struct elf_file *file, Elf_Scn *section,
			    const GElf_Shdr *header, struct job *job)
{
	GElf_Shdr unused;
	struct symbol_table table = symbol_table(file->elf, elf_getscn(file->elf, header->sh_link));
	Elf_Data *versions = elf_getdata(elf_file_section(file, ".gnu.version", &unused), NULL);
	Elf_Data *data = elf_getdata(section, NULL);
	GElf_Rela relocation;

	for (int i = 0; data && data->d_buf && gelf_getrela(data, i, &relocation); i++) {
		struct image_pointer pointer = { relocation.r_offset, relocation.r_addend };
		size_t index = GELF_R_SYM(relocation.r_info), type = GELF_R_TYPE(relocation.r_info);
		GElf_Sym symbol;
		GElf_Versym version;

		pointer.versioned = versions && versions->d_buf && index <= INT32_MAX &&
				    gelf_getversym(versions, (int)index, &version) &&
				    version > VER_NDX_GLOBAL;
		if (index && get_symbol(table, index, &symbol, &pointer.symbol))
			pointer.target =
				symbol.st_shndx == SHN_UNDEF ||
						GELF_ST_TYPE(symbol.st_info) == STT_GNU_IFUNC
					? 0
					: pointer.target + symbol.st_value;
		else if (type == R_X86_64_IRELATIVE || type == R_AARCH64_IRELATIVE)
			pointer.target = 0; /* The addend is the resolver, not the target. */
		if (!job_tick(job, "Reading relocations", i, 0))
			return false;
		if (!vec_push(&image->pointers, pointer))
			return job_no_memory(job);
	}
	return true;
}

static bool add_stored_pointer(struct image *image, uint64_t address)
{
	struct text bytes = image_bytes_at(image, address);

	return bytes.len < sizeof(uint64_t) ||
	       vec_push(&image->pointers, (struct image_pointer){ address, load_le64(bytes.at) });
}

/* An even word is an address, and an odd word is a bitmap of the 63 pointers that follow. */
static bool add_packed_relocations(struct image *image, Elf_Scn *section, struct job *job)
{
	const Elf_Data *data = elf_rawdata(section, NULL);
	uint64_t next = 0;

	for (size_t at = 0; data && data->d_buf && at + 8 <= data->d_size; at += 8) {
		uint64_t word = load_le64((const char *)data->d_buf + at);
		uint64_t bits = word & 1 ? word >> 1 : 1, address = word & 1 ? next : word;

		if (address < next)
			break; /* The addresses ascend, which bounds their number by the file's
				  size. */
		next = address + (word & 1 ? 63 * 8 : 8);
		for (; bits; bits >>= 1, address += 8)
			if ((bits & 1) && !add_stored_pointer(image, address))
				return job_no_memory(job);
	}
	return true;
}

/* libelf reads a section on first use. If that failed later, it would look as if there were no such
 * section, and counts would be wrong without a word. */
static bool load_sections(const struct elf_file *file, const char *path, struct job *job)
{
	GElf_Shdr header;

	for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
		errno = 0;
		if (gelf_getshdr(section, &header) &&
		    (!((header.sh_flags & SHF_ALLOC) || header.sh_type == SHT_SYMTAB ||
		       header.sh_type == SHT_STRTAB) ||
		     elf_getdata(section, NULL)))
			continue;
		return errno == ENOMEM ? job_no_memory(job)
				       : job_fail(job, PGO_ERR_BINARY,
						  "%s is damaged: its section %zu cannot be read",
						  path, elf_ndxscn(section));
	}
	return true;
}

static bool add_sections(struct image *image, Elf *elf, struct job *job)
{
	GElf_Shdr header;

	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
		if (!gelf_getshdr(section, &header) || !(header.sh_flags & SHF_ALLOC))
			continue;

		const Elf_Data *data = elf_rawdata(section, NULL);

		if (!data || !data->d_buf || !data->d_size ||
		    header.sh_addr + data->d_size < header.sh_addr)
			continue;
		if (!vec_push(&image->sections,
			      (struct image_section){ elf_section_name(elf, section),
						      { data->d_buf, data->d_size },
						      header.sh_addr,
						      header.sh_flags & SHF_EXECINSTR,
						      header.sh_flags & SHF_WRITE }))
			return job_no_memory(job);
	}
	return sort_by_address(&image->sections, address, job);
}

static bool add_pointers(struct image *image, const struct elf_file *file, struct job *job)
{
	GElf_Shdr header;
	bool ok = true;

	for (Elf_Scn *section = NULL; ok && (section = elf_nextscn(file->elf, section));) {
		if (!gelf_getshdr(section, &header) || !(header.sh_flags & SHF_ALLOC))
			continue;
		if (header.sh_type == SHT_RELA)
			ok = add_relocations(image, file, section, &header, job);
		else if (header.sh_type == SECTION_RELR && image->processor != PROCESSOR_OTHER)
			ok = add_packed_relocations(image, section, job);
	}
	return ok && sort_by_address(&image->pointers, address, job);
}

static enum processor processor_of(Elf *elf)
{
	GElf_Ehdr header = { 0 };

	gelf_getehdr(elf, &header);
	if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_ident[EI_DATA] == ELFDATA2MSB)
		return PROCESSOR_OTHER;
	return header.e_machine == EM_X86_64    ? PROCESSOR_X86_64
	       : header.e_machine == EM_AARCH64 ? PROCESSOR_AARCH64
						: PROCESSOR_OTHER;
}

static void read_header(struct image *image, Elf *elf)
{
	GElf_Ehdr header = { 0 };

	gelf_getehdr(elf, &header);
	image->pointer_size = header.e_ident[EI_CLASS] == ELFCLASS64 ? 8 : 4;
	image->big_endian = header.e_ident[EI_DATA] == ELFDATA2MSB;
	image->position_independent = header.e_type == ET_DYN;
	image->entry = header.e_entry;
	image->processor = processor_of(elf);
}

enum processor binary_processor(const struct binary *binary)
{
	return processor_of(binary->program.elf);
}

void image_free(struct image *image)
{
	vec_free(&image->sections);
	vec_free(&image->functions);
	vec_free(&image->pointers);
	*image = (struct image){ 0 };
}

const struct image *binary_image(struct binary *binary, struct job *job)
{
	struct image *image = &binary->image;

	if (image->pointer_size)
		return image;
	read_header(image, binary->program.elf);
	if (load_sections(&binary->program, binary->path, job) &&
	    load_sections(&binary->debug, binary->path, job) &&
	    add_sections(image, binary->program.elf, job) &&
	    add_pointers(image, &binary->program, job) &&
	    add_functions(image, &binary->program, ".symtab", false, job) &&
	    (image->functions.len || add_functions(image, &binary->debug, ".symtab", false, job)) &&
	    add_functions(image, &binary->program, ".dynsym", true, job) &&
	    sort_by_address(&image->functions, address, job))
		return image;
	image_free(image);
	return NULL;
}
