/* The figures that the call graph and the call tree add to a ranking and to a function's details.
 */
#ifndef PGO_ANALYSIS_CALL_WEIGHTS_H
#define PGO_ANALYSIS_CALL_WEIGHTS_H

#include "src/analysis/study.h"

/* Whether the call tree knows more of a function's callees than the data set's own tree does. */
static inline bool has_inclusive_weights(unsigned traits)
{
	return (traits & TRAIT_CALLS) && !(traits & TRAIT_ALLOCATIONS);
}

/* Returns a new array with the inclusive total of each row of the study's ranking, or NULL. That
 * is the row's weight with all that it calls. */
uint64_t *inclusive_totals(struct study *study, bool grouped, struct job *job);

/* Gives a ranking the self weights of a folded tree, and drops the rows that the tree lacks. */
bool ranking_follow_fold(struct ranking *ranking, const struct tree *folded,
			 const struct data_set *set, struct job *job);

/* Lists the callers, callees and call count of a function from the call graph, if its kind has
 * calls but no stacks, and listed none itself. */
bool details_add_calls(struct function_details *details, struct study *study, struct job *job);
/* Sets the inclusive weights of the function, its callers and its callees. */
bool details_weigh_calls(struct function_details *details, struct study *study, struct job *job);

#endif
