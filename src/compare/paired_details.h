/* Pairs the details of one function in two profiles, row by row. */
#ifndef PGO_COMPARE_PAIRED_DETAILS_H
#define PGO_COMPARE_PAIRED_DETAILS_H

#include "src/compare/pairing.h"

/* The details of each copy of the function on one side. Their rows are added up. */
struct copy_details {
	VEC(struct function_details);
};

struct paired_relation {
	/* The sum of the rows that one side has with this key. */
	struct relation_sum {
		const struct relation *first; /* NULL if it has none */
		uint64_t amount;              /* their weights or their counts */
		unsigned flags;
		bool one_site; /* They all have the first one's offset. */
	} sides[SIDES];
	struct paired_key {
		uint64_t name, site, anchor;
	} key;
};

struct paired_table {
	VEC(struct paired_relation) rows;
	uint64_t sums[SIDES];
	bool has_rows[SIDES];
	struct index index;
};

/* All zeros is empty. It points into the details of both sides. */
struct paired_details {
	/* The reason why sites cannot be paired, or NULL. If there is one, no counter or line has
	 * both sides, and each call target is summed over its sites. */
	const char *obstacle;
	bool anchored; /* Lines are paired by their distance from the call above them. */
	struct paired_table tables[DETAIL_TABLES]; /* Those that cannot be compared are empty. */
};

/* Whether the details of these two data sets can be paired at all. */
static inline bool details_can_pair(const struct pairing *pairing)
{
	return both_have(pairing->sets, TRAIT_COUNTERS) ||
	       pairing->sets[SIDE_BASE]->kind == pairing->sets[SIDE_NEW]->kind;
}

/* `pair` has no rows for a function that is only called. Free the result after a failure too. */
bool pair_details(struct paired_details *paired, const struct copy_details details[SIDES],
		  const struct pairing *pairing, const struct matching *matching,
		  const struct pair *pair, struct job *job);
void paired_details_free(struct paired_details *paired);

/* Returns how much a row's share of its table changed. */
static inline double paired_share_change(const struct paired_table *table, size_t row)
{
	const struct relation_sum *sides = table->rows.at[row].sides;

	return share_of(sides[SIDE_NEW].amount, table->sums[SIDE_NEW]) -
	       share_of(sides[SIDE_BASE].amount, table->sums[SIDE_BASE]);
}

#endif
