/* What the function list says of a few functions. */
#ifndef PGO_FUNCTION_STANDING_H
#define PGO_FUNCTION_STANDING_H

#include "src/analysis/study.h"

/* Over all of a name's records. */
struct standing {
	name_id name;
	bool listed; /* else it has no record, or is folded away */
	bool hot;
	uint64_t self, total, whole;
};

/* The names must be set, and rise; the rest must be zero. */
bool standings_find(struct standing *standings, size_t count, struct study *study, struct job *job);

static inline bool count_is_hot(const struct heat_thresholds *heat, uint64_t count)
{
	return heat->known && count && count >= heat->hot;
}

#endif
