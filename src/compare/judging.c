/* Gives each pair of functions its status, and measures the profiles' overlap. */
#include "src/base/parallel.h"
#include "src/compare/pairing.h"
#include "src/compare/sample_changes.h"

enum {
	PAIRS_PER_PART = 8192,
	PREFETCH_DISTANCE = 16,
};

/* A sum of the smaller of two shares. It is kept in counts, so that it does not depend on the
 * order of adding and equal profiles come to exactly 1. */
struct overlap {
	uint128 smaller[SIDES];
};

struct judge {
	struct pairing *pairing;
	uint64_t wholes[SIDES];
	uint8_t *sample_statuses; /* by the base's name */
	struct sums {
		struct overlap exact, loose;
	} workers[MOST_WORKERS];
};

static inline void overlap_add(struct overlap *overlap, const uint64_t wholes[SIDES], uint64_t base,
			       uint64_t new)
{
	bool base_is_smaller = (uint128)base * wholes[SIDE_NEW] <= (uint128) new *wholes[SIDE_BASE];

	overlap->smaller[SIDE_BASE] += base_is_smaller ? base : 0;
	overlap->smaller[SIDE_NEW] += base_is_smaller ? 0 : new;
}

static void overlap_merge(struct overlap *overlap, const struct overlap *more)
{
	overlap->smaller[SIDE_BASE] += more->smaller[SIDE_BASE];
	overlap->smaller[SIDE_NEW] += more->smaller[SIDE_NEW];
}

static double overlap_share(const struct overlap *overlap, const uint64_t wholes[SIDES])
{
	if (!wholes[SIDE_BASE] || !wholes[SIDE_NEW])
		return 0;
	/* A whole that saturated is less than its parts. */
	return MIN(1, (double)overlap->smaller[SIDE_BASE] / (double)wholes[SIDE_BASE] +
			      (double)overlap->smaller[SIDE_NEW] / (double)wholes[SIDE_NEW]);
}

static enum pair_status judge_counters(const struct judge *judge, const struct pair *pair,
				       struct overlap *overlap)
{
	const struct counter_record *base = pair_record(judge->pairing, pair, SIDE_BASE);
	const struct counter_record *new = pair_record(judge->pairing, pair, SIDE_NEW);

	if (!same_control_flow(base, new))
		return PAIR_STALE;
	if (!base->max && !new->max)
		return base->pseudo == new->pseudo ? PAIR_SAME : PAIR_CHANGED;
	if (!base->max || !new->max)
		return PAIR_CHANGED;

	if (base->sum == new->sum &&
	    !memcmp(base->counts, new->counts, base->count * sizeof(uint64_t))) {
		overlap_add(overlap, judge->wholes, base->sum, new->sum);
		return PAIR_SAME;
	}
	for (size_t i = 0; i < base->count; i++)
		overlap_add(overlap, judge->wholes, counter_at(base, i), counter_at(new, i));
	return PAIR_CHANGED;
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

static enum pair_status judge_weights(const struct judge *judge, const struct pair *pair,
				      struct overlap *overlap)
{
	const struct pairing *pairing = judge->pairing;
	const struct ranked *base = pair_row(pairing, pair, SIDE_BASE);
	const struct ranked *new = pair_row(pairing, pair, SIDE_NEW);
	enum pair_status status = base->self == new->self ? PAIR_SAME : PAIR_CHANGED;

	overlap_add(overlap, judge->wholes, base->self, new->self);
	if (judge->sample_statuses)
		return MAX(status, (enum pair_status)judge->sample_statuses[base->name]);
	if (pairing->basis == BASIS_SHARES)
		return pair_share_change(&pairing->pairs, pair) == 0 ? PAIR_SAME : PAIR_CHANGED;
	if (pairing->basis == BASIS_HASHES && pair_record(pairing, pair, SIDE_BASE)->hash !=
						      pair_record(pairing, pair, SIDE_NEW)->hash)
		return PAIR_STALE;
	/* Most functions of a heap profile allocate only through others. */
	return base->total == new->total ? status : PAIR_CHANGED;
}

static bool judge_part(const struct task *task)
{
	struct judge *judge = task->context;
	struct pairing *pairing = judge->pairing;
	size_t end = MIN((task->part + 1) * PAIRS_PER_PART, pairing->pairs.len);
	struct sums sums = judge->workers[task->worker];

	for (size_t i = task->part * PAIRS_PER_PART; i < end; i++) {
		struct pair *pair = &pairing->pairs.at[i];
		struct overlap *overlap = pair->loose ? &sums.loose : &sums.exact;

		if (pairing->basis == BASIS_COUNTERS && i + PREFETCH_DISTANCE < end)
			prefetch_counters(pairing, pair + PREFETCH_DISTANCE);
		if (!pair_has_both(pair))
			continue;
		if (pairing->basis == BASIS_COUNTERS)
			pair->status = (uint8_t)judge_counters(judge, pair, overlap);
		else
			pair->status = (uint8_t)judge_weights(judge, pair, overlap);
	}
	judge->workers[task->worker] = sums;
	return true;
}

static void add_up(struct pairing *pairing, const struct judge *judge)
{
	struct overlap overlap = { 0 };

	for (size_t i = 0; i < MOST_WORKERS; i++)
		overlap_merge(&overlap, &judge->workers[i].exact);
	pairing->overlap = overlap_share(&overlap, judge->wholes);
	for (size_t i = 0; i < MOST_WORKERS; i++)
		overlap_merge(&overlap, &judge->workers[i].loose);
	pairing->loose_overlap = overlap_share(&overlap, judge->wholes);
	pair_list_finish(&pairing->pairs);
}

bool judge_pairs(struct pairing *pairing, const struct matching *matching, struct job *job)
{
	struct judge judge = {
		.pairing = pairing,
		.wholes = { pairing->rankings[SIDE_BASE]->whole,
			    pairing->rankings[SIDE_NEW]->whole },
	};

	if ((pairing->basis == BASIS_LINES || pairing->basis == BASIS_PROBES) &&
	    !(judge.sample_statuses = sample_changes(pairing, matching, job)))
		return false;

	bool ok = parallel_run(howmany(pairing->pairs.len, PAIRS_PER_PART), judge_part, &judge,
			       "Comparing functions", job);

	if (ok)
		add_up(pairing, &judge);
	free(judge.sample_statuses);
	return ok;
}
