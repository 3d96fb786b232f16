/* All that the coverage mapping says about the source text of one function. */
#ifndef PGO_BINARY_COVERAGE_FUNCTION_COVERAGE_H
#define PGO_BINARY_COVERAGE_FUNCTION_COVERAGE_H

#include "src/binary/coverage/text_counts.h"

/* A branch, or a stretch of code that did not run. */
struct source_mark {
	/* For a branch in a macro, this is the range of the macro's name where it is used. */
	source_position start, end;
	uint64_t if_true, if_false;
	bool is_branch, in_macro;
	bool never_true, never_false; /* as in a region */
};

/* All zeros stands for a function without a mapping. */
struct function_coverage {
	const struct mapped_function *function;
	struct text_counts own;
	VEC(struct source_mark) marks; /* by their starts */
	VEC(uint32_t) counter_lines;   /* 0 for a counter that occurs only within expressions */
	size_t mcdc_decisions;
	bool has_negative;

	size_t instances;                 /* of its template or generic; 1 for another function */
	struct text_counts all_instances; /* It is empty if there is only one. */
};

/* Fills an empty result. Free it after a failure too. */
bool function_coverage_make(struct function_coverage *result, const struct coverage *coverage,
			    const struct mapped_function *function, struct job *job);
void function_coverage_free(struct function_coverage *result);

#endif
