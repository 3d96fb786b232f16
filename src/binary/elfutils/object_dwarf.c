/* Builds the .dwo file that -gsplit-dwarf=single did not write, in memory. */
#include "src/binary/elfutils/object_dwarf.h"

#include "src/binary/elfutils/debug_info.h"

struct section {
	const char *name; /* what follows ".debug_" */
	struct text content;
};

/* The headers of 32-bit and 64-bit ELF differ only in the size of a word. */
struct elf_writer {
	struct buffer *out;
	size_t word;
	bool big_endian;
};

static void put(const struct elf_writer *w, uint64_t value, size_t size)
{
	for (size_t i = 0; i < size; i++)
		buffer_byte(w->out, (uint8_t)(value >> 8 * (w->big_endian ? size - 1 - i : i)));
}

static void put_section_header(const struct elf_writer *w, size_t name, unsigned type,
			       size_t offset, size_t size)
{
	put(w, name, 4);
	put(w, type, 4);
	buffer_repeat(w->out, 0, 2 * w->word); /* flags and address */
	put(w, offset, w->word);
	put(w, size, w->word);
	buffer_repeat(w->out, 0, 8 + 2 * w->word); /* links, alignment and the size of an entry */
}

/* The file has a header, the section headers, the contents and the names, in this order. The first
 * section header is empty, and the last is that of the names. The label is the entry point. */
static void put_file(struct buffer *out, const GElf_Ehdr *like, uint32_t label,
		     const struct section *sections, size_t count)
{
	bool is_64_bit = like->e_ident[EI_CLASS] == ELFCLASS64;
	struct elf_writer w = { out, is_64_bit ? 8 : 4, like->e_ident[EI_DATA] == ELFDATA2MSB };
	size_t header_size = is_64_bit ? sizeof(Elf64_Ehdr) : sizeof(Elf32_Ehdr);
	size_t entry_size = is_64_bit ? sizeof(Elf64_Shdr) : sizeof(Elf32_Shdr);
	size_t offset = header_size + (count + 2) * entry_size;
	struct buffer names = { 0 };

	buffer_add(out, (struct text){ (const char *)like->e_ident, EI_NIDENT });
	put(&w, ET_REL, 2);
	put(&w, like->e_machine, 2);
	put(&w, EV_CURRENT, 4);
	put(&w, label, w.word);
	put(&w, 0, w.word); /* no program headers */
	put(&w, header_size, w.word);
	put(&w, 0, 4); /* flags */
	put(&w, header_size, 2);
	put(&w, 0, 4); /* the size and number of program headers */
	put(&w, entry_size, 2);
	put(&w, count + 2, 2);
	put(&w, count + 1, 2);

	put_section_header(&w, 0, SHT_NULL, 0, 0);
	buffer_byte(&names, '\0');
	for (size_t i = 0; i < count; offset += sections[i++].content.len) {
		put_section_header(&w, names.len, SHT_PROGBITS, offset, sections[i].content.len);
		buffer_printf(&names, ".debug_%s", sections[i].name);
		buffer_byte(&names, '\0');
	}
	put_section_header(&w, 0, SHT_STRTAB, offset, names.len);
	for (size_t i = 0; i < count; i++)
		buffer_add(out, sections[i].content);
	buffer_add(out, buffer_text(&names));
	out->failed |= names.failed;
	buffer_free(&names);
}

/* Returns the object's part of one of the program's sections, where it has been relocated. */
static struct text linked_part(Elf *object, Dwarf_Die *skeleton, const char *name, uint64_t start)
{
	struct text whole = dwarf_section(dwarf_getelf(dwarf_cu_getdwarf(skeleton->cu)), name);
	struct text part = text_from(whole, MIN(start, whole.len));

	return text_slice(part, 0, MIN(part.len, dwarf_section(object, name).len));
}

static bool find_root(Dwarf *dwarf, Dwarf_Die *skeleton, Dwarf_Die *root)
{
	uint64_t wanted, id;
	uint8_t type;

	if (dwarf_cu_info(skeleton->cu, NULL, NULL, NULL, NULL, &wanted, NULL, NULL))
		return false;
	for (Dwarf_CU *at = NULL; !dwarf_get_units(dwarf, at, &at, NULL, &type, root, NULL);)
		if (type == DW_UT_split_compile &&
		    !dwarf_cu_info(at, NULL, NULL, NULL, NULL, &id, NULL, NULL) && id == wanted)
			return true;
	return false;
}

bool object_dwarf_open(struct object_dwarf *copy, Elf *object, Dwarf_Die *skeleton, uint32_t label,
		       Dwarf_Die *root, struct job *job)
{
	uint64_t addresses = die_number(skeleton, dwarf_hasattr(skeleton, DW_AT_addr_base)
							  ? DW_AT_addr_base
							  : DW_AT_GNU_addr_base);
	uint64_t ranges = die_number(skeleton, DW_AT_GNU_ranges_base);
	struct section sections[] = {
		{ "addr.dwo", linked_part(object, skeleton, "addr", addresses) },
		{ "ranges.dwo", linked_part(object, skeleton, "ranges", ranges) },
		{ "info.dwo" },
		{ "abbrev.dwo" },
		{ "str.dwo" },
		{ "str_offsets.dwo" },
		{ "rnglists.dwo" },
	};
	GElf_Ehdr header = { 0 };

	for (size_t i = 0; i < COUNT_OF(sections); i++)
		if (!sections[i].content.at)
			sections[i].content = dwarf_section(object, sections[i].name);
	gelf_getehdr(object, &header);
	put_file(&copy->bytes, &header, label, sections, COUNT_OF(sections));
	if (buffer_ok(&copy->bytes, job) &&
	    (copy->elf = elf_memory(copy->bytes.at, copy->bytes.len)) &&
	    (copy->dwarf = dwarf_begin_elf(copy->elf, DWARF_C_READ, NULL)) &&
	    find_root(copy->dwarf, skeleton, root))
		return true;
	object_dwarf_close(copy);
	return false;
}

void object_dwarf_close(struct object_dwarf *copy)
{
	dwarf_end(copy->dwarf);
	elf_end(copy->elf);
	buffer_free(&copy->bytes);
	*copy = (struct object_dwarf){ 0 };
}

uint32_t object_dwarf_label(Dwarf *dwarf)
{
	GElf_Ehdr header = { 0 };

	gelf_getehdr(dwarf_getelf(dwarf), &header);
	return (uint32_t)header.e_entry;
}
