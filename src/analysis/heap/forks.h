/* Finds the depths at which the stacks of one allocation site part from each other. */
#ifndef PGO_ANALYSIS_HEAP_FORKS_H
#define PGO_ANALYSIS_HEAP_FORKS_H

#include "src/base/arena.h"
#include "src/model/heap.h"

/* Stacks that are alike from the leaf up to this depth, and differ in the frame there. A stack's
 * frames at all of its forks tell it from every other stack of the site. */
struct fork {
	const struct fork *previous; /* the one nearer the leaf, or NULL */
	uint32_t depth;
	bool by_location; /* Two of those frames are in one function. */
};

/* Returns the last fork of each member, in the arena, or NULL if memory runs out. */
const struct fork *const *site_forks(const struct heap_set *set, const struct heap_site *site,
				     struct arena *arena);

#endif
