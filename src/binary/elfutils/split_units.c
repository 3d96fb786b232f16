/* Finds the entries of a split unit in a .dwo, .dwp or object file, or says what is in the way. */
#include <elfutils/libdwfl.h>

#include "src/binary/elfutils/debug_info.h"

/* The versions of elfutils all have three digits after "0.", so they compare as strings. */
#define FIRST_ELFUTILS_WITH_PACKAGES "0.191"

static bool is_sound(struct binary *binary, Elf *elf, struct text name)
{
	const char *problem = dwarf_sections_problem(elf, ".dwo");

	if (problem)
		set_problem(binary, "has split DWARF, and %.*s %s", TEXT_ARG(name), problem);
	return !problem;
}

static bool open_without_libdw(struct elf_file *file, const char *path, struct job *job)
{
	if (!elf_file_open_any(file, path, job))
		return false;
	dwarf_unpack_gnu_sections(file->elf);
	return true;
}

/* Adds a step to a path. An absolute one replaces it. */
static void add_step(struct buffer *path, struct text step)
{
	if (text_starts_with(step, TEXT("/")))
		path->len = 0;
	else if (path->len)
		buffer_byte(path, '/');
	buffer_add(path, step);
}

/* Looks where libdw does: next to the binary, or else in the unit's `directory`. */
static bool open_object(struct binary *binary, struct debug_unit *unit, struct text directory,
			struct text name)
{
	struct text program = text_of(binary->path);
	size_t slash = text_find_last(program, '/');
	struct elf_file object = { 0 };
	struct buffer path = { 0 };
	struct job attempt = { 0 };

	add_step(&path, text_slice(program, 0, slash < program.len ? slash + 1 : 0));
	add_step(&path, directory);
	add_step(&path, name);

	bool found = buffer_ok(&path, &attempt) &&
		     open_without_libdw(&object, buffer_string(&path), &attempt) &&
		     is_sound(binary, object.elf, name) &&
		     object_dwarf_open(&unit->object, object.elf, &unit->die,
				       (uint32_t)(unit - binary->units.at), &unit->root, &attempt);

	if (attempt.error.code == PGO_ERR_NOMEM)
		set_problem(binary, "has split DWARF, and memory ran out while it was read");
	elf_file_close(&object);
	buffer_free(&path);
	return found;
}

/* If there is a package of all split units, it was meant to replace their files. */
static void blame_package(struct binary *binary)
{
	struct buffer path = { 0 };
	struct elf_file package = { 0 };

	buffer_printf(&path, "%s.dwp", binary->path);

	const char *name = buffer_string(&path);

	if (!open_without_libdw(&package, name, &(struct job){ 0 })) {
		buffer_free(&path);
		return;
	}
	if (strcmp(dwfl_version(NULL), FIRST_ELFUTILS_WITH_PACKAGES) < 0)
		set_problem(binary,
			    "has its split DWARF in a .dwp file, which elfutils %s cannot read; "
			    "use elfutils %s or later, or keep the .dwo files",
			    dwfl_version(NULL), FIRST_ELFUTILS_WITH_PACKAGES);
	else if (binary->debug.elf)
		set_problem(binary, "has its split DWARF in a .dwp file, which elfutils finds only "
				    "under the name of the debug file, with .dwp added");
	else if (is_sound(binary, package.elf, text_of(name)))
		set_problem(binary, "has split DWARF, and %.150s is from another build", name);
	elf_file_close(&package);
	buffer_free(&path);
}

/* `linked` is the root that libdw found in a .dwo or .dwp file. Its `addr` is NULL if none. */
static bool find_split_root(struct binary *binary, struct debug_unit *unit, Dwarf_Die linked)
{
	struct text name = die_text(&unit->die, DW_AT_dwo_name);
	struct text directory = die_text(&unit->die, DW_AT_comp_dir);
	char before[sizeof binary->problem];

	if (!name.at)
		name = die_text(&unit->die, DW_AT_GNU_dwo_name);
	if (!name.at)
		name = TEXT("its .dwo file");
	if (linked.addr) {
		unit->root = linked;
		return is_sound(binary, dwarf_getelf(dwarf_cu_getdwarf(linked.cu)), name);
	}
	/* Each step may find a more exact cause, and success keeps that of another unit. */
	memcpy(before, binary->problem, sizeof before);
	set_problem(binary, "has split DWARF, and %.*s is missing or from another build",
		    TEXT_ARG(name));
	if (open_object(binary, unit, TEXT(""), name) ||
	    (directory.len && open_object(binary, unit, directory, name))) {
		memcpy(binary->problem, before, sizeof before);
		return true;
	}
	blame_package(binary);
	return false;
}

bool debug_unit_root(struct binary *binary, struct debug_unit *unit, Dwarf_Die *root)
{
	if (!unit->has_root) {
		Dwarf_Die linked;
		uint8_t type;

		unit->has_root = true;
		if (dwarf_cu_info(unit->die.cu, NULL, &type, NULL, &linked, NULL, NULL, NULL) ||
		    type != DW_UT_skeleton)
			unit->root = unit->die;
		else if (!find_split_root(binary, unit, linked))
			unit->root = (Dwarf_Die){ 0 };
	}
	*root = unit->root;
	return root->addr != NULL;
}

Dwarf_Die debug_unit_with_files(const struct binary *first, Dwarf_Die split)
{
	Dwarf *dwarf = dwarf_cu_getdwarf(split.cu);
	uint32_t index = object_dwarf_label(dwarf);

	for (const struct binary *binary = first; binary; binary = binary->next)
		if (index < binary->units.len && binary->units.at[index].object.dwarf == dwarf)
			return binary->units.at[index].die;
	return split;
}
