#include "src/analysis/function/gather.h"

static bool add_edge(const struct gather *gather, struct relation *row, const struct edge *edge)
{
	if (!row)
		return false;
	if (edge->flags & RELATION_HAS_WEIGHT)
		relation_weigh(row, edge->weight, edge->from, edge->until);
	if (edge->flags & RELATION_HAS_COUNT)
		relation_count(row, edge->count);
	row->flags |= edge->flags;
	if (edge->frame != NONE &&
	    (!row->copies++ ||
	     gather->set->frames.at[edge->frame].total > gather->set->frames.at[row->frame].total))
		row->frame = edge->frame;
	return true;
}

bool gather_caller(struct gather *gather, const struct edge *edge)
{
	struct relation_key key = { edge->caller, edge->site, edge->call };

	return add_edge(gather, relations_row(&gather->usage->callers, key, gather->job), edge);
}

bool gather_callee(struct gather *gather, const struct edge *edge)
{
	struct relation_key key = { edge->callee, edge->site, edge->call };
	struct relation_key line = { NONE, { edge->site.offset } };

	return add_edge(gather, relations_row(&gather->usage->callees, key, gather->job), edge) &&
	       add_edge(gather, relations_row(&gather->usage->below, line, gather->job), edge);
}

/* Without contexts a host is one record, so its copies come in a row. */
bool gather_host(struct gather *gather, const struct edge *edge)
{
	struct relations *hosts = &gather->usage->hosts;
	struct relation_key key = { edge->caller };

	return add_edge(gather,
			gather->set->callers.len ? relations_row(hosts, key, gather->job)
						 : relations_next_row(hosts, key, gather->job),
			edge);
}

void gather_total(struct gather *gather, uint64_t weight, uint32_t from, uint32_t until)
{
	if (from < gather->weighed_until)
		return;
	gather->usage->total = saturating_add(gather->usage->total, weight);
	gather->weighed_until = until;
}

bool usage_find(struct usage *usage, struct study *study, name_id name, uint32_t copy,
		struct job *job)
{
	const struct pgo_profile *profile = study_profile(study);
	bool heap = study_query(study)->data == DATA_HEAP;
	struct gather gather = { usage, name, copy, .job = job };

	if (!heap) {
		gather.set = &profile->samples;
		gather.name_index = data_set_index(study_data_set(study, DATA_SAMPLES), job);
	}
	if (heap ? !gather_heap(&gather, &profile->heap, study_query(study))
		 : !gather.name_index || !gather_samples(&gather))
		return false;
	if (copy == NONE)
		usage->chosen_total = usage->total;
	return relations_finish(&usage->callers, heap ? BY_WEIGHT : BY_COUNT, job) &&
	       relations_finish(&usage->hosts, BY_WEIGHT, job) &&
	       relations_finish(&usage->callees, BY_WEIGHT, job) &&
	       relations_finish(&usage->lines, BY_SITE, job) &&
	       relations_finish(&usage->targets, BY_SITE, job) &&
	       relations_finish(&usage->below, BY_SITE, job);
}

void usage_free(struct usage *usage)
{
	relations_free(&usage->callers);
	relations_free(&usage->hosts);
	relations_free(&usage->callees);
	relations_free(&usage->lines);
	relations_free(&usage->targets);
	relations_free(&usage->below);
	relations_free(&usage->path);
	*usage = (struct usage){ 0 };
}
