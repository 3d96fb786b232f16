/* The functions of two profiles in pairs, and what became of each. */
#ifndef PGO_COMPARE_PAIRING_H
#define PGO_COMPARE_PAIRING_H

#include "src/compare/matching.h"
#include "src/trees/ranking.h"

/* Where several apply, the last does. */
enum pair_status {
	PAIR_SAME,
	PAIR_CHANGED,
	PAIR_SHIFTED, /* the same callees stand at other lines */
	PAIR_STALE,   /* the hash or the probe checksum differs */
	PAIR_NEW,
	PAIR_GONE,
	PAIR_STATUSES,
};

struct pair {
	uint32_t rows[SIDES]; /* of each side's ranking; NONE where the function is absent */
	uint8_t status;
	bool loose;
};

struct pair_totals {
	size_t pairs;
	uint64_t selves[SIDES];
};

struct pairing {
	const struct data_set *sets[SIDES];
	const struct ranking *rankings[SIDES];
	enum basis basis;
	const char *obstacle; /* see sides_basis() */

	VEC(struct pair) pairs; /* each row of both rankings is in one */
	struct pair_totals statuses[PAIR_STATUSES], loose;
	double overlap, loose_overlap;
	double largest_share; /* of any function on either side */
};

/* The steps that fill a pairing whose sides, rankings and basis are set. */
bool pair_rows(struct pairing *pairing, const struct matching *matching, struct job *job);
bool judge_pairs(struct pairing *pairing, const struct matching *matching, struct job *job);

/* As --status spells it. */
const char *pair_status_name(enum pair_status status);

/* The pair of a function: of that counter record if there is one, else the heaviest; or NULL. */
const struct pair *pairing_find(const struct pairing *pairing, enum side_index side, name_id name,
				uint32_t record);

/* NULL where the function is absent. */
static inline const struct ranked *pair_row(const struct pairing *pairing, const struct pair *pair,
					    enum side_index side)
{
	uint32_t row = pair->rows[side];

	return row == NONE ? NULL : &pairing->rankings[side]->rows.at[row];
}

/* NONE where the function is absent. */
static inline name_id pair_name(const struct pairing *pairing, const struct pair *pair,
				enum side_index side)
{
	const struct ranked *row = pair_row(pairing, pair, side);

	return row ? row->name : NONE;
}

/* NULL where the function is absent or has no counters. */
static inline const struct counter_record *
pair_record(const struct pairing *pairing, const struct pair *pair, enum side_index side)
{
	const struct counter_set *set = pairing->sets[side]->counters;
	const struct ranked *row = pair_row(pairing, pair, side);

	return set && row && row->record != NONE ? &set->records.at[row->record] : NULL;
}

static inline uint64_t pair_self(const struct pairing *pairing, const struct pair *pair,
				 enum side_index side)
{
	const struct ranked *row = pair_row(pairing, pair, side);

	return row ? row->self : 0;
}

static inline double pair_share(const struct pairing *pairing, const struct pair *pair,
				enum side_index side)
{
	return share_of(pair_self(pairing, pair, side), pairing->rankings[side]->whole);
}

/* The new share less the base's. */
static inline double pair_delta(const struct pairing *pairing, const struct pair *pair)
{
	return pair_share(pairing, pair, SIDE_NEW) - pair_share(pairing, pair, SIDE_BASE);
}

#endif
