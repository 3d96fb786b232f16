/* Adds up an overlap: over pairs of counts, the smaller of their shares of their sides. */
#ifndef PGO_COMPARE_OVERLAP_H
#define PGO_COMPARE_OVERLAP_H

#include "src/compare/sides.h"

/* A sum of the smaller of two shares. It is kept in counts, so that it does not depend on the
 * order of adding and equal profiles come to exactly 1. */
struct overlap {
	uint128 smaller[SIDES];
};

static inline void overlap_add(struct overlap *overlap, const uint64_t wholes[SIDES], uint64_t base,
			       uint64_t new)
{
	bool base_is_smaller = (uint128)base * wholes[SIDE_NEW] <= (uint128) new *wholes[SIDE_BASE];

	overlap->smaller[SIDE_BASE] += base_is_smaller ? base : 0;
	overlap->smaller[SIDE_NEW] += base_is_smaller ? 0 : new;
}

static inline void overlap_merge(struct overlap *overlap, const struct overlap *more)
{
	overlap->smaller[SIDE_BASE] += more->smaller[SIDE_BASE];
	overlap->smaller[SIDE_NEW] += more->smaller[SIDE_NEW];
}

static inline double overlap_share(const struct overlap *overlap, const uint64_t wholes[SIDES])
{
	if (!wholes[SIDE_BASE] || !wholes[SIDE_NEW])
		return 0;
	/* A whole that saturated is less than its parts. */
	return MIN(1, (double)overlap->smaller[SIDE_BASE] / (double)wholes[SIDE_BASE] +
			      (double)overlap->smaller[SIDE_NEW] / (double)wholes[SIDE_NEW]);
}

#endif
