/* Fills the call graph of a counter profile, which without a binary has only indirect calls. */
#include "src/kinds/counters/counters.h"

static bool add_indirect_calls(struct call_graph *graph, const struct counter_set *set,
			       uint32_t record, struct job *job)
{
	struct counter_extras extras = counter_extras_of(set, &set->records.at[record]);

	for (uint32_t i = 0; i < extras.site_count[VALUE_CALL_TARGET]; i++) {
		struct value_site site = set->sites.at[extras.first_site[VALUE_CALL_TARGET] + i];

		for (uint32_t v = site.first; v < site.first + site.count; v++) {
			struct graph_call call = { .count = set->values.at[v].count,
						   .from = record,
						   .callee = (name_id)set->values.at[v].value,
						   .to = NONE,
						   .site = { i },
						   .how = CALL_INDIRECT,
						   .flags = CALL_HAS_COUNT | CALL_EXACT };

			if (!call_graph_add(graph, call, job))
				return false;
		}
	}
	return true;
}

bool counters_find_calls(struct data_set *data, struct call_graph *graph, struct job *job)
{
	const struct counter_set *set = data->counters;
	struct tree *frames = &graph->own_frames;
	const struct code_counts *code = NULL;

	if ((data->traits & TRAIT_CALLS) && !counters_try_code(data, &code, job))
		return false;
	if (code)
		return counters_find_code_calls(data, code, graph, job);
	if (!vec_resize(&frames->nodes, set->records.len))
		return job_no_memory(job);
	for (uint32_t i = 0; i < set->records.len; i++) {
		const struct counter_record *record = &set->records.at[i];

		frames->nodes.at[i] = (struct node){ .total = record->sum,
						     .self = record->sum,
						     .name = record->name,
						     .parent = NONE,
						     .end = i + 1,
						     .origin = i,
						     .flags = record->pseudo ? NODE_PSEUDO : 0 };
		if (!add_indirect_calls(graph, set, i, job) ||
		    !job_tick(job, FINDING_CALLS, i, set->records.len))
			return false;
	}
	return true;
}
