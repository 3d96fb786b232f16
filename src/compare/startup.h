/* How the functions of start-up moved between two profiles' traces. */
#ifndef PGO_COMPARE_STARTUP_H
#define PGO_COMPARE_STARTUP_H

#include "src/analysis/timeline/timeline.h"
#include "src/compare/pairing.h"

struct move {
	const struct trace_positions *functions[SIDES]; /* NULL where no trace holds the function */
	/* New if it entered start-up, gone if it left, changed if its median moved. */
	enum pair_status status;
	bool loose;
};

/* All zeros is an empty one. It points into the timelines. */
struct startup {
	VEC(struct move) moves; /* what entered or left, then the rest by falling distance */
	size_t statuses[PAIR_STATUSES];
};

/* After a failure it is empty. */
bool startup_compare(struct startup *startup, const struct timeline timelines[SIDES],
		     const struct matching *matching, struct job *job);

/* Positive if the function now runs later. It must be on both sides. */
static inline int64_t move_distance(const struct move *move)
{
	return (int64_t)move->functions[SIDE_NEW]->median - move->functions[SIDE_BASE]->median;
}

#endif
