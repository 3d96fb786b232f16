/* Adds up a frame tree's weights. */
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
		/* The node's children come after it in the array, so they are already added up. */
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

uint64_t tree_weight_through(const struct tree *tree, const uint64_t *names)
{
	uint64_t weight = 0;

	for (uint32_t i = 0; i < tree_size(tree);) {
		const struct node *node = &tree->nodes.at[i++];

		if (node_is_among(node, names)) {
			weight = saturating_add(weight, node->total);
			i = node->end;
		}
	}
	return weight;
}

uint32_t tree_heaviest_child(const struct tree *tree, uint32_t parent)
{
	uint32_t heaviest = NONE;
	uint64_t most = 0;

	for (uint32_t child = tree_first(parent); child < tree_end(tree, parent);
	     child = tree->nodes.at[child].end) {
		if (tree->nodes.at[child].total > most) {
			most = tree->nodes.at[child].total;
			heaviest = child;
		}
	}
	return heaviest;
}
