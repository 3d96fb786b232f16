/* An alignment joins the trees of two profiles by path, and tells how each path changed. */
#ifndef PGO_COMPARE_TREE_ALIGNMENT_H
#define PGO_COMPARE_TREE_ALIGNMENT_H

#include "src/analysis/study.h"
#include "src/compare/pairing.h"

/* The options that each side's tree is made with. The filter is applied after the aligning. */
#define ALIGNED_OPTIONS (TREE_MERGED | TREE_UNFILTERED)

struct node_pair {
	uint32_t nodes[SIDES]; /* NONE on a side that lacks the path */
};

/* The most telling change is the last. */
enum path_change {
	PATH_ALIKE,
	PATH_NEW,
	PATH_GONE,
	PATH_NOW_INLINED,
	PATH_NO_LONGER_INLINED,
	PATH_WARMED_UP,
	PATH_WENT_COLD,
	PATH_SHIFTED,
	PATH_STALE,
	PATH_RENAMED, /* Only path_shown_change() returns this. */
};

struct alignment {
	/* This tree gives only the shape: names and sites are in the sides' own nodes. A node
	 * weighs the mean of its two shares, so that a path that one side lacks is still seen. */
	struct tree tree;
	VEC(struct node_pair) pairs; /* by node */
	const struct tree *sides[SIDES];
	struct tree united[SIDES];   /* what `sides` point to if functions have copies */
	struct tree narrowed[SIDES]; /* what `sides` point to after a selection; without scopes */

	uint64_t cold[SIDES]; /* On each side, a total up to this one is cold. */
	uint8_t *changes;     /* by name of the new side, PATH_SHIFTED, PATH_STALE or 0; or NULL */
	const struct matching *matching;
};

/* These four are the steps of comparison_tree(). They fill an empty alignment, which the caller
 * frees after a failure too. If the matching has copies, the first replaces each tree by one in
 * which the copies of a function are merged under their leading name. */
bool alignment_unite_copies(struct alignment *alignment, const struct tree *sides[SIDES],
			    const struct matching *matching, struct job *job);
/* Siblings of one name must be merged in both trees. `partners`
 * is the base's, and `name_count` the new side's. */
bool align_trees(struct alignment *alignment, const struct tree *const sides[SIDES],
		 const name_id *partners, size_t name_count, struct job *job);
/* Keeps only the paths on which either side has one of its `kept` names, and weighs both sides by
 * those alone. Filtering each side first would make a frame seem gone that only lost its match. */
bool alignment_select(struct alignment *alignment, const uint64_t *const kept[SIDES],
		      struct job *job);
/* Finds what path_change() needs beyond the trees. `pairing` is NULL for data without counts. */
bool alignment_judge(struct alignment *alignment, struct study *const studies[SIDES],
		     const struct pairing *pairing, const struct matching *matching,
		     struct job *job);
void alignment_free(struct alignment *alignment);

/* How the data of a path changed, whatever the names. Scripts get this. */
enum path_change path_change(const struct alignment *alignment, uint32_t node);
/* What people read: the same, or PATH_RENAMED for a function that was matched loosely. */
enum path_change path_shown_change(const struct alignment *alignment, uint32_t node);
/* The new share of a node's total, less its share in the base. */
double path_delta(const struct alignment *alignment, uint32_t node);

/* Returns NULL if that side lacks the path. */
static inline const struct node *alignment_node(const struct alignment *alignment, uint32_t node,
						enum side_index side)
{
	uint32_t own = alignment->pairs.at[node].nodes[side];

	return own == NONE ? NULL : &alignment->sides[side]->nodes.at[own];
}

#endif
