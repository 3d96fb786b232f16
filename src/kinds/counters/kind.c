/* The table of operations for counter profiles, with their traits and their ranking. */
#include "src/base/parallel.h"
#include "src/kinds/counters/counters.h"

enum {
	RECORDS_PER_PART = 1 << 16, /* Their rows fill one huge page. */
};

unsigned counters_traits(const struct data_set *data)
{
	unsigned flags = data->profile->counter_flags;
	bool entry_counts = !(flags & COUNTERS_COVERAGE) &&
			    (!(flags & COUNTERS_IR) || (flags & COUNTERS_ENTRY_FIRST));
	bool calls = !(flags & COUNTERS_COVERAGE) && !counters_code_obstacle(data);

	return TRAIT_COUNTERS | TRAIT_COUNTS | (calls ? TRAIT_CALLS : 0) |
	       (counters_are_mapped(data) ? TRAIT_MAPPED : 0) |
	       (entry_counts ? TRAIT_ENTRY_COUNTS : 0) |
	       (data->id == DATA_CS_COUNTS ? TRAIT_AFTER_INLINING : 0);
}

struct counter_ranker {
	const struct data_set *data;
	struct ranked *rows;
	uint64_t wholes[MOST_WORKERS];
};

static bool rank_records(const struct task *task)
{
	struct counter_ranker *ranker = task->context;
	size_t first = task->part * RECORDS_PER_PART;
	size_t end = MIN(first + RECORDS_PER_PART, data_set_functions(ranker->data));
	uint64_t whole = ranker->wholes[task->worker];

	for (size_t i = first; i < end; i++) {
		const struct counter_record *record = data_set_record(ranker->data, (uint32_t)i);

		ranker->rows[i] = (struct ranked){ record->sum, record->sum, record->max,
						   record->name, (uint32_t)i };
		whole = saturating_add(whole, record->sum);
	}
	ranker->wholes[task->worker] = whole;
	return true;
}

bool counters_rank(const struct data_set *data, const struct stack_trees *trees,
		   struct ranking *ranking, struct job *job)
{
	size_t count = data_set_functions(data);

	if (!vec_reserve(&ranking->rows, count))
		return job_no_memory(job);

	struct counter_ranker ranker = { data, ranking->rows.at };

	if (!parallel_run(howmany(count, RECORDS_PER_PART), rank_records, &ranker, "Ranking", job))
		return false;
	ranking->rows.len = count;
	for (size_t i = 0; i < MOST_WORKERS; i++)
		ranking->whole = saturating_add(ranking->whole, ranker.wholes[i]);
	return true;
}

static uint64_t visit_names(const struct data_set *data, size_t record, name_visitor *visit,
			    void *context)
{
	visit(context, data->counters->records.at[record].name, false);
	return data->counters->records.at[record].sum;
}

static void mark_symbols(const struct data_set *data, uint64_t *names)
{
	for (size_t i = 0; i < data->counters->records.len; i++)
		bitset_add(names, data->counters->records.at[i].name);
}

bool counters_visit_lookups(const struct data_set *data, lookup_visitor *visit, void *context,
			    struct job *job)
{
	const struct counter_set *set = data->counters;

	for (uint32_t i = 0; i < set->records.len; i++) {
		const struct counter_record *record = &set->records.at[i];
		struct lookup_part part = { record->name, record->sum, record->hash, i, i + 1 };

		if (!visit(context, &part) || !job_tick(job, "Checking", i, set->records.len))
			return false;
	}
	return true;
}

const struct kind counters_kind = {
	.weight_name = "counts",
	.traits = counters_traits,
	.take_inventory = counters_take_inventory,
	.build_tree = counters_build_tree,
	.find_calls = counters_find_calls,
	.rank = counters_rank,
	.visit_names = visit_names,
	.describe_function = counters_describe_function,
	.why_no_lines = counters_why_no_lines,
	.why_no_calls = counters_code_obstacle,
	.count_lines = counters_count_lines,
	.mark_symbols = mark_symbols,
	.index_names = counters_index_names,
	.find_uses = counters_find_uses,
	.list_facts = counters_list_facts,
	.visit_lookups = counters_visit_lookups,
};
