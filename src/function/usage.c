#include "src/function/gather.h"

static bool add_edge(struct gather *gather, struct relations *table, struct relation_key key,
		     const struct edge *edge)
{
	struct relation *row = relations_row(table, key, gather->job);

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
	return add_edge(gather, &gather->usage->callers,
			(struct relation_key){ edge->caller, edge->site, edge->call }, edge);
}

bool gather_callee(struct gather *gather, const struct edge *edge)
{
	return add_edge(gather, &gather->usage->callees,
			(struct relation_key){ edge->callee, edge->site, edge->call }, edge) &&
	       add_edge(gather, &gather->usage->below,
			(struct relation_key){ NONE, { edge->site.offset } }, edge);
}

bool gather_host(struct gather *gather, const struct edge *edge)
{
	return add_edge(gather, &gather->usage->hosts, (struct relation_key){ edge->caller }, edge);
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
		gather.mentions = study_mentions(study, DATA_SAMPLES, job);
	}
	if (heap ? !gather_heap(&gather, &profile->heap, study_query(study))
		 : !gather.mentions || !gather_samples(&gather))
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
