/* Visits every function that a binary's DWARF defines, with its source file. */
#include "src/binary/elfutils/debug_info.h"

struct function_walk {
	bool (*visit)(void *context, const struct defined_function *);
	void *context;
	const struct binary *binary;
	struct text unit;
};

static enum walk_step visit_function(void *context, Dwarf_Die *die, uint32_t *mark)
{
	const struct function_walk *walk = context;
	int tag = dwarf_tag(die);

	if (tag != DW_TAG_subprogram)
		return tag == DW_TAG_inlined_subroutine ? WALK_SKIP : WALK_ENTER;
	if (dwarf_hasattr(die, DW_AT_declaration))
		return WALK_SKIP;

	struct defined_function function = { die_function_name(die), walk->unit,
					     die_file(walk->binary, die, DW_AT_decl_file) };

	return !function.name.len || walk->visit(walk->context, &function) ? WALK_ENTER : WALK_STOP;
}

static bool walk_units(struct binary *binary, struct function_walk walk, struct job *job)
{
	Dwarf_Die root;

	if (!debug_read_units(binary, job))
		return false;
	for (size_t i = 0; i < binary->units.len; i++) {
		if (!job_step(job, "Reading debug information", i, binary->units.len))
			return false;
		if (!debug_unit_root(binary, &binary->units.at[i], &root))
			continue;
		walk.unit = die_text(&root, DW_AT_name);
		if (!debug_walk(&root, visit_function, &walk, job))
			return false;
	}
	return true;
}

bool binary_each_function(struct binary *binary,
			  bool (*visit)(void *context, const struct defined_function *),
			  void *context, struct job *job)
{
	for (; binary; binary = binary->next)
		if (!walk_units(binary, (struct function_walk){ visit, context, binary }, job))
			return false;
	return true;
}
