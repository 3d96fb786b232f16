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
	/* By pair, the overlap that it costs: the mean of its two shares, less what it adds to the
	 * overlap. Together they come to 1 minus the overlap. */
	double *lost;
	struct value_overlap {
		bool known; /* Sites can be paired, and a side has values of this kind. */
		double share;
	} value_overlaps[VALUE_KINDS];
};

/* The figures of the pairs that the patterns keep. */
struct kept_pairs {
	struct pair_totals all, shown[PAIR_STATUSES];
	double overlap, loose_overlap; /* as if the profiles held nothing else */
};

/* These two steps fill a pairing whose data sets, rankings, basis and name sources are set. Call
 * pair_list_finish() after them. */
bool pair_rows(struct pairing *pairing, const struct matching *matching, struct job *job);
bool judge_pairs(struct pairing *pairing, const struct matching *matching, struct job *job);
void pairing_free(struct pairing *pairing);

bool measure_kept_pairs(struct kept_pairs *kept, const struct pairing *pairing,
			const struct matches *const matches[SIDES], struct job *job);

/* Finds the pair with that counter record, or else the function's heaviest pair, or NULL. */
const struct pair *pairing_find(const struct pairing *pairing, enum side_index side, name_id name,
				uint32_t record);

/* The weight in the base that a compiler would ignore in the new build, given totals by `shown`. */
static inline uint64_t unusable_weight(const struct pair_totals shown[PAIR_STATUSES])
{
	uint64_t sum = 0;

	for (enum pair_status status = PAIR_STALE; status < PAIR_STATUSES; status++)
		sum = saturating_add(sum, shown[status].amounts[SIDE_BASE]);
	return sum;
}

/* The share of the base that is stale, renamed or gone. */
static inline double pairing_unusable_share(const struct pairing *pairing)
{
	return share_of(unusable_weight(pairing->pairs.shown),
			pairing->pairs.sides[SIDE_BASE].whole);
}

/* Whether the records of both sides have hashes that mean the same. */
static inline bool pairing_has_hashes(const struct pairing *pairing)
{
	return pairing->basis == BASIS_COUNTERS || pairing->basis == BASIS_HASHES;
}

/* The counter record of a row of one side's ranking. The pairing must have hashes. */
static inline const struct counter_record *row_record(const struct pairing *pairing,
						      enum side_index side, uint32_t row)
{
	return &pairing->sets[side]
			->counters->records.at[pairing->rankings[side]->rows.at[row].record];
}

/* The sum of the totals of the pair's copies on one side. */
uint64_t pair_total(const struct pairing *pairing, const struct pair *pair, enum side_index side);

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
