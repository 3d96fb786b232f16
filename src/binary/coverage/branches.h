/* Lists the branches of a source file or of a function. A branch inside a macro is listed on the
 * line that uses the macro. */
#ifndef PGO_BINARY_COVERAGE_BRANCHES_H
#define PGO_BINARY_COVERAGE_BRANCHES_H

#include "src/binary/coverage/regions.h"

struct branch {
	uint64_t if_true, if_false;
	/* The starts of the expansions that lead to it, from the outermost. For a branch that is
	 * not listed as part of a macro, this has the branch's own start. */
	const source_position *route;
	uint32_t route_length;
	uint32_t column; /* of the condition, even if that is in a macro */
	bool in_macro, is_constant;
};

/* All zeros is empty. */
struct branch_list {
	VEC(struct branch) rows;
	VEC(source_position) route; /* to the macro that is being visited */
	struct arena routes;
};

/* Adds the branches that are written in one part of a function. */
bool branch_list_add_own(struct branch_list *branches, const struct function_regions *decoded,
			 uint32_t part, struct job *job);
/* Adds the branches of the macros that a function's body uses. */
bool branch_list_add_macros(struct branch_list *branches, const struct function_regions *decoded,
			    struct job *job);
/* Makes the list what the llvm-cov of a release exports: it sorts the branches, drops those with a
 * constant condition, and may add up those at one place. */
bool branch_list_arrange(struct branch_list *branches, unsigned release, struct job *job);
void branch_list_free(struct branch_list *branches);

static inline uint32_t branch_line(const struct branch *branch)
{
	return position_line(branch->route[0]);
}

#endif
