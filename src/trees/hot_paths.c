/* Finds the heaviest paths beneath a run of siblings, and the heaviest branches that leave them. */
#include "src/trees/hot_paths.h"

#include "src/base/number.h"

struct finder {
	const struct tree *tree;
	const struct siblings *siblings;
	/* The heaviest nodes that hang from a path and are on none yet, heaviest first. */
	uint32_t branches[MOST_HOT_PATHS];
	size_t branch_count;
};

static uint32_t heaviest_child(const struct siblings *siblings, uint32_t parent)
{
	struct children children = siblings_under(siblings, parent);

	return children.weighted ? siblings->nodes[children.first] : NONE;
}

uint32_t hot_path_end(const struct tree *tree, const struct siblings *siblings, uint32_t start)
{
	uint32_t end = start;

	for (uint32_t child; (child = heaviest_child(siblings, end)) != NONE &&
			     tree->nodes.at[child].total > tree->nodes.at[end].self;)
		end = child;
	return end;
}

static uint64_t total_of(const struct finder *finder, uint32_t node)
{
	return finder->tree->nodes.at[node].total;
}

/* Offers the child of `parent` that comes after `skipped` others, if there is one. */
static void offer_branch(struct finder *finder, uint32_t parent, uint32_t skipped)
{
	struct children children = siblings_under(finder->siblings, parent);

	if (skipped >= children.weighted)
		return;

	uint32_t node = finder->siblings->nodes[children.first + skipped];
	size_t at = finder->branch_count;

	finder->branch_count = MIN(at + 1, MOST_HOT_PATHS);
	for (; at && total_of(finder, finder->branches[at - 1]) < total_of(finder, node); at--)
		if (at < MOST_HOT_PATHS)
			finder->branches[at] = finder->branches[at - 1];
	if (at < MOST_HOT_PATHS)
		finder->branches[at] = node;
}

static uint32_t take_branch(struct finder *finder)
{
	uint32_t node = finder->branches[0];
	uint32_t parent = finder->tree->nodes.at[node].parent;
	uint32_t first = siblings_under(finder->siblings, parent).first;

	memmove(finder->branches, finder->branches + 1, --finder->branch_count * sizeof node);
	offer_branch(finder, parent, finder->siblings->places[node] - first + 1);
	return node;
}

/* A branch goes after the paths that lie beneath the same sibling. */
static size_t place_of_branch(const struct hot_paths *paths, const struct tree *tree, uint32_t node)
{
	size_t at = 0;

	while (!tree_holds(tree, paths->at[at].start, node))
		at++;
	do
		at++;
	while (at < paths->count && paths->at[at].is_branch);
	return at;
}

static void add_path(struct hot_paths *paths, struct finder *finder, uint32_t start, bool is_branch)
{
	const struct tree *tree = finder->tree;
	uint32_t end = hot_path_end(tree, finder->siblings, start);
	size_t at = is_branch ? place_of_branch(paths, tree, start) : paths->count;

	memmove(&paths->at[at + 1], &paths->at[at], (paths->count - at) * sizeof *paths->at);
	paths->at[at] = (struct hot_path){ start, end, (uint32_t)paths->count++, is_branch };
	paths->siblings += !is_branch;
	offer_branch(finder, end, 0);
	while (end != start) {
		end = tree->nodes.at[end].parent;
		offer_branch(finder, end, 1);
	}
}

void hot_paths_find(struct hot_paths *paths, const struct tree *tree,
		    const struct siblings *siblings, struct children run, size_t most)
{
	struct finder finder = { tree, siblings };

	paths->count = paths->siblings = 0;
	most = MIN(most, MOST_HOT_PATHS);
	while (paths->count < most && (paths->siblings < run.weighted || finder.branch_count)) {
		uint32_t sibling = paths->siblings < run.weighted
					   ? siblings->nodes[run.first + paths->siblings]
					   : NONE;
		bool branch_wins =
			sibling == NONE ||
			(finder.branch_count && paths->count - paths->siblings < most / 2 &&
			 total_of(&finder, finder.branches[0]) > total_of(&finder, sibling));

		add_path(paths, &finder, branch_wins ? take_branch(&finder) : sibling, branch_wins);
	}
}
