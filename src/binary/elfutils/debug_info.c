/* Lists a binary's compilation units, walks their DWARF entries and reads their attributes. */
#include "src/binary/elfutils/debug_info.h"

#include <elfutils/libdwelf.h>

#include "src/base/limits.h"

/* A file that dwz made may keep strings in a second file. */
static const char *problem_of_sections(Elf *elf, Dwarf *dwarf)
{
	const char *problem = dwarf_sections_problem(elf, "");
	Dwarf *shared = problem ? NULL : dwarf_getalt(dwarf);

	return shared ? dwarf_sections_problem(dwarf_getelf(shared), "") : problem;
}

static void open_dwarf(struct binary *binary)
{
	Elf *elf = binary->debug.elf ? binary->debug.elf : binary->program.elf;
	GElf_Word checksum;
	const char *link = dwelf_elf_gnu_debuglink(elf, &checksum);

	binary->dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);

	const char *problem = problem_of_sections(elf, binary->dwarf);

	if (problem) {
		set_problem(binary, "%s", problem);
		dwarf_end(binary->dwarf);
		binary->dwarf = NULL;
	} else if (has_dwarf_section(elf, "info")) {
		set_problem(binary, "has damaged DWARF");
	} else if (link) {
		set_problem(binary,
			    "has no DWARF, and its debug file %.100s is missing or from "
			    "another build",
			    link);
	} else {
		set_problem(binary,
			    "has no DWARF; build it with -g, or in cargo with debug = true");
	}
}

static bool add_units(struct binary *binary, struct job *job)
{
	struct debug_unit unit = { 0 };
	Dwarf_CU *at = NULL;
	uint8_t type;
	int status;

	while (!(status = dwarf_get_units(binary->dwarf, at, &at, NULL, &type, &unit.die, NULL))) {
		if (type != DW_UT_compile && type != DW_UT_skeleton && type != DW_UT_partial)
			continue;
		if (!die_add_ranges(&unit.die, 0, &binary->unit_at, (uint32_t)binary->units.len,
				    job) ||
		    !job_step(job, "Reading debug information", binary->units.len, 0))
			return false;
		if (!vec_push(&binary->units, unit))
			return job_no_memory(job);
	}
	/* open_dwarf() set `problem` in advance, so clear it if all units could be read. */
	if (status > 0 && binary->units.len)
		binary->problem[0] = '\0';
	return range_map_finish(&binary->unit_at, job);
}

bool debug_read_units(struct binary *binary, struct job *job)
{
	if (binary->has_units)
		return true;
	if (!binary->dwarf)
		open_dwarf(binary);
	binary->has_units = !binary->dwarf || add_units(binary, job);
	if (!binary->has_units)
		debug_free_units(binary);
	return binary->has_units;
}

bool debug_fail(const struct binary *binary, struct job *job)
{
	return job_fail(job, PGO_ERR_BINARY, "%s %s", binary->path, binary->problem);
}

bool debug_read_lines(struct binary *binary, struct debug_unit *unit, struct job *job)
{
	Elf *elf = dwarf_getelf(binary->dwarf);
	struct job damage = { 0 };
	struct cursor all = cursor_over(dwarf_section(elf, "line"), "", &damage);

	if (!cursor_left(&all) || !dwarf_hasattr(&unit->die, DW_AT_stmt_list))
		return true;
	all.big_endian = elf_getident(elf, NULL)[EI_DATA] == ELFDATA2MSB;
	if (!line_table_read(&unit->lines,
			     cursor_at(&all, die_number(&unit->die, DW_AT_stmt_list), ""), job))
		return false;
	if (!job_ok(&damage))
		set_problem(binary, "has damaged DWARF");
	return true;
}

bool binary_require_dwarf(struct binary *binary, struct job *job)
{
	return debug_read_units(binary, job) && (binary->units.len || debug_fail(binary, job));
}

void debug_free_units(struct binary *binary)
{
	for (size_t i = 0; i < binary->units.len; i++) {
		vec_free(&binary->units.at[i].scopes);
		range_map_free(&binary->units.at[i].scope_at);
		line_table_free(&binary->units.at[i].lines);
		object_dwarf_close(&binary->units.at[i].object);
	}
	vec_free(&binary->units);
	range_map_free(&binary->unit_at);
}

/* dwarf_addrdie() would need .debug_aranges, which clang leaves out. */
struct debug_unit *debug_unit_at(const struct binary *binary, uint64_t address)
{
	uint32_t unit = range_map_find(&binary->unit_at, address);

	return unit == NONE ? NULL : &binary->units.at[unit];
}

/* Moves to the entry's next sibling. If it has none, `*end` is where its list ends, or NULL. */
static bool next_sibling(Dwarf_Die *die, char **end)
{
	Dwarf_Die next = { 0 };
	int status = dwarf_siblingof(die, &next);

	*end = status > 0 ? next.addr : NULL;
	if (!status)
		*die = next;
	return !status;
}

/* The same, for an entry whose children end at `*end`, the null entry that closes their list.
 * dwarf_siblingof() would parse all of them again, at every level of deeply inlined code. */
static bool next_after_children(Dwarf_Die *die, char **end)
{
	if (!*end)
		return next_sibling(die, end);
	*die = (Dwarf_Die){ .addr = ++*end, .cu = die->cu };
	return dwarf_tag(die) > 0;
}

/* A damaged entry ends the walk of its siblings only, as it would in a debugger. */
bool debug_walk(Dwarf_Die *root,
		enum walk_step (*visit)(void *context, Dwarf_Die *die, uint32_t *mark),
		void *context, struct job *job)
{
	struct level {
		Dwarf_Die die;
		uint32_t mark;
	} at = { .mark = NONE };
	VEC(struct level) parents = { 0 };
	bool more = !dwarf_child(root, &at.die);
	bool ok = true;

	while (ok && more) {
		struct level child = at;
		enum walk_step step = visit(context, &at.die, &child.mark);

		ok = step != WALK_STOP;
		if (step == WALK_ENTER && parents.len < LIMIT_DEPTH &&
		    !dwarf_child(&at.die, &child.die)) {
			ok = vec_push(&parents, at) || job_no_memory(job);
			at = child;
			continue;
		}

		char *end;

		more = next_sibling(&at.die, &end);
		while (!more && parents.len) {
			at = parents.at[--parents.len];
			more = next_after_children(&at.die, &end);
		}
	}
	vec_free(&parents);
	return ok;
}

bool die_add_ranges(Dwarf_Die *die, uint64_t missing_base, struct range_map *map, uint32_t owner,
		    struct job *job)
{
	Dwarf_Addr base = UINT64_MAX; /* It stays so unless the entry has a list of ranges. */
	Dwarf_Addr start;
	Dwarf_Addr end;

	for (ptrdiff_t at = 0; (at = dwarf_ranges(die, at, &base, &start, &end)) > 0;) {
		if (!base) {
			start += missing_base;
			end += missing_base;
		}
		if (range_is_linked(start, end) && !range_map_add(map, start, end, owner, job))
			return false;
	}
	return true;
}

uint64_t die_number(Dwarf_Die *die, unsigned attribute)
{
	Dwarf_Attribute found;
	Dwarf_Word number;

	return dwarf_formudata(dwarf_attr_integrate(die, attribute, &found), &number) ? 0 : number;
}

static struct text text_or_none(const char *string)
{
	return string ? text_of(string) : (struct text){ 0 };
}

struct text die_text(Dwarf_Die *die, unsigned attribute)
{
	Dwarf_Attribute found;

	return text_or_none(dwarf_formstring(dwarf_attr_integrate(die, attribute, &found)));
}

struct text die_function_name(Dwarf_Die *die)
{
	struct text name = die_text(die, DW_AT_linkage_name);

	if (!name.at)
		name = die_text(die, DW_AT_MIPS_linkage_name);
	return name.at ? name : die_text(die, DW_AT_name);
}

/* dwarf_decl_file() misses file 0 of DWARF 5, and aborts on a split unit. */
struct source_place die_file(const struct binary *binary, Dwarf_Die *die, unsigned attribute)
{
	Dwarf_Attribute found;
	Dwarf_Word index;
	Dwarf_Half version;
	Dwarf_Die unit;
	Dwarf_Files *files;
	uint8_t type;

	if (dwarf_formudata(dwarf_attr_integrate(die, attribute, &found), &index) ||
	    dwarf_cu_info(found.cu, &version, &type, &unit, NULL, NULL, NULL, NULL) ||
	    (version < 5 && !index))
		return (struct source_place){ 0 };
	if (type == DW_UT_split_compile)
		unit = debug_unit_with_files(binary, unit);
	if (dwarf_getsrcfiles(&unit, &files, NULL))
		return (struct source_place){ 0 };
	return (struct source_place){
		.file = text_or_none(dwarf_filesrc(files, index, NULL, NULL)),
		.directory = die_text(&unit, DW_AT_comp_dir),
	};
}
