/* The two profiles of a comparison, and how closely they can be held against each other. */
#ifndef PGO_COMPARE_SIDES_H
#define PGO_COMPARE_SIDES_H

#include "src/model/profile.h"

enum side_index {
	SIDE_BASE,
	SIDE_NEW,
	SIDES,
};

/* The finest thing that means the same on both sides, from the coarsest on. */
enum basis {
	BASIS_SHARES,   /* the units differ */
	BASIS_WEIGHTS,  /* functions' weights, but nothing within a function */
	BASIS_HASHES,   /* counter records' hashes, but the counters lie in another order */
	BASIS_COUNTERS, /* each counter of records with one hash */
	BASIS_LINES,
	BASIS_PROBES, /* each probe of functions with one checksum */
};

struct sides {
	const struct pgo_profile *profiles[SIDES];
	enum data_id data[SIDES];
};

static inline enum side_index other_side(enum side_index side)
{
	return side == SIDE_BASE ? SIDE_NEW : SIDE_BASE;
}

/* NULL if that side does not weigh counters. */
static inline const struct counter_set *side_counters(const struct sides *sides,
						      enum side_index side)
{
	return profile_counters(sides->profiles[side], sides->data[side]);
}

/* `obstacle` says in plain words what keeps it from being finer, or is NULL. */
enum basis sides_basis(const struct sides *sides, const char **obstacle);

/* Whether a compiler would take one record for the other's function. */
static inline bool same_control_flow(const struct counter_record *a, const struct counter_record *b)
{
	return a->hash == b->hash && a->count == b->count;
}

#endif
