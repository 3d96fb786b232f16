/* Derives one frame tree from another by folding, filtering, merging or inverting it.
 * Each function fills an empty tree, which the caller frees even after a failure. A set of names is
 * a bitset, and may be NULL. */
#ifndef PGO_TREES_RESHAPE_H
#define PGO_TREES_RESHAPE_H

#include "src/trees/tree.h"

/* Remove each frame named in `folded`, and give its self weight and its children to its nearest
 * ancestor outside that set. A frame with no such ancestor stays. The tree must have no scopes. */
bool tree_fold(struct tree *tree, const struct tree *from, const uint64_t *folded, struct job *job);

/* Where a path calls a function again, give that frame's self weight and children to the first
 * call, and mark the first as recursive. The tree must have no scopes. */
bool tree_collapse_recursion(struct tree *tree, const struct tree *from, size_t name_count,
			     struct job *job);

/* Keep the paths that pass through a name in `kept`, unless that is NULL, and none in `dropped`. */
bool tree_select(struct tree *tree, const struct tree *from, const uint64_t *kept,
		 const uint64_t *dropped, struct job *job);

/* Merge siblings that have the same name into one node. */
bool tree_merge(struct tree *tree, const struct tree *from, struct job *job);

/* Reverse each path that has weight. A root's total is then that function's self weight, and a
 * node's self weight is that of the paths that began there. Siblings with one name are merged.
 * Unless `whole_roots` is NULL, a root outside that set gets only one child, with NODE_ELIDED. */
bool tree_invert(struct tree *tree, const struct tree *from, const uint64_t *whole_roots,
		 struct job *job);

#endif
