/* Adds up an overlap: over pairs of counts, the smaller of their shares of their sides. */
#ifndef PGO_COMPARE_OVERLAP_H
#define PGO_COMPARE_OVERLAP_H

#include "src/base/wide.h"
#include "src/compare/sides.h"

/* A sum of the smaller of two shares. It is kept in counts, so that it does not depend on the
 * order of adding and equal profiles come to exactly 1. */
struct overlap {
	struct wide smaller[SIDES];
};

static inline void overlap_add(struct overlap *overlap, const uint64_t wholes[SIDES], uint64_t base,
			       uint64_t new)
{
	bool base_is_smaller = !product_less(new, wholes[SIDE_BASE], base, wholes[SIDE_NEW]);

	overlap->smaller[SIDE_BASE] =
		wide_add(overlap->smaller[SIDE_BASE], base_is_smaller ? base : 0);
	overlap->smaller[SIDE_NEW] =
		wide_add(overlap->smaller[SIDE_NEW], base_is_smaller ? 0 : new);
}

static inline void overlap_merge(struct overlap *overlap, const struct overlap *more)
{
	for (int side = 0; side < SIDES; side++)
		overlap->smaller[side] = wide_sum(overlap->smaller[side], more->smaller[side]);
}

static inline double overlap_share(const struct overlap *overlap, const uint64_t wholes[SIDES])
{
	if (!wholes[SIDE_BASE] || !wholes[SIDE_NEW])
		return 0;
	/* A whole that saturated is less than its parts. */
	return MIN(1,
		   wide_to_double(overlap->smaller[SIDE_BASE]) / (double)wholes[SIDE_BASE] +
			   wide_to_double(overlap->smaller[SIDE_NEW]) / (double)wholes[SIDE_NEW]);
}

#endif
