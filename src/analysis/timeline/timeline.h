/* Where each function stands in the temporal traces. A position is a place in the order of first
 * calls, from 0, and says nothing of time. */
#ifndef PGO_ANALYSIS_TIMELINE_TIMELINE_H
#define PGO_ANALYSIS_TIMELINE_TIMELINE_H

#include "src/model/profile.h"

struct trace_positions {
	name_id name;
	/* The median is over the traces that contain the function, and heavier traces count for
	 * more. If they all weigh 0, they count equally. */
	uint32_t first, median, last;
	uint32_t seen; /* how many traces hold it */
	bool has_count;
	uint64_t count; /* the sum of its counters */
};

/* All zeros is an empty one. */
struct timeline {
	/* They are sorted by median, then by first position, then by order in the file. */
	VEC(struct trace_positions) functions;
	uint32_t *by_name; /* an index into `functions`, or NONE */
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
