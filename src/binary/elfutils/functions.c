/* Finds a binary's functions by name, in its symbol tables and its DWARF. */
#include "src/base/limits.h"
#include "src/binary/elfutils/debug_info.h"
#include "src/binary/spellings.h"

struct name_walk {
	struct binary *binary;
	struct job *job;
	struct text unit_name;
};

static struct definition *add_name(struct binary *binary, struct text name, struct job *job)
{
	name_id id = names_intern(&binary->names, name, job);

	if (id == NONE)
		return NULL;
	if (!vec_resize(&binary->definitions, names_count(&binary->names))) {
		job_no_memory(job);
		return NULL;
	}
	return &binary->definitions.at[id];
}

static bool add_symbol(struct binary *binary, const GElf_Sym *symbol, const char *string,
		       struct job *job)
{
	int type = GELF_ST_TYPE(symbol->st_info);
	struct text name = text_of(string ? string : "");

	name.len = text_find(name, '@'); /* drop any symbol version */
	if (!name.len || name.len > LIMIT_NAME ||
	    (type != STT_FUNC && type != STT_GNU_IFUNC && !text_starts_with(name, TEXT("_ZTV"))))
		return true;

	struct definition *definition = add_name(binary, name, job);

	if (definition && type == STT_FUNC && symbol->st_shndx != SHN_UNDEF)
		definition->address = symbol->st_value;
	return definition != NULL;
}

static bool add_symbols(struct binary *binary, const struct elf_file *file, const char *table,
			struct job *job)
{
	GElf_Shdr header;
	GElf_Sym symbol;
	Elf_Data *data = elf_getdata(elf_file_section(file, table, &header), NULL);

	for (int i = 0; data && data->d_buf && gelf_getsym(data, i, &symbol); i++)
		if (!job_tick(job, "Reading symbols", i, 0) ||
		    !add_symbol(binary, &symbol,
				elf_strptr(file->elf, header.sh_link, symbol.st_name), job))
			return false;
	return true;
}

static bool read_symbols_and_units(struct binary *binary, struct job *job)
{
	if (!binary->has_symbols)
		binary->has_symbols = add_symbols(binary, &binary->program, ".dynsym", job) &&
				      add_symbols(binary, &binary->program, ".symtab", job) &&
				      add_symbols(binary, &binary->debug, ".symtab", job);
	return binary->has_symbols && debug_read_units(binary, job);
}

static bool defines_function(Dwarf_Die *die)
{
	return dwarf_tag(die) == DW_TAG_subprogram && !dwarf_hasattr(die, DW_AT_declaration);
}

static bool add_local(const struct name_walk *walk, struct definition *definition, Dwarf_Die *die)
{
	struct binary *binary = walk->binary;
	struct local_definition local = { *die, walk->unit_name, definition->last_local };

	if (dwarf_hasattr_integrate(die, DW_AT_external))
		return true;
	if (!vec_push(&binary->locals, local))
		return job_no_memory(walk->job);
	definition->last_local = (uint32_t)binary->locals.len;
	return true;
}

static enum walk_step add_function(void *context, Dwarf_Die *die, uint32_t *mark)
{
	const struct name_walk *walk = context;
	int tag = dwarf_tag(die);

	if (tag != DW_TAG_subprogram)
		return tag == DW_TAG_inlined_subroutine ? WALK_SKIP : WALK_ENTER;
	if (!defines_function(die))
		return WALK_SKIP;

	struct text name = die_function_name(die);

	if (!name.len || name.len > LIMIT_NAME)
		return WALK_ENTER;

	struct definition *definition = add_name(walk->binary, name, walk->job);

	if (!definition)
		return WALK_STOP;
	if (!definition->die.addr)
		definition->die = *die;
	return add_local(walk, definition, die) ? WALK_ENTER : WALK_STOP;
}

static bool name_unit(struct binary *binary, struct debug_unit *unit, struct job *job)
{
	Dwarf_Die root;

	if (unit->has_names || !debug_unit_root(binary, unit, &root))
		return true;

	struct name_walk walk = { binary, job, die_text(&root, DW_AT_name) };

	unit->has_names = debug_walk(&root, add_function, &walk, job);
	return unit->has_names;
}

static bool name_next_unit(struct binary *binary, struct job *job)
{
	if (!job_step(job, "Reading debug information", binary->named_units, binary->units.len) ||
	    !name_unit(binary, &binary->units.at[binary->named_units], job))
		return false;
	binary->named_units++;
	return true;
}

static bool read_names(struct binary *binary, bool with_dwarf, struct job *job)
{
	if (!read_symbols_and_units(binary, job))
		return false;
	while (with_dwarf && binary->named_units < binary->units.len)
		if (!name_next_unit(binary, job))
			return false;
	return true;
}

static struct names *names_of_chain(struct binary *first, bool with_dwarf, struct job *job)
{
	if (!first->next)
		return read_names(first, with_dwarf, job) ? &first->names : NULL;
	for (struct binary *binary = first; binary; binary = binary->next) {
		if (!read_names(binary, with_dwarf, job))
			return NULL;
		for (size_t *id = &binary->names_in_chain; *id < names_count(&binary->names); ++*id)
			if (!job_tick(job, "Reading symbols", *id, 0) ||
			    names_intern(&first->chain_names,
					 names_text(&binary->names, (name_id)*id), job) == NONE)
				return NULL;
	}
	return &first->chain_names;
}

struct names *binary_symbols(struct binary *binary, struct job *job)
{
	return names_of_chain(binary, false, job);
}

struct names *binary_names(struct binary *binary, struct job *job)
{
	return names_of_chain(binary, true, job);
}

static struct definition definition_of(const struct binary *binary, struct text name)
{
	name_id id = names_find_text(&binary->names, name);

	return id < binary->definitions.len ? binary->definitions.at[id] : (struct definition){ 0 };
}

/* A symbol's address leads straight to its unit, and resolves aliases such as C1 constructors. */
static bool find_by_symbol(struct binary *binary, struct text name, Dwarf_Die *die, struct job *job)
{
	uint64_t address = definition_of(binary, name).address;
	struct debug_unit *unit = debug_unit_at(binary, address);
	Dwarf_Die root;
	uint32_t scope;

	if (!unit || !debug_unit_root(binary, unit, &root))
		return true;
	if (!name_unit(binary, unit, job))
		return false;
	/* Prefer the name, since the linker may have folded equal functions into one address. */
	*die = definition_of(binary, name).die;
	if (die->addr)
		return true;
	if (!debug_scope_at(binary, address, &unit, &scope, job))
		return false;
	for (; scope != NONE; scope = unit->scopes.at[scope].inliner)
		*die = unit->scopes.at[scope].die;
	return true;
}

static bool find_in_dwarf(struct binary *binary, const struct spellings *spellings, Dwarf_Die *die,
			  struct job *job)
{
	for (;;) {
		for (size_t i = 0; i < spellings->count && !die->addr; i++)
			*die = definition_of(binary, spellings->at[i]).die;
		if (die->addr || binary->named_units == binary->units.len)
			return true;
		if (!name_next_unit(binary, job))
			return false;
	}
}

/* Returns the first definition in the name's own file, among the units read so far. */
static Dwarf_Die local_in_file(const struct binary *binary, const struct spellings *spellings)
{
	const struct local_definition *locals = binary->locals.at;
	Dwarf_Die die = { 0 };

	for (uint32_t at = definition_of(binary, spellings->at[0]).last_local; at;
	     at = locals[at - 1].previous)
		if (text_ends_with(locals[at - 1].unit_name, spellings->file))
			die = locals[at - 1].die;
	return die;
}

/* Search only the name's own file, since many files may have a static function of that name. */
static bool find_in_file(struct binary *binary, const struct spellings *spellings, Dwarf_Die *die,
			 struct job *job)
{
	Dwarf_Die root;

	*die = local_in_file(binary, spellings);
	for (size_t i = binary->named_units; i < binary->units.len && !die->addr; i++) {
		struct debug_unit *unit = &binary->units.at[i];

		if (unit->has_names || !debug_unit_root(binary, unit, &root) ||
		    !text_ends_with(die_text(&root, DW_AT_name), spellings->file))
			continue;
		if (!job_step(job, "Reading debug information", i, binary->units.len) ||
		    !name_unit(binary, unit, job))
			return false;
		*die = local_in_file(binary, spellings);
	}
	return true;
}

/* Each search is tried on every binary before the next, which is less certain or slower. */
bool binary_find_function(struct binary *binary, struct text name, struct source_place *place,
			  struct job *job)
{
	struct spellings spellings = spellings_of(name);
	Dwarf_Die die = { 0 };
	bool ok = true;

	*place = (struct source_place){ 0 };
	for (struct binary *at = binary; ok && at && !die.addr; at = at->next)
		ok = read_symbols_and_units(at, job) &&
		     (!spellings.file.len || find_in_file(at, &spellings, &die, job));
	for (struct binary *at = binary; ok && at && !die.addr; at = at->next)
		ok = find_by_symbol(at, spellings.at[0], &die, job);
	for (struct binary *at = binary; ok && at && !die.addr; at = at->next)
		ok = find_in_dwarf(at, &spellings, &die, job);
	if (ok && die.addr) {
		*place = die_file(binary, &die, DW_AT_decl_file);
		place->line = (uint32_t)die_number(&die, DW_AT_decl_line);
	}
	return ok;
}
