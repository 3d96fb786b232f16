/* What the ways of filling a usage share. */
#ifndef PGO_ANALYSIS_FUNCTION_GATHER_H
#define PGO_ANALYSIS_FUNCTION_GATHER_H

#include "src/analysis/function/usage.h"
#include "src/kinds/name_index.h"

#define GATHERING "Gathering callers and callees"

struct gather {
	struct usage *usage;
	name_id name;
	uint32_t copy;
	const struct sample_set *set; /* these two are NULL for the heap */
	const struct name_index *name_index;
	uint32_t weighed_until; /* of the usage's total */
	struct job *job;
};

/* What a function hands to one that it inlines or calls. */
struct edge {
	name_id caller, callee;
	struct location site;
	bool call;      /* see struct relation_key */
	unsigned flags; /* which say whether the next two are known */
	uint64_t weight, count;
	uint32_t frame;       /* the callee's, or NONE */
	uint32_t from, until; /* see relation_weigh() */
};

bool gather_caller(struct gather *gather, const struct edge *edge);
bool gather_callee(struct gather *gather, const struct edge *edge);
/* The edge's caller is the host, and its site does not matter. */
bool gather_host(struct gather *gather, const struct edge *edge);
void gather_total(struct gather *gather, uint64_t weight, uint32_t from, uint32_t until);

bool gather_samples(struct gather *gather);
bool gather_heap(struct gather *gather, const struct heap_set *set, const struct query *query);

#endif
