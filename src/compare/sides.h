/* The two sides of a comparison, and the level of detail at which they can be compared. */
#ifndef PGO_COMPARE_SIDES_H
#define PGO_COMPARE_SIDES_H

#include "src/kinds/kind.h"

enum side_index {
	SIDE_BASE,
	SIDE_NEW,
	SIDES,
};

/* The finest detail that means the same on both sides. The coarsest comes first. */
enum basis {
	BASIS_SHARES,   /* the units differ */
	BASIS_WEIGHTS,  /* functions' weights, but nothing within a function */
	BASIS_HASHES,   /* counter records' hashes, but the counters lie in another order */
	BASIS_COUNTERS, /* each counter of records with one hash */
	BASIS_LINES,
	BASIS_PROBES, /* each probe of functions with one checksum */
};

static inline enum side_index other_side(enum side_index side)
{
	return side == SIDE_BASE ? SIDE_NEW : SIDE_BASE;
}

static inline bool both_have(const struct data_set *const sets[SIDES], enum trait trait)
{
	return sets[SIDE_BASE]->traits & sets[SIDE_NEW]->traits & trait;
}

/* Sets `obstacle` to the reason, in plain words, why the basis is no finer, or to NULL. */
enum basis sides_basis(const struct data_set *const sets[SIDES], const char **obstacle);

/* Whether a compiler would accept either record for the same function. */
static inline bool same_control_flow(const struct counter_record *a, const struct counter_record *b)
{
	return a->hash == b->hash && a->count == b->count;
}

#endif
