/* The self and total weights of a few functions, as the function list has them. */
#ifndef PGO_ANALYSIS_FUNCTION_TOTALS_H
#define PGO_ANALYSIS_FUNCTION_TOTALS_H

#include "src/analysis/study.h"

/* The sums over all of a name's records. */
struct function_totals {
	name_id name;
	bool listed; /* It is false if the function has no record, or is folded away. */
	bool hot;
	uint64_t self, total, whole;
};

/* The names must be set, in ascending order. All other fields must be zero. */
bool function_totals_find(struct function_totals *totals, size_t count, struct study *study,
			  struct job *job);

static inline bool count_is_hot(const struct heat_thresholds *heat, uint64_t count)
{
	return heat->known && count && count >= heat->hot;
}

#endif
