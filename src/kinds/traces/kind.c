/* The table of operations for temporal traces, which take their weights from the counters. */
#include "src/kinds/counters/counters.h"

static unsigned traits(const struct data_set *data)
{
	return counters_traits(data) | TRAIT_CALL_ORDER;
}

static uint64_t visit_names(const struct data_set *data, size_t index, name_visitor *visit,
			    void *context)
{
	const struct trace_set *set = &data->profile->traces;
	const struct trace *trace = &set->traces.at[index];

	for (size_t i = trace->first; i < trace->first + trace->count; i++)
		if (set->entries.at[i] != NONE)
			visit(context, set->entries.at[i], false);
	return trace->weight;
}

static bool find_uses(struct data_set *data, name_id name, struct name_uses *uses, struct job *job)
{
	const struct trace_set *set = &data->profile->traces;
	struct name_use use = { USE_TRACE, data->id, name, NONE, .has_count = true };

	for (size_t i = 0; i < set->entries.len; i++)
		use.count += set->entries.at[i] == name;
	return !use.count || name_uses_add(uses, use, job);
}

static bool list_facts(const struct data_set *data, struct facts *facts, struct job *job)
{
	const struct fact list[] = {
		{ "traces", "Kept", data->profile->traces.traces.len },
		{ "stream_size", "Seen", data->profile->traces.stream_size },
	};

	facts->title = "Traces";
	facts_add(facts, list, COUNT_OF(list));
	return true;
}

const struct kind traces_kind = {
	.weight_name = "counts",
	.traits = traits,
	.build_tree = counters_build_tree,
	.find_calls = counters_find_calls,
	.rank = counters_rank,
	.visit_names = visit_names,
	.describe_function = counters_describe_function,
	.index_names = counters_index_names,
	.find_uses = find_uses,
	.list_facts = list_facts,
	.visit_lookups = counters_visit_lookups,
};
