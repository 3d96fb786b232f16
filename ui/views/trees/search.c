#include "ui/views/trees/search.h"

static uint32_t first_within(uint32_t top)
{
	return top == NONE ? 0 : top;
}

uint32_t scene_find_key(const struct scene *scene, uint32_t top, uint64_t key)
{
	for (uint32_t i = first_within(top); key && i < tree_end(scene->tree, top); i++)
		if (scene->keys[i] == key)
			return i;
	return NONE;
}

uint32_t scene_find_name(const struct scene *scene, uint32_t top, struct name_ref name)
{
	const struct node *nodes = scene->tree->nodes.at;
	enum side_index side = scene_first_side(scene);
	uint32_t best = NONE;

	while (side < SIDES && study_catalog(scene->sides[side].study) != name.catalog)
		side++;
	for (uint32_t i = first_within(top); side < SIDES && i < tree_end(scene->tree, top); i++) {
		const struct node *twin = scene_twin(scene, i, side);

		if (!twin || twin->name != name.id || !node_is_function(twin))
			continue;
		if ((scene->options & TREE_INVERTED) && nodes[i].parent == NONE)
			return i;
		if (best == NONE || nodes[i].total > nodes[best].total)
			best = i;
	}
	return best;
}

uint32_t scene_find(const struct scene *scene, uint32_t top, struct bookmark bookmark)
{
	uint32_t node = scene_find_key(scene, top, bookmark.key);

	return node == NONE ? scene_find_name(scene, top, bookmark.name) : node;
}

uint32_t scene_find_match(const struct scene *scene, const struct siblings *siblings, uint32_t top,
			  uint32_t node, enum action direction, uint64_t least, struct job *job)
{
	uint32_t at = node;
	size_t steps = 0;

	if (!scene->sides[SIDE_NEW].filter)
		return NONE;
	do {
		at = siblings_step(siblings, scene->tree, top, at, direction == ACTION_NEXT_MATCH);
		if (at != NONE && scene->tree->nodes.at[at].total >= least &&
		    scene_matches(scene, at))
			return at;
	} while (at != node && job_tick(job, "Searching", steps++, tree_size(scene->tree)));
	return NONE;
}

struct bookmark scene_bookmark(const struct scene *scene, uint32_t node)
{
	if (node == NONE || !scene->keys)
		return (struct bookmark){ 0 };
	return (struct bookmark){ scene->keys[node], scene_name(scene, node).name };
}
