/* The tree that a tab shows: one profile's, or two aligned. */
#ifndef PGO_UI_VIEWS_TREES_SHOWN_TREE_H
#define PGO_UI_VIEWS_TREES_SHOWN_TREE_H

#include "src/compare/tree_alignment.h"
#include "src/trees/reach.h"
#include "src/trees/siblings.h"
#include "ui/views/heap/heap.h"

/* All zeros is an empty one. With one profile, that is SIDE_NEW. */
struct shown_tree {
	const struct tree *tree; /* the shape; NULL while it is empty */
	unsigned options;
	bool paired;
	uint32_t filter_hash; /* of the filter that narrows it; 0 if none does */
	struct alignment alignment;
	uint64_t *keys; /* by node, a hash of its path, by which it is found in a later tree */

	struct shown_tree_side {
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
const char *shown_tree_lacks(const struct session *session);

/* Bring it up to date with the settings, adding `options` to theirs. If its tree is no longer the
 * same, it sets *changed, and that even when it fails. */
bool shown_tree_update(struct shown_tree *shown, const struct session *session, unsigned options,
		       bool *changed, struct job *job);
void shown_tree_free(struct shown_tree *shown);

/* A node as one side has it, or NULL. */
const struct node *shown_tree_twin(const struct shown_tree *shown, uint32_t node,
				   enum side_index side);
/* The new side if it has the node, else the base. */
enum side_index shown_tree_side_of(const struct shown_tree *shown, uint32_t node);
struct cell shown_tree_name(const struct shown_tree *shown, uint32_t node);
struct text shown_tree_label(const struct shown_tree *shown, uint32_t node);
struct link shown_tree_link(const struct shown_tree *shown, uint32_t node);
bool shown_tree_matches(const struct shown_tree *shown, uint32_t node);
/* How it came into its parent or, when comparing, how it changed; unknown if there is no news. */
struct cell shown_tree_remark(const struct shown_tree *shown, uint32_t node);

/* Of a node's total, for a column of UNIT_DELTA: in points of a percent or, if `counts` is set and
 * both sides have one unit, as a count. */
struct cell shown_tree_change(const struct shown_tree *shown, uint32_t node, bool counts,
			      struct buffer *text);

static inline enum side_index shown_tree_first_side(const struct shown_tree *shown)
{
	return shown->paired ? SIDE_BASE : SIDE_NEW;
}

static inline const struct node *shown_tree_node(const struct shown_tree *shown, uint32_t node)
{
	return shown_tree_twin(shown, node, shown_tree_side_of(shown, node));
}

/* The tree that holds one side's twins. */
static inline const struct tree *shown_tree_side_tree(const struct shown_tree *shown,
						      enum side_index side)
{
	return shown->paired ? shown->alignment.sides[side] : shown->sides[side].tree;
}

static inline enum data_id shown_tree_data(const struct shown_tree *shown)
{
	return study_query(shown->sides[SIDE_NEW].study)->data;
}

static inline bool shown_tree_in_bytes(const struct shown_tree *shown)
{
	return weighs_bytes(shown_tree_data(shown),
			    study_query(shown->sides[SIDE_NEW].study)->metric);
}

static inline bool shown_tree_has_scopes(const struct shown_tree *shown)
{
	return shown->sides[SIDE_NEW].reach;
}

#endif
