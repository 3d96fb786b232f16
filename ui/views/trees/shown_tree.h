/* The tree that the Tree and Flame tabs show, which is one profile's or two aligned. */
#ifndef PGO_UI_VIEWS_TREES_SHOWN_TREE_H
#define PGO_UI_VIEWS_TREES_SHOWN_TREE_H

#include "src/analysis/reach.h"
#include "src/trees/siblings.h"
#include "ui/views/view.h"

/* A shown tree has these conditions beside the traits of its tree. */
enum {
	SHOWN_PAIRED = FIRST_CONDITION << 0,
	SHOWN_INVERTED = FIRST_CONDITION << 1,
	SHOWN_SCOPES = FIRST_CONDITION << 2, /* It groups functions by namespace or file. */
	SHOWN_COUNTS = FIRST_CONDITION << 3, /* Its changes are shown as counts, not as shares. */
	SHOWN_CALLS = FIRST_CONDITION << 4,
	SHOWN_FOLDERS = FIRST_CONDITION << 5, /* Its scopes are folders and files. */
	SHOWN_NOT_RUN = FIRST_CONDITION << 6, /* It holds only functions without a count. */
	SHOWN_LINES = FIRST_CONDITION << 7, /* It shows the lines that a coverage mapping gives. */
};

/* All zeros is an empty one. A single profile is the side SIDE_NEW. */
struct shown_tree {
	const struct tree *tree;           /* the shape; NULL while it is empty */
	const struct alignment *alignment; /* NULL unless two profiles are compared */
	enum tree_by by;
	unsigned options;
	uint64_t conditions;  /* all that the tabs test to know what sort of tree it is */
	uint32_t filter_hash; /* stands for the filter that narrows it; 0 if none does */
	uint64_t *keys; /* by node, a hash of its path, by which it is found in a later tree */

	struct shown_side {
		struct study *study;
		const struct matches *matches;
		const struct tree *tree;
		const struct call_tree *calls; /* what `tree` comes from; NULL unless by calls */
		unsigned serial;
		/* A tree of scopes has one of these two. Read them through shown_tree_reach(). */
		struct reach *reach;
		struct function_tally *tallies;
	} sides[SIDES];
};

/* The `lacks` operation of both tabs. */
const char *shown_tree_lacks(const struct session *session);

/* Brings it up to date with the settings, and adds `options` to those that they give. It sets
 * *changed if the nodes are no longer the same, which includes every failure. */
bool shown_tree_update(struct shown_tree *shown, struct session *session, unsigned options,
		       bool *changed, struct job *job);
void shown_tree_free(struct shown_tree *shown);

/* Returns a node as one side has it, or NULL if that side lacks it. */
const struct node *shown_tree_node_on(const struct shown_tree *shown, uint32_t node,
				      enum side_index side);
/* Returns a node as the new side has it or, failing that, as the base has it. */
const struct node *shown_tree_node(const struct shown_tree *shown, uint32_t node);
/* How many functions lie within a node on one side, and how many ran. It needs SHOWN_SCOPES without
 * SHOWN_INVERTED. All is 0 if that side lacks the node, and the counters are 0 in a comparison. */
struct reach shown_tree_reach(const struct shown_tree *shown, uint32_t node, enum side_index side);
struct cell shown_tree_name(const struct shown_tree *shown, uint32_t node);
struct text shown_tree_label(const struct shown_tree *shown, uint32_t node);
struct link shown_tree_link(const struct shown_tree *shown, uint32_t node);
bool shown_tree_matches(const struct shown_tree *shown, uint32_t node);
struct cell path_change_cell(enum path_change change);
/* A word for how a node was inlined or, in a comparison, how it changed. It may be unknown. */
struct cell shown_tree_remark(const struct shown_tree *shown, uint32_t node);
/* The change of a node's total, for UNIT_DELTA. It is a count if `counts` is set and both sides
 * have the same unit, and otherwise a change of share. */
struct cell shown_tree_change(const struct shown_tree *shown, uint32_t node, bool counts,
			      struct buffer *text);

static inline bool shown_tree_has(const struct shown_tree *shown, uint64_t any_of)
{
	return shown->conditions & any_of;
}

/* Functions without counts have no weight, so a tree of them is ranked by their size. */
static inline bool shown_tree_is_by_size(const struct shown_tree *shown)
{
	return shown_tree_has(shown, SHOWN_NOT_RUN) && !shown_tree_has(shown, SHOWN_INVERTED);
}

static inline enum side_index shown_tree_first_side(const struct shown_tree *shown)
{
	return shown->alignment ? SIDE_BASE : SIDE_NEW;
}

/* The bitset of the new side's names that the filter matches, or NULL if there is no filter. */
static inline const uint64_t *shown_tree_filter(const struct shown_tree *shown)
{
	return shown->sides[SIDE_NEW].matches->names[PATTERN_FILTER];
}

#endif
