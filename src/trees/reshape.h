/* Trees made from trees. Each fills an empty tree; free it after a failure too. Sets of names are
 * bitsets, and may be NULL. */
#ifndef PGO_TREES_RESHAPE_H
#define PGO_TREES_RESHAPE_H

#include "src/trees/tree.h"

/* A frame in the set gives its self and its children to its nearest ancestor that is not, if it has
 * one. Not for trees with scopes. */
bool tree_fold(struct tree *tree, const struct tree *from, const uint64_t *folded, struct job *job);

/* Only the paths that pass through a frame of `kept`, if that is given, and none of `dropped`. */
bool tree_select(struct tree *tree, const struct tree *from, const uint64_t *kept,
		 const uint64_t *dropped, struct job *job);

/* Siblings of one name become one node. */
bool tree_merge(struct tree *tree, const struct tree *from, struct job *job);

/* Each path that has weight, read from its end: a root's total is that function's self, and a
 * node's self is the weight of the paths that began there. Siblings of one name are one node. */
bool tree_invert(struct tree *tree, const struct tree *from, struct job *job);

#endif
