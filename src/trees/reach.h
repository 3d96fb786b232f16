/* Counts the functions within each scope of a tree, and how many of them ran. */
#ifndef PGO_TREES_REACH_H
#define PGO_TREES_REACH_H

#include "src/trees/tree.h"

struct reach {
	uint32_t functions, ran;
};

/* Returns a new array with an entry for each node and a last one for the whole tree, or NULL. */
struct reach *tree_reach(const struct tree *tree, struct job *job);

#endif
