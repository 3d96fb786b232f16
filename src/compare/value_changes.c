/* Compares the values that two profiles recorded at each value site. */
#include "src/compare/value_changes.h"

#include "src/base/parallel.h"
#include "src/compare/overlap.h"
#include "src/compare/value_order.h"

enum {
	PAIRS_PER_PART = 8192,
};

struct worker {
	/* The values of one site. A key is a size or a partner_key(), and an id is an index of the
	 * set's values. */
	VEC(struct sort_item) values[SIDES];
	struct overlap overlaps[VALUE_KINDS];
};

struct value_judge {
	struct pairing *pairing;
	const struct matching *matching;
	const struct counter_set *sets[SIDES];
	uint64_t wholes[VALUE_KINDS][SIDES];
	struct worker workers[MOST_WORKERS];
};

struct site_id {
	enum value_kind kind;
	uint32_t index; /* among the function's sites of that kind */
};

static bool sum_values(const struct task *task)
{
	struct value_judge *judge = task->context;
	const struct counter_set *set = judge->sets[task->part];

	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++) {
		uint64_t sum = 0;

		for (size_t i = 0; i < set->records.len; i++) {
			struct counter_extras extras = counter_extras_of(set, &set->records.at[i]);

			for (uint32_t s = 0; s < extras.site_count[kind]; s++) {
				struct value_site site = set->sites.at[extras.first_site[kind] + s];

				for (uint32_t v = site.first; v < site.first + site.count; v++)
					sum = saturating_add(sum, set->values.at[v].count);
			}
		}
		judge->wholes[kind][task->part] = sum;
	}
	return true;
}

/* Gathers the values of one site from all copies on one side, and sorts them. */
static bool gather(const struct value_judge *judge, struct worker *worker, const struct pair *pair,
		   enum side_index side, struct site_id id, struct job *job)
{
	const struct counter_set *set = judge->sets[side];

	worker->values[side].len = 0;
	for (uint32_t row = pair->rows[side]; row != NONE;
	     row = next_copy(&judge->pairing->pairs, side, row)) {
		struct counter_extras extras =
			counter_extras_of(set, row_record(judge->pairing, side, row));

		if (id.index >= extras.site_count[id.kind])
			continue;

		struct value_site site = set->sites.at[extras.first_site[id.kind] + id.index];

		for (uint32_t v = site.first; v < site.first + site.count; v++)
			if (!vec_push(&worker->values[side], (struct sort_item){ .id = v }))
				return job_no_memory(job);
	}

	struct sort_item *items = worker->values[side].at;
	size_t count = worker->values[side].len;
	bool named = id.kind != VALUE_MEMOP_SIZE;

	if (named && !order_unknown_targets(items, count, set,
					    &judge->pairing->sets[side]->profile->names, job))
		return false;
	for (size_t i = 0; i < count; i++) {
		uint64_t value = set->values.at[items[i].id].value;

		items[i].key = named ? partner_key(judge->matching, side, (name_id)value) : value;
	}
	return sort_by_key(items, count, job);
}

/* If the side's next value has this key, it steps past it and returns its count. */
static uint64_t take(const struct value_judge *judge, const struct worker *worker,
		     enum side_index side, uint64_t key, size_t *at)
{
	if (*at == worker->values[side].len || worker->values[side].at[*at].key != key)
		return 0;
	return judge->sets[side]->values.at[worker->values[side].at[(*at)++].id].count;
}

static uint64_t next_key(const struct worker *worker, const size_t at[SIDES])
{
	uint64_t key = UINT64_MAX;

	for (size_t side = 0; side < SIDES; side++)
		if (at[side] < worker->values[side].len)
			key = MIN(key, worker->values[side].at[at[side]].key);
	return key;
}

/* Returns whether the gathered values differ. A site may list the unknown target several times.
 * For the overlap, LLVM pairs those in their order; only their sum decides a change. */
static bool compare_site(const struct value_judge *judge, struct worker *worker,
			 enum value_kind kind, bool scores)
{
	size_t at[SIDES] = { 0 };
	uint64_t sums[SIDES] = { 0 };
	bool differ = false;

	while (at[SIDE_BASE] < worker->values[SIDE_BASE].len ||
	       at[SIDE_NEW] < worker->values[SIDE_NEW].len) {
		uint64_t key = next_key(worker, at);
		uint64_t base = take(judge, worker, SIDE_BASE, key, &at[SIDE_BASE]);
		uint64_t new = take(judge, worker, SIDE_NEW, key, &at[SIDE_NEW]);
		bool renamed = kind != VALUE_MEMOP_SIZE && key < NONE &&
			       bitset_has(judge->matching->loose, key);

		if (scores && !renamed)
			overlap_add(&worker->overlaps[kind], judge->wholes[kind], base, new);
		sums[SIDE_BASE] += base;
		sums[SIDE_NEW] += new;
		differ |= next_key(worker, at) != key && sums[SIDE_BASE] != sums[SIDE_NEW];
	}
	return differ || sums[SIDE_BASE] != sums[SIDE_NEW];
}

static bool judge_pair(const struct value_judge *judge, struct worker *worker, struct pair *pair,
		       struct job *job)
{
	const struct counter_record *record = pair_record(judge->pairing, pair, SIDE_NEW);
	struct counter_extras new = counter_extras_of(judge->sets[SIDE_NEW], record);
	struct counter_extras base = counter_extras_of(
		judge->sets[SIDE_BASE], pair_record(judge->pairing, pair, SIDE_BASE));
	/* LLVM leaves out a function that never ran, or whose numbers of sites differ. */
	bool scores = !pair->loose && (record->max || record->pseudo) &&
		      !memcmp(base.site_count, new.site_count, sizeof base.site_count);

	for (struct site_id id = { 0 }; id.kind < VALUE_KINDS; id.kind++)
		for (id.index = 0;
		     id.index < MAX(base.site_count[id.kind], new.site_count[id.kind]);
		     id.index++) {
			if (!gather(judge, worker, pair, SIDE_BASE, id, job) ||
			    !gather(judge, worker, pair, SIDE_NEW, id, job))
				return false;
			if (compare_site(judge, worker, id.kind, scores))
				pair->status = PAIR_CHANGED;
		}
	return true;
}

static bool judge_part(const struct task *task)
{
	struct value_judge *judge = task->context;
	struct pair_list *list = &judge->pairing->pairs;
	size_t end = MIN((task->part + 1) * PAIRS_PER_PART, list->len);
	struct worker worker = judge->workers[task->worker];
	bool ok = true;

	for (size_t i = task->part * PAIRS_PER_PART; ok && i < end; i++)
		if (pair_has_both(&list->at[i]) && list->at[i].status != PAIR_STALE)
			ok = judge_pair(judge, &worker, &list->at[i], task->job);
	judge->workers[task->worker] = worker;
	return ok;
}

bool judge_value_sites(struct pairing *pairing, const struct matching *matching, struct job *job)
{
	static const char activity[] = "Comparing value sites";
	struct value_judge judge = {
		pairing,
		matching,
		{ pairing->sets[SIDE_BASE]->counters, pairing->sets[SIDE_NEW]->counters },
	};

	if (!judge.sets[SIDE_BASE]->values.len && !judge.sets[SIDE_NEW]->values.len)
		return true;

	bool ok = parallel_run(SIDES, sum_values, &judge, activity, job) &&
		  parallel_run(howmany(pairing->pairs.len, PAIRS_PER_PART), judge_part, &judge,
			       activity, job);

	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++) {
		const uint64_t *wholes = judge.wholes[kind];
		struct overlap sum = { 0 };

		for (size_t i = 0; i < MOST_WORKERS; i++)
			overlap_merge(&sum, &judge.workers[i].overlaps[kind]);
		pairing->value_overlaps[kind] =
			(struct value_overlap){ wholes[SIDE_BASE] || wholes[SIDE_NEW],
						overlap_share(&sum, wholes) };
	}
	for (size_t i = 0; i < MOST_WORKERS; i++)
		for (size_t side = 0; side < SIDES; side++)
			vec_free(&judge.workers[i].values[side]);
	return ok;
}
