#include "src/trees/tree.h"

void tree_free(struct tree *tree)
{
	vec_free(&tree->nodes);
	names_free(&tree->scopes);
	*tree = (struct tree){ 0 };
}

bool tree_add_up(struct tree *tree, struct job *job)
{
	struct node *nodes = tree->nodes.at;
	uint32_t count = tree_size(tree);

	for (uint32_t i = count; i-- > 0;) {
		struct node *node = &nodes[i];

		if (!job_tick(job, "Adding up", count - i, count))
			return false;
		/* Its children lie behind it, so they are finished. */
		node->total = node->self;
		for (node->end = i + 1; node->end < count && nodes[node->end].parent == i;
		     node->end = nodes[node->end].end)
			node->total = saturating_add(node->total, nodes[node->end].total);
	}
	return true;
}

uint64_t tree_weight(const struct tree *tree)
{
	uint64_t weight = 0;

	for (uint32_t root = 0; root < tree_size(tree); root = tree->nodes.at[root].end)
		weight = saturating_add(weight, tree->nodes.at[root].total);
	return weight;
}
