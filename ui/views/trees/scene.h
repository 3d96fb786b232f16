/* The tree that a tab shows: one profile's, or two aligned. */
#ifndef PGO_UI_TREES_SCENE_H
#define PGO_UI_TREES_SCENE_H

#include "src/trees/align.h"
#include "src/trees/grow.h"
#include "src/trees/siblings.h"
#include "ui/views/heap/heap.h"

/* All zeros is an empty one. With one profile, that is SIDE_NEW. */
struct scene {
	const struct tree *tree; /* the shape; NULL while it is empty */
	unsigned options;
	bool paired;
	uint32_t filter_hash; /* of the filter that narrows it; 0 if none does */
	struct alignment alignment;
	uint64_t *keys; /* by node, a hash of its path, by which it is found in a later tree */

	struct scene_side {
		struct study *study;
		const struct tree *tree;
		unsigned serial;
		const uint64_t *filter, *excluded; /* bitsets of names, or NULL */
		struct reach
			*reach; /* by node of scene_side_tree(); NULL unless it is of counters */
	} sides[SIDES];
	uint64_t cold[SIDES];
	uint8_t *statuses; /* by name of the new side: its enum pair_status; or NULL */
};

/* The `lacks` of both tabs. */
const char *scene_lacks(const struct session *session);

/* Bring it up to date with the settings, adding `options` to theirs. If its tree is no longer the
 * same, it sets *changed, and that even when it fails. */
bool scene_update(struct scene *scene, const struct session *session, unsigned options,
		  bool *changed, struct job *job);
void scene_free(struct scene *scene);

/* A node as one side has it, or NULL. */
const struct node *scene_twin(const struct scene *scene, uint32_t node, enum side_index side);
/* The new side if it has the node, else the base. */
enum side_index scene_side_of(const struct scene *scene, uint32_t node);
struct cell scene_name(const struct scene *scene, uint32_t node);
struct text scene_label(const struct scene *scene, uint32_t node);
struct link scene_link(const struct scene *scene, uint32_t node);
bool scene_matches(const struct scene *scene, uint32_t node);
/* How it came into its parent or, when comparing, how it changed; unknown if there is no news. */
struct cell scene_remark(const struct scene *scene, uint32_t node);

/* Of a node's total, for a column of UNIT_DELTA: in points of a percent or, if `counts` is set and
 * both sides have one unit, as a count. */
struct cell scene_change(const struct scene *scene, uint32_t node, bool counts,
			 struct buffer *text);

static inline enum side_index scene_first_side(const struct scene *scene)
{
	return scene->paired ? SIDE_BASE : SIDE_NEW;
}

static inline const struct node *scene_node(const struct scene *scene, uint32_t node)
{
	return scene_twin(scene, node, scene_side_of(scene, node));
}

/* The tree that holds one side's twins. */
static inline const struct tree *scene_side_tree(const struct scene *scene, enum side_index side)
{
	return scene->paired ? scene->alignment.sides[side] : scene->sides[side].tree;
}

static inline enum data_set scene_data(const struct scene *scene)
{
	return study_query(scene->sides[SIDE_NEW].study)->data;
}

static inline bool scene_in_bytes(const struct scene *scene)
{
	return weighs_bytes(scene_data(scene), study_query(scene->sides[SIDE_NEW].study)->metric);
}

static inline bool scene_has_scopes(const struct scene *scene)
{
	return scene->sides[SIDE_NEW].reach;
}

#endif
