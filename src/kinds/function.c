/* Adds up and sorts the details of a function, in the same way for every kind of data. */
#include "src/kinds/kind.h"

static bool add_edge(struct relations *table, struct relation_key key, const struct edge *edge,
		     struct job *job)
{
	struct relation *row = relations_row(table, key, job);

	if (!row)
		return false;
	if (edge->flags & RELATION_HAS_WEIGHT)
		relation_weigh(row, edge->weight, edge->from, edge->until);
	if (edge->flags & RELATION_HAS_COUNT)
		relation_count(row, edge->count);
	row->flags |= edge->flags;
	if (edge->copy != NONE)
		row->copy = row->copies++ ? NONE : edge->copy;
	return true;
}

bool details_add_caller(struct function_details *details, struct edge edge, struct job *job)
{
	struct relation_key key = { edge.caller, edge.site, edge.call };

	edge.copy = NONE; /* It is not a copy of the caller. */
	return add_edge(&details->tables[DETAIL_CALLERS], key, &edge, job);
}

bool details_add_callee(struct function_details *details, struct edge edge, struct job *job)
{
	struct relation_key key = { edge.callee, edge.site, edge.call };
	struct relation_key line = { NONE, { edge.site.offset } };

	return add_edge(&details->tables[DETAIL_CALLEES], key, &edge, job) &&
	       add_edge(&details->tables[DETAIL_LINE_WEIGHTS], line, &edge, job);
}

bool data_set_describe(struct data_set *set, name_id name, uint32_t copy,
		       struct function_details *details, struct job *job)
{
	/* Callers without counts are left in the order of their weights. */
	static const enum relation_order orders[DETAIL_TABLES] = {
		[DETAIL_LINES] = BY_SITE,     [DETAIL_LINE_TARGETS] = BY_SITE,
		[DETAIL_CALLEES] = BY_WEIGHT, [DETAIL_LINE_WEIGHTS] = BY_SITE,
		[DETAIL_CALLERS] = BY_COUNT,  [DETAIL_INDIRECT_CALLERS] = BY_COUNT,
		[DETAIL_HOSTS] = BY_WEIGHT,
	};

	*details = (struct function_details){ name, copy };

	bool ok = set->kind->describe_function(set, details, job);

	for (size_t i = 0; ok && i < DETAIL_TABLES; i++)
		ok = relations_finish(&details->tables[i], orders[i], job);
	return ok;
}

void details_free(struct function_details *details)
{
	for (size_t i = 0; i < DETAIL_TABLES; i++)
		relations_free(&details->tables[i]);
	vec_free(&details->records);
	vec_free(&details->counter_places);
	vec_free(&details->inlined_lines);
	function_coverage_free(&details->coverage);
	*details = (struct function_details){ 0 };
}
