/* Finds a node of a shown tree by its path, by its function, or as a match of the filter. */
#include "ui/views/trees/search.h"

static uint32_t first_within(uint32_t top)
{
	return top == NONE ? 0 : top;
}

uint32_t shown_tree_find_key(const struct shown_tree *shown, uint32_t top, uint64_t key)
{
	for (uint32_t i = first_within(top); key && i < tree_end(shown->tree, top); i++)
		if (shown->keys[i] == key)
			return i;
	return NONE;
}

uint32_t shown_tree_find_name(const struct shown_tree *shown, uint32_t top, struct name_ref name)
{
	const struct node *nodes = shown->tree->nodes.at;
	enum side_index side = shown_tree_first_side(shown);
	uint32_t best = NONE;

	while (side < SIDES && study_catalog(shown->sides[side].study) != name.catalog)
		side++;
	for (uint32_t i = first_within(top); side < SIDES && i < tree_end(shown->tree, top); i++) {
		const struct node *own = shown_tree_node_on(shown, i, side);

		if (!own || own->name != name.id || !node_is_function(own))
			continue;
		if (shown_tree_has(shown, SHOWN_INVERTED) && nodes[i].parent == NONE)
			return i;
		if (best == NONE || nodes[i].total > nodes[best].total)
			best = i;
	}
	return best;
}

uint32_t shown_tree_find(const struct shown_tree *shown, uint32_t top, struct bookmark bookmark)
{
	uint32_t node = shown_tree_find_key(shown, top, bookmark.key);

	return node == NONE ? shown_tree_find_name(shown, top, bookmark.name) : node;
}

uint32_t shown_tree_find_match(const struct shown_tree *shown, const struct siblings *siblings,
			       uint32_t top, uint32_t node, enum action direction, uint64_t least,
			       struct job *job)
{
	uint32_t at = node;
	size_t steps = 0;

	if (!shown_tree_filter(shown))
		return NONE;
	do {
		at = siblings_step(siblings, shown->tree, top, at, direction == ACTION_NEXT_MATCH);
		if (at != NONE && shown->tree->nodes.at[at].total >= least &&
		    shown_tree_matches(shown, at))
			return at;
	} while (at != node && job_tick(job, "Searching", steps++, tree_size(shown->tree)));
	return NONE;
}

struct bookmark shown_tree_bookmark(const struct shown_tree *shown, uint32_t node)
{
	if (node == NONE || !shown->keys)
		return (struct bookmark){ 0 };
	return (struct bookmark){ shown->keys[node], shown_tree_name(shown, node).name };
}
