/* Sorts the children of every node, and steps through a tree in that order. */
#include "src/trees/siblings.h"

#include "src/base/bitset.h"
#include "src/base/sort.h"

struct arranger {
	struct siblings *siblings;
	const struct tree *tree;
	const uint32_t *ranks;
	const uint64_t *chosen;
	VEC(struct sort_item) children;
	uint32_t placed;
	struct job *job;
};

static bool is_chosen(const struct arranger *arranger, uint32_t node)
{
	return !arranger->chosen || bitset_has(arranger->chosen, node);
}

static bool arrange_children(struct arranger *arranger, uint32_t parent)
{
	const struct tree *tree = arranger->tree;
	struct siblings *siblings = arranger->siblings;
	struct children children = { .first = arranger->placed };

	/* Most nodes of an inverted tree have one child, which needs no sorting. */
	if (parent != NONE && tree_end(tree, parent) > parent + 1 &&
	    tree_end(tree, parent + 1) == tree_end(tree, parent) &&
	    is_chosen(arranger, parent + 1)) {
		children.count = 1;
		children.weighted = tree->nodes.at[parent + 1].total != 0;
		siblings->places[parent + 1] = arranger->placed;
		siblings->nodes[arranger->placed++] = parent + 1;
		siblings->children[tree_first(parent)] = children;
		return true;
	}
	arranger->children.len = 0;
	for (uint32_t child = tree_first(parent); child < tree_end(tree, parent);
	     child = tree->nodes.at[child].end) {
		struct sort_item item = { ~tree->nodes.at[child].total, child };

		if (!is_chosen(arranger, child))
			continue;
		if (arranger->ranks)
			item.key = arranger->ranks[child];
		if (!vec_push(&arranger->children, item))
			return job_no_memory(arranger->job);
		if (!job_tick(arranger->job, "Sorting", children.count++, 0))
			return false;
	}
	if (children.count > 1 &&
	    !sort_by_key(arranger->children.at, children.count, arranger->job))
		return false;
	for (size_t i = 0; i < arranger->children.len; i++) {
		siblings->places[arranger->children.at[i].id] = arranger->placed;
		siblings->nodes[arranger->placed++] = arranger->children.at[i].id;
	}
	for (children.weighted = children.count; children.weighted; children.weighted--)
		if (tree->nodes.at[siblings->nodes[children.first + children.weighted - 1]].total)
			break;
	siblings->children[tree_first(parent)] = children;
	return true;
}

bool siblings_arrange(struct siblings *siblings, const struct tree *tree, const uint32_t *ranks,
		      const uint64_t *chosen, struct job *job)
{
	struct arranger arranger = { siblings, tree, ranks, chosen, .job = job };
	uint32_t count = tree_size(tree);

	siblings->nodes = array_new(count, sizeof *siblings->nodes);
	siblings->places = array_new(count, sizeof *siblings->places);
	siblings->children = array_new((size_t)count + 1, sizeof *siblings->children);
	if (!siblings->nodes || !siblings->places || !siblings->children)
		return job_no_memory(job);

	bool ok = arrange_children(&arranger, NONE);

	for (uint32_t i = 0; ok && i < count; i++)
		ok = (!is_chosen(&arranger, i) || arrange_children(&arranger, i)) &&
		     job_tick(job, "Sorting", i, count);
	vec_free(&arranger.children);
	return ok;
}

void siblings_free(struct siblings *siblings)
{
	free(siblings->nodes);
	free(siblings->places);
	free(siblings->children);
	*siblings = (struct siblings){ 0 };
}

static uint32_t last_descendant(const struct siblings *siblings, uint32_t node)
{
	for (struct children children = siblings_under(siblings, node); children.count;
	     children = siblings_under(siblings, node))
		node = siblings->nodes[children.first + children.count - 1];
	return node;
}

static uint32_t step_back(const struct siblings *siblings, const struct tree *tree, uint32_t top,
			  uint32_t node)
{
	if (node == top)
		return last_descendant(siblings, top);

	uint32_t parent = tree->nodes.at[node].parent;
	uint32_t place = siblings->places[node];

	if (place == siblings_under(siblings, parent).first)
		return parent;
	return last_descendant(siblings, siblings->nodes[place - 1]);
}

uint32_t siblings_step(const struct siblings *siblings, const struct tree *tree, uint32_t top,
		       uint32_t node, bool forward)
{
	struct children children = siblings_under(siblings, node);

	if (!forward)
		return step_back(siblings, tree, top, node);
	if (children.count)
		return siblings->nodes[children.first];
	for (; node != top; node = tree->nodes.at[node].parent) {
		children = siblings_under(siblings, tree->nodes.at[node].parent);
		if (siblings->places[node] + 1 < children.first + children.count)
			return siblings->nodes[siblings->places[node] + 1];
	}
	return top;
}
