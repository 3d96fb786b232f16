/* The trees of two profiles as one, aligned by path. */
#ifndef PGO_COMPARE_TREE_ALIGNMENT_H
#define PGO_COMPARE_TREE_ALIGNMENT_H

#include "src/compare/comparison.h"

struct node_pair {
	uint32_t nodes[SIDES]; /* NONE on a side that lacks the path */
};

struct alignment {
	/* It gives the shape alone: names and sites are the twins'. A node weighs the mean of their
	 * shares, so that what only one side has can be seen. */
	struct tree tree;
	VEC(struct node_pair) twins; /* by node */
	const struct tree *sides[SIDES];
	struct tree narrowed[SIDES]; /* what `sides` are after a selection; without their scopes */
};

/* Siblings of one name must be merged in both trees. `partners` is the base's, and `name_count`
 * the new side's. Fills an empty alignment; free it after a failure too. */
bool align_trees(struct alignment *alignment, const struct tree *const sides[SIDES],
		 const name_id *partners, size_t name_count, struct job *job);
/* Keep only the paths on which either side has one of its `kept` names, and weigh the twins by
 * those alone. Filtering each side first would make a frame seem gone that only lost its match. */
bool alignment_select(struct alignment *alignment, const uint64_t *const kept[SIDES],
		      struct job *job);
void alignment_free(struct alignment *alignment);

enum path_change {
	PATH_ALIKE,
	PATH_NEW,
	PATH_GONE,
	PATH_NOW_INLINED,
	PATH_NO_LONGER_INLINED,
	PATH_WARMED_UP,
	PATH_WENT_COLD,
};

/* On each side, a total up to `cold` is cold. */
enum path_change path_change(const struct alignment *alignment, uint32_t node,
			     const uint64_t cold[SIDES]);
/* The new share of a node's total, less the old. */
double path_delta(const struct alignment *alignment, uint32_t node);

/* NULL if that side lacks the path. */
static inline const struct node *alignment_node(const struct alignment *alignment, uint32_t node,
						enum side_index side)
{
	uint32_t twin = alignment->twins.at[node].nodes[side];

	return twin == NONE ? NULL : &alignment->sides[side]->nodes.at[twin];
}

#endif
