/* Gives each pair of functions its status, and measures the profiles' overlap. */
#include "src/base/parallel.h"
#include "src/compare/overlap.h"
#include "src/compare/pairing.h"
#include "src/compare/sample_changes.h"
#include "src/compare/value_changes.h"

#define ACTIVITY "Comparing functions"

enum {
	PAIRS_PER_PART = 8192,
	PREFETCH_DISTANCE = 16,
};

struct sums {
	struct overlap exact, loose;
};

struct judge {
	struct pairing *pairing;
	const struct matching *matching;
	uint64_t wholes[SIDES];
	uint8_t *sample_statuses; /* by shared name, or NULL */
	struct sums workers[MOST_WORKERS];
};

static uint64_t counter_of_copies(const struct pairing *pairing, const struct pair *pair,
				  enum side_index side, size_t index)
{
	uint64_t sum = 0;

	for (uint32_t row = pair->rows[side]; row != NONE;
	     row = next_copy(&pairing->pairs, side, row)) {
		const struct counter_record *record = row_record(pairing, side, row);

		sum = saturating_add(sum, record->max ? counter_at(record, index) : 0);
	}
	return sum;
}

static enum pair_status measure_counters(const struct pairing *pairing, const struct pair *pair,
					 const uint64_t wholes[SIDES], struct overlap *overlap)
{
	const struct counter_record *base = row_record(pairing, SIDE_BASE, pair->rows[SIDE_BASE]);
	const struct counter_record *new = row_record(pairing, SIDE_NEW, pair->rows[SIDE_NEW]);
	bool differ = false;

	if (!same_control_flow(base, new))
		return PAIR_STALE;
	if (!base->max && !new->max)
		return base->pseudo == new->pseudo ? PAIR_SAME : PAIR_CHANGED;
	if (!base->max || !new->max)
		return PAIR_CHANGED;
	if (!pair->loose && base->sum == new->sum &&
	    !memcmp(base->counts, new->counts, base->count * sizeof(uint64_t))) {
		overlap_add(overlap, wholes, base->sum, new->sum);
		return PAIR_SAME;
	}
	for (size_t i = 0; i < base->count; i++) {
		uint64_t before = pair->loose ? counter_of_copies(pairing, pair, SIDE_BASE, i)
					      : counter_at(base, i);
		uint64_t after = pair->loose ? counter_of_copies(pairing, pair, SIDE_NEW, i)
					     : counter_at(new, i);

		overlap_add(overlap, wholes, before, after);
		differ |= before != after;
	}
	return differ ? PAIR_CHANGED : PAIR_SAME;
}

static enum pair_status measure_weights(const struct pairing *pairing, const struct pair *pair,
					const uint64_t wholes[SIDES], struct overlap *overlap)
{
	uint64_t base = pair_amount(&pairing->pairs, pair, SIDE_BASE);
	uint64_t new = pair_amount(&pairing->pairs, pair, SIDE_NEW);

	if (pairing->basis == BASIS_HASHES && pair_record(pairing, pair, SIDE_BASE)->hash !=
						      pair_record(pairing, pair, SIDE_NEW)->hash)
		return PAIR_STALE;
	overlap_add(overlap, wholes, base, new);
	if (pairing->basis == BASIS_SHARES)
		return pair_share_change(&pairing->pairs, pair) == 0 ? PAIR_SAME : PAIR_CHANGED;
	/* Most functions of a heap profile allocate only through others. */
	if (pairing->basis < BASIS_LINES &&
	    pair_total(pairing, pair, SIDE_BASE) != pair_total(pairing, pair, SIDE_NEW))
		return PAIR_CHANGED;
	return base == new ? PAIR_SAME : PAIR_CHANGED;
}

/* Adds one pair to an overlap, and returns its status as far as its counts tell.
 * A stale pair adds nothing. */
static enum pair_status measure(const struct pairing *pairing, const struct pair *pair,
				const uint64_t wholes[SIDES], struct overlap *overlap)
{
	if (!pair_has_both(pair) || pair->status == PAIR_STALE)
		return pair->status;
	return pairing->basis == BASIS_COUNTERS ? measure_counters(pairing, pair, wholes, overlap)
						: measure_weights(pairing, pair, wholes, overlap);
}

/* Counters are scattered through the files, so fetching them ahead saves cache misses. */
static void prefetch_counters(const struct pairing *pairing, const struct pair *pair)
{
	for (enum side_index side = 0; side < SIDES; side++) {
		const struct counter_record *record = pair_record(pairing, pair, side);

		if (record && record->max)
			__builtin_prefetch(record->counts);
	}
}

/* The terms are grouped so that a pair with equal shares loses exactly nothing. */
static double lost_by(const struct judge *judge, const struct pair *pair,
		      const struct overlap *overlap)
{
	double twice = 0;

	for (enum side_index side = 0; side < SIDES; side++) {
		double amount = (double)pair_amount(&judge->pairing->pairs, pair, side);
		double common = pair->loose ? 0 : (double)overlap->smaller[side].low;

		if (judge->wholes[side])
			twice += (amount - 2 * common) / (double)judge->wholes[side];
	}
	return MAX(twice / 2, 0);
}

static bool judge_part(const struct task *task)
{
	struct judge *judge = task->context;
	struct pairing *pairing = judge->pairing;
	size_t end = MIN((task->part + 1) * PAIRS_PER_PART, pairing->pairs.len);
	struct sums sums = judge->workers[task->worker];

	for (size_t i = task->part * PAIRS_PER_PART; i < end; i++) {
		struct pair *pair = &pairing->pairs.at[i];
		struct overlap own = { 0 };

		if (pairing->basis == BASIS_COUNTERS && i + PREFETCH_DISTANCE < end)
			prefetch_counters(pairing, pair + PREFETCH_DISTANCE);
		if (judge->sample_statuses && pair_has_both(pair))
			pair->status = judge->sample_statuses[shared_name(
				judge->matching, SIDE_NEW, pair_name(pairing, pair, SIDE_NEW))];

		uint8_t status = (uint8_t)measure(pairing, pair, judge->wholes, &own);

		pair->status = MAX(pair->status, status);
		pairing->lost[i] = lost_by(judge, pair, &own);
		overlap_merge(pair->loose ? &sums.loose : &sums.exact, &own);
	}
	judge->workers[task->worker] = sums;
	return true;
}

static void add_up(const struct sums *sums, size_t count, const uint64_t wholes[SIDES],
		   double *exact, double *loose)
{
	struct overlap overlap = { 0 };

	for (size_t i = 0; i < count; i++)
		overlap_merge(&overlap, &sums[i].exact);
	*exact = overlap_share(&overlap, wholes);
	for (size_t i = 0; i < count; i++)
		overlap_merge(&overlap, &sums[i].loose);
	*loose = overlap_share(&overlap, wholes);
}

bool judge_pairs(struct pairing *pairing, const struct matching *matching, struct job *job)
{
	struct judge judge = {
		.pairing = pairing,
		.matching = matching,
		.wholes = { pairing->rankings[SIDE_BASE]->whole,
			    pairing->rankings[SIDE_NEW]->whole },
	};

	if (!(pairing->lost = array_new(pairing->pairs.len, sizeof *pairing->lost)))
		return job_no_memory(job);
	if ((pairing->basis == BASIS_LINES || pairing->basis == BASIS_PROBES) &&
	    !(judge.sample_statuses = sample_changes(pairing, matching, job)))
		return false;

	bool ok = parallel_run(howmany(pairing->pairs.len, PAIRS_PER_PART), judge_part, &judge,
			       ACTIVITY, job) &&
		  (!pairing_has_hashes(pairing) || judge_value_sites(pairing, matching, job));

	add_up(judge.workers, MOST_WORKERS, judge.wholes, &pairing->overlap,
	       &pairing->loose_overlap);
	free(judge.sample_statuses);
	return ok;
}

bool measure_kept_pairs(struct kept_pairs *kept, const struct pairing *pairing,
			const struct matches *const matches[SIDES], struct job *job)
{
	const struct pair_list *list = &pairing->pairs;
	VEC(uint32_t) chosen = { 0 };
	struct sums sums = { 0 };
	bool ok = true;

	*kept = (struct kept_pairs){ 0 };
	for (uint32_t i = 0; ok && i < list->len; i++) {
		const struct pair *pair = &list->at[i];

		ok = job_tick(job, ACTIVITY, i, list->len);
		if (!ok || !pair_is_kept(list, pair, matches))
			continue;

		uint64_t amounts[SIDES] = { pair_amount(list, pair, SIDE_BASE),
					    pair_amount(list, pair, SIDE_NEW) };

		pair_totals_add(&kept->all, amounts);
		pair_totals_add(&kept->shown[pair->shown], amounts);
		ok = vec_push(&chosen, i) || job_no_memory(job);
	}
	for (size_t i = 0; ok && i < chosen.len; i++) {
		const struct pair *pair = &list->at[chosen.at[i]];

		measure(pairing, pair, kept->all.amounts, pair->loose ? &sums.loose : &sums.exact);
		ok = job_tick(job, ACTIVITY, i, chosen.len);
	}
	add_up(&sums, 1, kept->all.amounts, &kept->overlap, &kept->loose_overlap);
	vec_free(&chosen);
	return ok;
}
