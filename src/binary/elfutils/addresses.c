/* Finds the chain of inlined functions at an address.
 * dwarf_getscopes() misses functions in namespaces and the callers of inlined code, so it is not
 * used. */
#include "src/binary/elfutils/debug_info.h"

struct scope_walk {
	struct debug_unit *unit;
	struct job *job;
};

static enum walk_step add_scope(void *context, Dwarf_Die *die, uint32_t *enclosing)
{
	const struct scope_walk *walk = context;
	struct debug_unit *unit = walk->unit;
	int tag = dwarf_tag(die);
	size_t ranges = unit->scope_at.ranges.len;

	if (tag != DW_TAG_subprogram && tag != DW_TAG_inlined_subroutine)
		return WALK_ENTER;
	if (!die_add_ranges(die, &unit->scope_at, (uint32_t)unit->scopes.len, walk->job))
		return WALK_STOP;
	/* GCC defines a lambda within its function, even one that has no code of its own. */
	if (ranges == unit->scope_at.ranges.len)
		return tag == DW_TAG_subprogram ? WALK_ENTER : WALK_SKIP;

	struct code_scope scope = { *die, tag == DW_TAG_subprogram ? NONE : *enclosing };

	*enclosing = (uint32_t)unit->scopes.len;
	return vec_push(&unit->scopes, scope) || job_no_memory(walk->job) ? WALK_ENTER : WALK_STOP;
}

static bool map_scopes(struct binary *binary, struct debug_unit *unit, struct job *job)
{
	struct scope_walk walk = { unit, job };
	Dwarf_Die root;

	if (!debug_unit_root(binary, unit, &root))
		return debug_fail(binary, job);
	vec_free(&unit->scopes);
	range_map_free(&unit->scope_at);
	unit->has_scopes =
		debug_walk(&root, add_scope, &walk, job) && range_map_finish(&unit->scope_at, job);
	return unit->has_scopes;
}

bool debug_scope_at(struct binary *binary, uint64_t address, struct debug_unit **unit,
		    uint32_t *scope, struct job *job)
{
	*scope = NONE;
	*unit = debug_unit_at(binary, address);
	if (!*unit)
		return true;
	if (!(*unit)->has_scopes && !map_scopes(binary, *unit, job))
		return false;
	*scope = range_map_find(&(*unit)->scope_at, address);
	return true;
}

static struct source_frame line_at(struct debug_unit *unit, uint64_t address)
{
	Dwarf_Line *row = dwarf_getsrc_die(&unit->die, address);
	const char *file = dwarf_linesrc(row, NULL, NULL);
	int line = 0;
	int column = 0;

	dwarf_lineno(row, &line);
	dwarf_linecol(row, &column);
	return (struct source_frame){ .file = text_of(file ? file : ""),
				      .line = line,
				      .column = column };
}

static struct source_frame call_site_of(Dwarf_Die *inlined)
{
	struct text file = die_file(inlined, DW_AT_call_file).file;

	return (struct source_frame){ .file = file.at ? file : TEXT(""),
				      .line = (uint32_t)die_number(inlined, DW_AT_call_line),
				      .column = (uint32_t)die_number(inlined, DW_AT_call_column) };
}

bool binary_frames_at(struct binary *binary, uint64_t address, const struct source_frame **frames,
		      size_t *count, struct job *job)
{
	struct debug_unit *unit;
	Dwarf_Die *inner = NULL;
	uint32_t scope;

	if (!debug_require_units(binary, job) ||
	    !debug_scope_at(binary, address, &unit, &scope, job))
		return false;
	binary->frames.len = 0;
	for (; scope != NONE; scope = unit->scopes.at[scope].inliner) {
		Dwarf_Die *die = &unit->scopes.at[scope].die;
		struct source_frame frame = inner ? call_site_of(inner) : line_at(unit, address);
		struct text name = die_function_name(die);

		frame.name = name.at ? name : TEXT("");
		frame.function_line = (uint32_t)die_number(die, DW_AT_decl_line);
		if (!vec_push(&binary->frames, frame))
			return job_no_memory(job);
		inner = die;
	}
	*frames = binary->frames.at;
	*count = binary->frames.len;
	return true;
}
