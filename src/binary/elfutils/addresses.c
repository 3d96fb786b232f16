/* Finds the chain of inlined functions at an address.
 * dwarf_getscopes() misses functions in namespaces and the callers of inlined code, so it is not
 * used. */
#include "src/binary/elfutils/debug_info.h"

struct scope_walk {
	struct debug_unit *unit;
	struct job *job;
	Dwarf_Addr missing_base;
};

static enum walk_step add_scope(void *context, Dwarf_Die *die, uint32_t *enclosing)
{
	const struct scope_walk *walk = context;
	struct debug_unit *unit = walk->unit;
	int tag = dwarf_tag(die);
	size_t ranges = unit->scope_at.ranges.len;

	if (tag != DW_TAG_subprogram && tag != DW_TAG_inlined_subroutine)
		return WALK_ENTER;
	/* The copies within a discarded function keep their offsets, which look like addresses. */
	if (tag == DW_TAG_subprogram)
		*enclosing = NONE;
	else if (*enclosing == NONE)
		return WALK_SKIP;
	if (!die_add_ranges(die, walk->missing_base, &unit->scope_at, (uint32_t)unit->scopes.len,
			    walk->job))
		return WALK_STOP;
	/* GCC defines a lambda within its function, even one that has no code of its own. */
	if (ranges == unit->scope_at.ranges.len)
		return tag == DW_TAG_subprogram ? WALK_ENTER : WALK_SKIP;

	struct code_scope scope = { *die, *enclosing, NONE };

	*enclosing = (uint32_t)unit->scopes.len;
	return vec_push(&unit->scopes, scope) || job_no_memory(walk->job) ? WALK_ENTER : WALK_STOP;
}

static bool map_scopes(struct binary *binary, struct debug_unit *unit, struct job *job)
{
	struct scope_walk walk = { unit, job };
	Dwarf_Die root;

	if (!debug_unit_root(binary, unit, &root))
		return debug_fail(binary, job);
	/* libdw does not know which skeleton an object file belongs to. */
	if (unit->object.dwarf)
		dwarf_lowpc(&unit->die, &walk.missing_base);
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

static bool map_lines(struct binary *binary, struct debug_unit *unit, struct job *job)
{
	line_table_free(&unit->lines);
	if (dwarf_getsrcfiles(&unit->die, &unit->files, NULL))
		unit->files = NULL;
	unit->directory = die_text(&unit->die, DW_AT_comp_dir);
	unit->has_lines = debug_read_lines(binary, unit, job);
	return unit->has_lines;
}

static struct source_frame line_at(const struct debug_unit *unit, uint64_t address)
{
	const struct line_entry *row = line_table_find(&unit->lines, address);

	if (!row)
		return (struct source_frame){ .file = TEXT("") };

	const char *file = dwarf_filesrc(unit->files, row->file, NULL, NULL);

	return (struct source_frame){ .file = text_of(file ? file : ""),
				      .line = row->line,
				      .column = row->column,
				      .directory = unit->directory };
}

static bool read_details(struct binary *binary, struct code_scope *scope, struct job *job)
{
	struct scope_details details = {
		die_function_name(&scope->die),
		(uint32_t)die_number(&scope->die, DW_AT_decl_line),
	};

	if (scope->inliner != NONE) {
		details.call = die_file(binary, &scope->die, DW_AT_call_file);
		details.call.line = (uint32_t)die_number(&scope->die, DW_AT_call_line);
		details.call_column = (uint32_t)die_number(&scope->die, DW_AT_call_column);
	}
	if (!vec_push(&binary->scope_details, details))
		return job_no_memory(job);
	scope->details = (uint32_t)binary->scope_details.len - 1;
	return true;
}

static bool add_frames(struct binary *binary, struct debug_unit *unit, uint32_t innermost,
		       uint64_t address, struct job *job)
{
	if (!unit->has_lines && !map_lines(binary, unit, job))
		return false;

	struct source_frame frame = line_at(unit, address);

	for (uint32_t at = innermost; at != NONE; at = unit->scopes.at[at].inliner) {
		struct code_scope *scope = &unit->scopes.at[at];

		if (scope->details == NONE && !read_details(binary, scope, job))
			return false;

		const struct scope_details *details = &binary->scope_details.at[scope->details];
		struct source_place call = details->call;

		frame.name = details->name.at ? details->name : TEXT("");
		frame.function_line = details->function_line;
		if (!vec_push(&binary->frames, frame))
			return job_no_memory(job);
		frame = (struct source_frame){ .file = call.file.at ? call.file : TEXT(""),
					       .line = call.line,
					       .column = details->call_column,
					       .directory = call.directory };
	}
	return true;
}

bool binary_frames_at(struct binary *binary, uint64_t address, const struct source_frame **frames,
		      size_t *count, struct job *job)
{
	struct debug_unit *unit;
	uint32_t scope;

	binary->frames.len = 0;
	if (!binary_require_dwarf(binary, job) ||
	    !debug_scope_at(binary, address, &unit, &scope, job) ||
	    (scope != NONE && !add_frames(binary, unit, scope, address, job)))
		return false;
	*frames = binary->frames.at;
	*count = binary->frames.len;
	return true;
}
