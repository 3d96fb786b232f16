/* Reads the annotated DWARF variables that describe counters under debug-info correlation. */
#include "src/binary/elfutils/debug_info.h"

enum {
	TAG_LLVM_ANNOTATION = 0x6000,
};

struct variable_walk {
	bool (*visit)(void *context, const struct counter_variable *);
	void *context;
};

static bool read_address(Dwarf_Die *die, uint64_t *address)
{
	Dwarf_Attribute location;
	Dwarf_Attribute indexed;
	Dwarf_Op *operations;
	size_t count;

	if (dwarf_getlocation(dwarf_attr(die, DW_AT_location, &location), &operations, &count) ||
	    !count)
		return false;
	if (operations->atom == DW_OP_addr) {
		*address = operations->number;
		return true;
	}
	return !dwarf_getlocation_attr(&location, operations, &indexed) &&
	       !dwarf_formaddr(&indexed, address);
}

static bool read_annotations(Dwarf_Die *die, struct counter_variable *variable)
{
	bool has_hash = false;
	Dwarf_Die note;

	for (int end = dwarf_child(die, &note); !end; end = dwarf_siblingof(&note, &note)) {
		struct text key = die_text(&note, DW_AT_name);

		if (dwarf_tag(&note) != TAG_LLVM_ANNOTATION)
			continue;
		if (text_equal(key, TEXT("Function Name"))) {
			variable->name = die_text(&note, DW_AT_const_value);
		} else if (text_equal(key, TEXT("Num Counters"))) {
			variable->counters = die_number(&note, DW_AT_const_value);
		} else if (text_equal(key, TEXT("CFG Hash"))) {
			variable->hash = die_number(&note, DW_AT_const_value);
			has_hash = true;
		}
	}
	return variable->name.at && variable->counters && has_hash;
}

static enum walk_step visit_variable(void *context, Dwarf_Die *die, uint32_t *mark)
{
	const struct variable_walk *walk = context;
	struct counter_variable variable = { 0 };

	if (dwarf_tag(die) != DW_TAG_variable)
		return WALK_ENTER;
	if (!read_annotations(die, &variable) || !read_address(die, &variable.address))
		return WALK_SKIP;
	return walk->visit(walk->context, &variable) ? WALK_SKIP : WALK_STOP;
}

bool binary_each_counter_variable(struct binary *binary,
				  bool (*visit)(void *context, const struct counter_variable *),
				  void *context, struct job *job)
{
	struct variable_walk walk = { visit, context };
	Dwarf_Die root;

	if (!binary_require_dwarf(binary, job))
		return false;
	for (size_t i = 0; i < binary->units.len; i++) {
		if (!debug_unit_root(binary, &binary->units.at[i], &root))
			return debug_fail(binary, job);
		if (!job_step(job, "Reading debug information", i, binary->units.len) ||
		    !debug_walk(&root, visit_variable, &walk, job))
			return false;
	}
	return true;
}
