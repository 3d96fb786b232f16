/* Adds up the functions of a tree of scopes, from the leaves to the roots. */
#include "src/analysis/reach.h"

static void tally_add(struct tally *sum, struct tally part)
{
	sum->ran += part.ran;
	sum->all += part.all;
}

/* A node that merges several records has no counters to count. */
static struct reach reach_of_function(const struct node *node, const struct data_set *set)
{
	struct reach reach = { { node->total || (node->flags & NODE_PSEUDO), 1 } };

	if (node->origin != NONE) {
		const struct counter_record *record = data_set_record(set, node->origin);

		reach.counters =
			(struct tally){ record_counters_ran(record), record_counters(record) };
	}
	return reach;
}

struct reach *tree_reach(const struct tree *tree, const struct data_set *set, struct job *job)
{
	struct reach *reach = array_new(tree->nodes.len + 1, sizeof *reach);

	if (!reach) {
		job_no_memory(job);
		return NULL;
	}
	for (uint32_t i = tree_size(tree); i-- > 0;) {
		const struct node *node = &tree->nodes.at[i];
		struct reach *around = &reach[MIN(node->parent, tree_size(tree))];

		if (!job_tick(job, "Adding up", tree_size(tree) - i, tree_size(tree))) {
			free(reach);
			return NULL;
		}
		if (node_is_function(node))
			reach[i] = reach_of_function(node, set);
		tally_add(&around->functions, reach[i].functions);
		tally_add(&around->counters, reach[i].counters);
	}
	return reach;
}

bool is_probably_sparse(const struct data_set *set)
{
	if (!(set->traits & TRAIT_COUNTERS) || set->omitted->known)
		return false;
	for (size_t i = 0; i < set->counters->records.len; i++)
		if (!record_ran(&set->counters->records.at[i]))
			return false;
	return set->counters->records.len > 0;
}
