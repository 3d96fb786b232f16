/* Pairs the functions of two profiles, and says what became of each. */
#ifndef PGO_COMPARE_PAIRING_H
#define PGO_COMPARE_PAIRING_H

#include "src/compare/matching.h"
#include "src/compare/pair_list.h"

struct pairing {
	const struct data_set *sets[SIDES];
	const struct ranking *rankings[SIDES];
	enum basis basis;
	const char *obstacle; /* See sides_basis(). */

	struct pair_list pairs; /* Its rows are those of the rankings. */
	double overlap, loose_overlap;
};

/* These two steps fill a pairing whose data sets, rankings, basis and name sources are set. */
bool pair_rows(struct pairing *pairing, const struct matching *matching, struct job *job);
bool judge_pairs(struct pairing *pairing, const struct matching *matching, struct job *job);

/* Finds the pair with that counter record, or else the function's heaviest pair, or NULL. */
const struct pair *pairing_find(const struct pairing *pairing, enum side_index side, name_id name,
				uint32_t record);

/* The share of the base that a compiler would ignore in the new build: stale, renamed or gone. */
double pairing_unusable_share(const struct pairing *pairing);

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

#endif
