/* What the function list says of a few functions. */
#ifndef PGO_ANALYSIS_FUNCTION_TOTALS_H
#define PGO_ANALYSIS_FUNCTION_TOTALS_H

#include "src/analysis/study.h"

/* Over all of a name's records. */
struct function_totals {
	name_id name;
	bool listed; /* else it has no record, or is folded away */
	bool hot;
	uint64_t self, total, whole;
};

/* The names must be set, and rise; the rest must be zero. */
bool function_totals_find(struct function_totals *totals, size_t count, struct study *study,
			  struct job *job);

static inline bool count_is_hot(const struct heat_thresholds *heat, uint64_t count)
{
	return heat->known && count && count >= heat->hot;
}

#endif
