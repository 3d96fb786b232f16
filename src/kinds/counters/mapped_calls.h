/* Replaces the estimated counts of calls with those of the coverage regions that they lie in. */
#ifndef PGO_KINDS_COUNTERS_MAPPED_CALLS_H
#define PGO_KINDS_COUNTERS_MAPPED_CALLS_H

#include "src/kinds/counters/counters.h"

/* A direct or inlined call of a graph, with its place in the text of the calling function. */
struct placed_call {
	uint32_t record; /* of the calling function */
	source_position position;
	uint64_t callee; /* any number that tells callees apart */
	uint32_t call;   /* in the graph */
};

/* It reorders `calls`, and does nothing without a mapping. */
bool count_calls_by_regions(struct data_set *data, struct call_graph *graph,
			    struct placed_call *calls, size_t count, struct job *job);

#endif
