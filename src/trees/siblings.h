/* Keeps the children of each node of a tree in the order in which they are shown. */
#ifndef PGO_TREES_SIBLINGS_H
#define PGO_TREES_SIBLINGS_H

#include "src/trees/tree.h"

/* A range of `nodes`. The children after the first `weighted` have no weight. */
struct children {
	uint32_t first, count, weighted;
};

struct siblings {
	uint32_t *nodes;
	uint32_t *places;          /* each node's position in `nodes` */
	struct children *children; /* by 1 + the parent, so the roots come first */
};

/* Sort children by rank or, if `ranks` is NULL, heaviest first. Unless `chosen` is NULL, nodes
 * outside that bitset are left out. `siblings` starts empty; free it even after a failure. */
bool siblings_arrange(struct siblings *siblings, const struct tree *tree, const uint32_t *ranks,
		      const uint64_t *chosen, struct job *job);
void siblings_free(struct siblings *siblings);

/* The parent may be NONE. */
static inline struct children siblings_under(const struct siblings *siblings, uint32_t parent)
{
	return siblings->children[tree_first(parent)];
}

/* Returns the next or previous node, depth first, within `top`, which may be NONE. The walk wraps
 * around, and passes through `top` itself when it does. */
uint32_t siblings_step(const struct siblings *siblings, const struct tree *tree, uint32_t top,
		       uint32_t node, bool forward);

#endif
