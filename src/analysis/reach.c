/* Adds up the functions of a tree of scopes. */
#include "src/analysis/reach.h"

enum {
	PREFETCH_DISTANCE = 16,
};

static void tally_add(struct tally *sum, struct tally part)
{
	sum->ran += part.ran;
	sum->all += part.all;
}

static bool node_ran(const struct node *node)
{
	return node->total || (node->flags & NODE_PSEUDO);
}

/* A node that merges several records has no counters or lines to count. */
static struct reach reach_of_function(const struct node *node, const struct data_set *set)
{
	struct reach reach = { { node_ran(node), 1 } };

	if (node->origin == NONE)
		return reach;

	const struct counter_record *record = data_set_record(set, node->origin);
	const struct mapped_function *mapped = inventory_mapped(set->inventory, node->origin);

	reach.functions.ran = record_ran(record);
	if (node->origin < data_set_functions(set)) /* A namesake has none of its own. */
		reach.counters =
			(struct tally){ record_counters_ran(record), record_counters(record) };
	if (mapped)
		reach.lines = (struct tally){ mapped->lines.ran, mapped->lines.all };
	return reach;
}

/* What the instances of one definition have added so far, as the tree is walked in order. */
struct definition {
	uint32_t after_last, after_last_run; /* 1 + the node of an instance, or 0 */
	struct tally lines;                  /* the most that an instance has */
};

/* A placeholder has no node, but its lines count. */
static uint64_t most_lines(const struct coverage *coverage, const struct mapped_function *instance)
{
	uint64_t most = 0;

	for (uint32_t id = instance->first_instance; id != NONE;
	     id = coverage->functions.at[id].next_instance)
		most = MAX(most, coverage->functions.at[id].lines.all);
	return most;
}

/* Returns what an instance adds to a scope, beyond the instances before it in that scope. The lines
 * that ran are right only in a tree of files, where all the instances are siblings. */
static struct reach added_by_instance(struct reach own, const struct definition *definition,
				      uint32_t scope)
{
	bool is_first = definition->after_last <= tree_first(scope);

	own.functions.all = is_first;
	own.functions.ran &= definition->after_last_run <= tree_first(scope);
	own.lines.all = is_first ? definition->lines.all : 0;
	own.lines.ran = saturating_subtract(own.lines.ran, definition->lines.ran);
	return own;
}

/* Adds a function to each scope around it. `definition` is NULL without a coverage mapping. */
static void add_to_scopes(struct reach *reach, const struct tree *tree, uint32_t function,
			  const struct definition *definition)
{
	for (uint32_t scope = function; scope != NONE;) {
		scope = tree->nodes.at[scope].parent;

		struct reach *around = &reach[MIN(scope, tree_size(tree))];
		struct reach added = definition
					     ? added_by_instance(reach[function], definition, scope)
					     : reach[function];

		tally_add(&around->functions, added.functions);
		tally_add(&around->counters, added.counters);
		tally_add(&around->lines, added.lines);
	}
}

static void add_function(struct reach *reach, const struct tree *tree, uint32_t node,
			 const struct data_set *set, struct definition *definitions)
{
	const struct mapped_function *instance =
		inventory_mapped(set->inventory, tree->nodes.at[node].origin);
	struct definition *definition = instance ? &definitions[instance->first_instance] : NULL;

	reach[node] = reach_of_function(&tree->nodes.at[node], set);
	if (definition && !definition->after_last)
		definition->lines.all = most_lines(set->inventory->coverage, instance);
	add_to_scopes(reach, tree, node, definition);
	if (!definition)
		return;
	definition->after_last = node + 1;
	if (reach[node].functions.ran)
		definition->after_last_run = node + 1;
	definition->lines.ran = MAX(definition->lines.ran, reach[node].lines.ran);
}

/* The tree's order is not the file's, so each record and its counters would miss the cache. */
static void prefetch_records(const struct tree *tree, const struct data_set *set, uint32_t node)
{
	if (tree_size(tree) - node <= 2 * PREFETCH_DISTANCE)
		return;

	uint32_t next = tree->nodes.at[node + PREFETCH_DISTANCE].origin;
	uint32_t later = tree->nodes.at[node + 2 * PREFETCH_DISTANCE].origin;

	if (later != NONE) {
		__builtin_prefetch(data_set_record(set, later));
		__builtin_prefetch(&data_set_record(set, later)->pseudo);
	}

	const struct counter_record *record = next == NONE ? NULL : data_set_record(set, next);

	if (record && record->sum) {
		__builtin_prefetch(record->counts);
		__builtin_prefetch((const char *)record->counts +
				   (record->count - 1) * sizeof(uint64_t));
	}
}

struct reach *tree_reach(const struct tree *tree, const struct data_set *set, struct job *job)
{
	const struct coverage *coverage = set->inventory->coverage;
	struct reach *reach = array_new(tree->nodes.len + 1, sizeof *reach);
	struct definition *definitions =
		array_new(coverage ? coverage->functions.len : 0, sizeof *definitions);
	bool ok = (reach && definitions) || job_no_memory(job);

	for (uint32_t i = 0; ok && i < tree_size(tree); i++) {
		prefetch_records(tree, set, i);
		if (node_is_function(&tree->nodes.at[i]))
			add_function(reach, tree, i, set, definitions);
		ok = job_tick(job, "Adding up", i, tree_size(tree));
	}
	free(definitions);
	if (ok)
		return reach;
	free(reach);
	return NULL;
}

struct function_tally *tree_function_tallies(const struct tree *tree, struct job *job)
{
	struct function_tally *tallies = array_new(tree_size(tree), sizeof *tallies);

	if (!tallies)
		job_no_memory(job);
	for (uint32_t i = tree_size(tree); tallies && i-- > 0;) {
		const struct node *node = &tree->nodes.at[i];

		if (node_is_function(node))
			tallies[i] = (struct function_tally){ node_ran(node), 1 };
		if (node->parent != NONE) {
			tallies[node->parent].ran += tallies[i].ran;
			tallies[node->parent].all += tallies[i].all;
		}
	}
	return tallies;
}

bool has_several_instances(const struct data_set *set)
{
	const struct coverage *coverage = set->inventory->coverage;

	for (size_t i = 0; coverage && i < coverage->functions.len; i++)
		if (coverage->functions.at[i].next_instance != NONE)
			return true;
	return false;
}

bool is_probably_sparse(const struct data_set *set)
{
	if (!(set->traits & TRAIT_COUNTERS) || set->inventory->known)
		return false;
	for (size_t i = 0; i < set->counters->records.len; i++)
		if (!record_ran(&set->counters->records.at[i]))
			return false;
	return set->counters->records.len > 0;
}
