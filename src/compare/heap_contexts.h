/* Pairs the allocations of two profiles by their whole stacks or, if grouped, by their sites. */
#ifndef PGO_COMPARE_HEAP_CONTEXTS_H
#define PGO_COMPARE_HEAP_CONTEXTS_H

#include "src/analysis/heap/allocations.h"
#include "src/compare/comparison.h"

/* All zeros is an empty one. A pair has changed if its weight, bytes, count or class differs, and
 * it is loose if the function of any frame is matched only loosely. */
struct heap_changes {
	struct allocations sides[SIDES];
	struct pair_list pairs;
};

/* It is valid until a study's query changes. Free it even after a failure. */
bool heap_changes_list(struct heap_changes *changes, struct comparison *comparison,
		       struct study *const studies[SIDES], bool grouped, struct job *job);
void heap_changes_free(struct heap_changes *changes);

/* Whether both allocations exist and have known classes that differ. */
static inline bool class_changed(const struct allocation *base, const struct allocation *new)
{
	return base && new && base->kind &&new->kind && base->kind != new->kind;
}

#endif
