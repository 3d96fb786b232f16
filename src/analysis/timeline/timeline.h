/* Where each function stands in the temporal traces. A position is a place in the order of first
 * calls, from 0, and says nothing of time. */
#ifndef PGO_ANALYSIS_TIMELINE_TIMELINE_H
#define PGO_ANALYSIS_TIMELINE_TIMELINE_H

#include "src/model/profile.h"

struct trace_positions {
	name_id name;
	/* The median is the lowest position by which half the weight of the traces that hold it
	 * has met it. Where they all weigh nothing, they count alike. */
	uint32_t first, median, last;
	uint32_t seen; /* how many traces hold it */
	bool has_count;
	uint64_t count; /* the sum of its counters */
};

/* All zeros is an empty one. */
struct timeline {
	VEC(struct trace_positions)
	functions;         /* by median, then first, then as the file brings them up */
	uint32_t *by_name; /* a placing, or NONE */
	uint32_t longest;  /* of the traces */
	size_t unnamed;    /* entries known only by GUID */
};

/* After a failure the timeline is empty. */
bool timeline_build(struct timeline *timeline, const struct pgo_profile *profile, struct job *job);
void timeline_free(struct timeline *timeline);

/* NULL if no trace holds the function, or the name is NONE. */
static inline const struct trace_positions *timeline_find(const struct timeline *timeline,
							  name_id name)
{
	if (name == NONE || !timeline->by_name || timeline->by_name[name] == NONE)
		return NULL;
	return &timeline->functions.at[timeline->by_name[name]];
}

/* Where a trace first holds the function, or NONE. */
uint32_t trace_position(const struct trace_set *set, const struct trace *trace, name_id name);

#endif
