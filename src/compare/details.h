/* The insides of one function on both sides, row by row. */
#ifndef PGO_COMPARE_DETAILS_H
#define PGO_COMPARE_DETAILS_H

#include "src/compare/comparison.h"

/* A row on one side. */
struct detail_half {
	bool present;
	bool one_site;  /* else `site` is the first of several */
	unsigned flags; /* enum relation_flag */
	name_id name;   /* NONE for a place alone, an unknown target or an allocation */
	struct location site;
	uint64_t amount;
	uint64_t min_size, max_size; /* of a bucket; the maximum is UINT64_MAX if it has no end */
};

struct detail {
	struct detail_half halves[SIDES];
	/* Halves with equal keys make one row. */
	struct detail_key {
		uint64_t name, place, anchor;
	} key;
};

struct detail_table {
	VEC(struct detail) rows;
	uint64_t sums[SIDES];
	struct index index;
};

enum detail_kind {
	DETAIL_PLACES,  /* counters, lines or probes, in order; a counter's index is its offset */
	DETAIL_TARGETS, /* of calls */
	DETAIL_VTABLES,
	DETAIL_SIZES,   /* of memory operations, in order */
	DETAIL_CALLEES, /* by the weight that lies in them */
	DETAIL_CALLERS,
	DETAIL_KINDS,
};

/* All zeros is an empty one. */
struct details {
	/* Why places must not be paired, in plain words, or NULL. If so, no row of them has both
	 * halves, and targets are summed over their sites. */
	const char *apart;
	bool anchored; /* lines are paired by their distance from the call above them */
	struct detail_table tables[DETAIL_KINDS];
};

/* `pair` may have no rows, for a name that is only called. Free the result after a failure too. */
bool details_find(struct details *details, struct study *const studies[SIDES],
		  const struct pairing *pairing, const struct matching *matching,
		  const struct pair *pair, const name_id names[SIDES], struct job *job);
void details_free(struct details *details);

/* The change of a row's share of its table. */
static inline double detail_delta(const struct detail_table *table, const struct detail *row)
{
	return share_of(row->halves[SIDE_NEW].amount, table->sums[SIDE_NEW]) -
	       share_of(row->halves[SIDE_BASE].amount, table->sums[SIDE_BASE]);
}

#endif
