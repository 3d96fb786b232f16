/* Reads inclusive weights off the call tree, and callers and callees off the call graph. */
#include "src/analysis/call_weights.h"

#include "src/base/wide.h"

/* The site in the key of calls that the tree merged from several sites. */
static const struct location any_site = { NONE, NONE };

static bool total_functions(uint64_t *totals, const struct ranking *ranking,
			    const struct tree *tree, size_t name_count, struct job *job)
{
	struct ranking by_calls = { 0 };
	uint64_t *by_name = array_new(name_count, sizeof *by_name);
	bool ok = (by_name || job_no_memory(job)) && rank_tree(&by_calls, tree, name_count, job);

	for (size_t i = 0; ok && i < by_calls.rows.len; i++)
		by_name[by_calls.rows.at[i].name] = by_calls.rows.at[i].total;
	for (size_t i = 0; ok && i < ranking->rows.len; i++)
		totals[i] = by_name[ranking->rows.at[i].name];
	ranking_free(&by_calls);
	free(by_name);
	return ok;
}

/* The groups come out in the same order whichever tree weighs them. */
static bool total_groups(uint64_t *totals, const struct ranking *functions, const struct tree *tree,
			 struct catalog *catalog, struct job *job)
{
	struct ranking groups = { 0 };
	bool ok = rank_groups(&groups, functions, tree, catalog, job);

	for (size_t i = 0; ok && i < groups.rows.len; i++)
		totals[i] = groups.rows.at[i].total;
	ranking_free(&groups);
	return ok;
}

uint64_t *inclusive_totals(struct study *study, bool grouped, struct job *job)
{
	const struct ranking *functions = study_ranking(study, false, job);
	const struct ranking *ranking = functions ? study_ranking(study, grouped, job) : NULL;
	const struct tree *tree = ranking ? study_folded_tree(study, TREE_BY_CALLS, job) : NULL;
	uint64_t *totals = tree ? array_new(ranking->rows.len, sizeof *totals) : NULL;

	if (!totals ||
	    !(grouped ? total_groups(totals, functions, tree, study_catalog(study), job)
		      : total_functions(totals, ranking, tree,
					names_count(&study_profile(study)->names), job))) {
		job_no_memory(job);
		free(totals);
		return NULL;
	}
	/* The call tree may have folded a function that the ranking keeps for want of a caller. */
	for (size_t i = 0; i < ranking->rows.len; i++)
		totals[i] = MAX(totals[i], ranking->rows.at[i].total);
	return totals;
}

/* Several rows may have one name. Each keeps its own weight, and the first takes what is gained. */
bool ranking_follow_fold(struct ranking *ranking, const struct tree *folded,
			 const struct data_set *set, struct job *job)
{
	size_t name_count = names_count(&set->profile->names);
	uint64_t *left = array_new(name_count, sizeof *left), *present = bitset_new(name_count);
	struct ranked *rows = ranking->rows.at;
	size_t kept = 0;
	bool ok = (left && present) || job_no_memory(job);

	for (uint32_t i = 0; ok && i < tree_size(folded); i++) {
		const struct node *node = &folded->nodes.at[i];

		left[node->name] = saturating_add(left[node->name], node->self);
		bitset_add(present, node->name);
	}
	for (size_t i = 0; ok && i < ranking->rows.len; i++) {
		rows[i].self = MIN(rows[i].self, left[rows[i].name]);
		left[rows[i].name] -= rows[i].self;
		if (bitset_has(present, rows[i].name) || data_set_omits(set, rows[i].record))
			rows[kept++] = rows[i];
	}
	for (size_t i = 0; i < kept; i++) {
		rows[i].total = rows[i].self += left[rows[i].name];
		left[rows[i].name] = 0;
	}
	ranking->rows.len = kept;
	free(left);
	free(present);
	return ok;
}

static struct edge edge_of(const struct tree *frames, const struct graph_call *call)
{
	bool inlined = call->how == CALL_INLINED, counted = call->flags & CALL_HAS_COUNT;

	return (struct edge){
		.caller = call->from == NONE ? NONE : frames->nodes.at[call->from].name,
		.callee = call->flags & CALL_FOREIGN ? NONE : call->callee,
		.site = call->flags & CALL_HAS_SITE ? call->site : (struct location){ 0 },
		.call = !inlined,
		.flags = (inlined ? RELATION_INLINED : RELATION_CALLED) |
			 (counted ? RELATION_HAS_COUNT : 0) |
			 (counted && !(call->flags & CALL_EXACT) ? RELATION_ESTIMATED : 0) |
			 (call->flags & CALL_HAS_SITE ? 0 : RELATION_NO_SITE),
		.count = call->count,
		.copy = NONE,
	};
}

static void add_call_totals(struct function_details *details, const struct call_graph *graph)
{
	const struct tree *frames = graph->frames;
	struct call_total sum = { 0, CALL_HAS_COUNT | CALL_EXACT };

	for (uint32_t i = 0; graph->totals && i < tree_size(frames); i = frames->nodes.at[i].end) {
		uint32_t record = frames->nodes.at[i].origin;

		if (frames->nodes.at[i].name != details->name ||
		    (details->copy != NONE && details->copy != record))
			continue;
		sum.count = saturating_add(sum.count, graph->totals[record].count);
		sum.flags &= graph->totals[record].flags;
		details->calls = sum;
	}
}

bool details_add_calls(struct function_details *details, struct study *study, struct job *job)
{
	struct relations *tables = details->tables;

	if ((study_traits(study) & (TRAIT_CALLS | TRAIT_STACKS)) != TRAIT_CALLS ||
	    tables[DETAIL_CALLERS].rows.len || tables[DETAIL_CALLEES].rows.len)
		return true;

	const struct call_graph *graph = study_call_graph(study, job);

	if (graph)
		add_call_totals(details, graph);
	for (size_t i = 0; graph && i < graph->calls.len; i++) {
		struct edge edge = edge_of(graph->frames, &graph->calls.at[i]);
		/* Indirect callers have a table of their own. */
		bool indirect = graph->calls.at[i].how == CALL_INDIRECT;

		if ((edge.callee == details->name && !indirect &&
		     !details_add_caller(details, edge, job)) ||
		    (edge.caller == details->name && edge.callee != NONE &&
		     !details_add_callee(details, edge, job)) ||
		    !job_tick(job, GATHERING, i, graph->calls.len))
			return false;
	}
	return graph && relations_finish(&tables[DETAIL_CALLERS], BY_COUNT, job) &&
	       relations_finish(&tables[DETAIL_CALLEES], BY_COUNT, job) &&
	       relations_finish(&tables[DETAIL_LINE_WEIGHTS], BY_SITE, job);
}

/* Adds a node's total to the row for the call that leads to it. */
static bool weigh_call(struct relations *calls, name_id other, const struct tree *tree,
		       uint32_t index, struct job *job)
{
	const struct node *node = &tree->nodes.at[index];
	struct relation_key key = { other, node->flags & NODE_HAS_SITE ? node->site : any_site,
				    !(node->flags & NODE_INLINED) };
	struct relation *row = relations_row(calls, key, job);

	if (row)
		relation_weigh(row, node->total, index, node->end);
	return row != NULL;
}

/* Moves a part of the weight of one of `calls` to a row: all of it, or a share by their counts. */
static bool take_weight(struct relation *row, struct relations *calls, struct relation_key key,
			struct job *job)
{
	struct relation *call = relations_row(calls, key, job);

	if (!call)
		return false;

	uint64_t weight = call->count > row->count
				  ? multiply_divide(call->weight, row->count, call->count)
				  : call->weight;

	row->inclusive = saturating_add(row->inclusive, weight);
	call->weight -= weight;
	call->count = saturating_subtract(call->count, row->count);
	return true;
}

static bool weigh_rows(struct relations *table, struct relations *calls, struct job *job)
{
	for (size_t i = 0; i < table->rows.len; i++) {
		const struct relation *row = &table->rows.at[i];
		struct relation_key key = { row->key.name, any_site,
					    !(row->flags & RELATION_INLINED) };
		struct relation *merged = relations_row(calls, key, job);

		if (!merged)
			return false;
		relation_count(merged, row->count);
	}
	for (size_t i = 0; i < table->rows.len; i++) {
		struct relation *row = &table->rows.at[i];
		struct relation_key key = { row->key.name, row->key.site,
					    !(row->flags & RELATION_INLINED) };

		if (!take_weight(row, calls, key, job) ||
		    !take_weight(row, calls, (struct relation_key){ key.name, any_site, key.call },
				 job) ||
		    !job_tick(job, GATHERING, i, table->rows.len))
			return false;
	}
	return true;
}

/* A value site has an index in place of a location, so its row takes what is left by name alone. */
static bool weigh_indirect_callers(struct relations *table, struct relations *calls,
				   struct job *job)
{
	struct relations left = { 0 };
	bool ok = true;

	for (size_t i = 0; ok && table->rows.len && i < calls->rows.len; i++) {
		const struct relation *call = &calls->rows.at[i];
		struct relation *row = relations_row(
			&left, (struct relation_key){ call->key.name, any_site, call->key.call },
			job);

		ok = row != NULL;
		if (ok)
			row->weight = saturating_add(row->weight, call->weight);
	}
	ok = ok && weigh_rows(table, &left, job);
	relations_free(&left);
	return ok;
}

bool details_weigh_calls(struct function_details *details, struct study *study, struct job *job)
{
	if (!has_inclusive_weights(study_traits(study)))
		return true;

	const struct call_tree *calls = study_call_tree(study, job);
	const struct tree *tree = calls ? &calls->tree : NULL;
	struct relations callers = { 0 }, callees = { 0 };
	struct relation all = { 0 };
	bool ok = tree;

	for (uint32_t i = 0; ok && i < tree_size(tree); i++) {
		const struct node *node = &tree->nodes.at[i];

		ok = job_tick(job, GATHERING, i, tree_size(tree));
		if (!ok || node->name != details->name)
			continue;
		relation_weigh(&all, node->total, i, node->end);
		ok = weigh_call(&callers,
				node->parent == NONE ? NONE : tree->nodes.at[node->parent].name,
				tree, i, job);
		if (details->copy != NONE && node->origin != details->copy)
			continue;
		for (uint32_t at = i + 1; ok && at < node->end; at = tree->nodes.at[at].end)
			ok = weigh_call(&callees, tree->nodes.at[at].name, tree, at, job);
	}
	details->inclusive = all.weight;
	details->has_inclusive = all.flags & RELATION_HAS_WEIGHT;
	ok = ok && weigh_rows(&details->tables[DETAIL_CALLERS], &callers, job) &&
	     weigh_indirect_callers(&details->tables[DETAIL_INDIRECT_CALLERS], &callers, job) &&
	     weigh_rows(&details->tables[DETAIL_CALLEES], &callees, job);
	relations_free(&callers);
	relations_free(&callees);
	return ok;
}
