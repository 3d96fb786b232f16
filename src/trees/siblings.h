/* The children of each node of a tree, in the order in which they are shown. */
#ifndef PGO_TREES_SIBLINGS_H
#define PGO_TREES_SIBLINGS_H

#include "src/trees/tree.h"

/* A run of `nodes`. After the first `weighted`, none has weight. */
struct children {
	uint32_t first, count, weighted;
};

struct siblings {
	uint32_t *nodes;
	uint32_t *places;          /* by node, where it stands in `nodes` */
	struct children *children; /* by 1 + the parent, so the roots come first */
};

/* By rising rank or, if `ranks` is NULL, heaviest first. If there is a bitset of `chosen` nodes,
 * the others are left out. Fills empty siblings; free them after a failure too. */
bool siblings_arrange(struct siblings *siblings, const struct tree *tree, const uint32_t *ranks,
		      const uint64_t *chosen, struct job *job);
void siblings_free(struct siblings *siblings);

/* The parent may be NONE. */
static inline struct children siblings_under(const struct siblings *siblings, uint32_t parent)
{
	return siblings->children[tree_first(parent)];
}

/* The node after or before this one, depth first and within `top`, which may be NONE. The walk is
 * a ring that passes through `top` itself. */
uint32_t siblings_step(const struct siblings *siblings, const struct tree *tree, uint32_t top,
		       uint32_t node, bool forward);

#endif
