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

static bool arrange_brood(struct arranger *arranger, uint32_t parent)
{
	const struct tree *tree = arranger->tree;
	struct siblings *siblings = arranger->siblings;
	struct brood brood = { .first = arranger->placed };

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
		if (!job_tick(arranger->job, "Sorting", brood.count++, 0))
			return false;
	}
	if (brood.count > 1 && !sort_by_key(arranger->children.at, brood.count, arranger->job))
		return false;
	for (size_t i = 0; i < arranger->children.len; i++) {
		siblings->places[arranger->children.at[i].id] = arranger->placed;
		siblings->nodes[arranger->placed++] = arranger->children.at[i].id;
	}
	for (brood.weighted = brood.count; brood.weighted; brood.weighted--)
		if (tree->nodes.at[siblings->nodes[brood.first + brood.weighted - 1]].total)
			break;
	siblings->broods[tree_first(parent)] = brood;
	return true;
}

bool siblings_arrange(struct siblings *siblings, const struct tree *tree, const uint32_t *ranks,
		      const uint64_t *chosen, struct job *job)
{
	struct arranger arranger = { siblings, tree, ranks, chosen, .job = job };
	uint32_t count = tree_size(tree);

	siblings->nodes = array_new(count, sizeof *siblings->nodes);
	siblings->places = array_new(count, sizeof *siblings->places);
	siblings->broods = array_new((size_t)count + 1, sizeof *siblings->broods);
	if (!siblings->nodes || !siblings->places || !siblings->broods)
		return job_no_memory(job);

	bool ok = arrange_brood(&arranger, NONE);

	for (uint32_t i = 0; ok && i < count; i++)
		ok = (!is_chosen(&arranger, i) || arrange_brood(&arranger, i)) &&
		     job_tick(job, "Sorting", i, count);
	vec_free(&arranger.children);
	return ok;
}

void siblings_free(struct siblings *siblings)
{
	free(siblings->nodes);
	free(siblings->places);
	free(siblings->broods);
	*siblings = (struct siblings){ 0 };
}

static uint32_t last_descendant(const struct siblings *siblings, uint32_t node)
{
	for (struct brood brood = siblings_under(siblings, node); brood.count;
	     brood = siblings_under(siblings, node))
		node = siblings->nodes[brood.first + brood.count - 1];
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
	struct brood brood = siblings_under(siblings, node);

	if (!forward)
		return step_back(siblings, tree, top, node);
	if (brood.count)
		return siblings->nodes[brood.first];
	for (; node != top; node = tree->nodes.at[node].parent) {
		brood = siblings_under(siblings, tree->nodes.at[node].parent);
		if (siblings->places[node] + 1 < brood.first + brood.count)
			return siblings->nodes[siblings->places[node] + 1];
	}
	return top;
}
