/* Adds up the functions of a tree of scopes, from the leaves to the roots. */
#include "src/trees/reach.h"

struct reach *tree_reach(const struct tree *tree, struct job *job)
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
			reach[i] = (struct reach){ 1, node->total || (node->flags & NODE_PSEUDO) };
		around->functions += reach[i].functions;
		around->ran += reach[i].ran;
	}
	return reach;
}
