/* The allocations of two profiles, paired by their whole stacks or, grouped, by their sites. */
#ifndef PGO_COMPARE_HEAP_CONTEXTS_H
#define PGO_COMPARE_HEAP_CONTEXTS_H

#include "src/analysis/heap/allocations.h"
#include "src/compare/comparison.h"

struct heap_change {
	const struct allocation *rows[SIDES]; /* NULL where it is absent */
	enum pair_status status;              /* changed: in its weight, bytes, count or class */
	bool loose;                           /* some frame's function is matched only loosely */
};

/* All zeros is an empty one. */
struct heap_changes {
	struct allocations sides[SIDES];
	VEC(struct heap_change) pairs; /* each row of both sides is in one */
	size_t statuses[PAIR_STATUSES];
};

/* It is valid until a study's query changes. Free it even after a failure. */
bool heap_changes_list(struct heap_changes *changes, struct comparison *comparison,
		       struct study *const studies[SIDES], bool grouped, struct job *job);
void heap_changes_free(struct heap_changes *changes);

/* Whether a list shows it: the filter may find it on either side, and the exclusion on neither. */
bool heap_change_is_kept(const struct heap_change *change);

/* Whether both sides know its class, and disagree. */
static inline bool heap_change_is_reclassed(const struct heap_change *change)
{
	const struct allocation *base = change->rows[SIDE_BASE], *new = change->rows[SIDE_NEW];

	return base && new && base->kind &&new->kind && base->kind != new->kind;
}

/* 0 where it is absent. */
static inline uint64_t heap_change_weight(const struct heap_change *change, enum side_index side)
{
	return change->rows[side] ? change->rows[side]->weight : 0;
}

/* The new share less the base's. */
static inline double heap_change_delta(const struct heap_changes *changes,
				       const struct heap_change *change)
{
	return share_of(heap_change_weight(change, SIDE_NEW), changes->sides[SIDE_NEW].all.weight) -
	       share_of(heap_change_weight(change, SIDE_BASE),
			changes->sides[SIDE_BASE].all.weight);
}

#endif
