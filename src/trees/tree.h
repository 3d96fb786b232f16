/* The frame tree that every kind of profile becomes: one flat array, depth first. */
#ifndef PGO_TREES_TREE_H
#define PGO_TREES_TREE_H

#include "src/model/location.h"
#include "src/model/names.h"

enum node_flag {
	NODE_INLINED = 1 << 0, /* into its parent */
	NODE_SCOPE = 1 << 1,   /* a file, namespace or class: `name` is in the tree's `scopes` */
};

/* The first child of node i is i + 1, if that is below its `end`; the next is that child's `end`.
 */
struct node {
	uint64_t total, self; /* the total is its self and its children's totals */
	name_id name;
	uint32_t parent; /* NONE for a root */
	uint32_t end;
	uint32_t origin; /* its sample frame, heap frame or counter record; NONE if not just one */
	struct location site; /* in its parent */
	unsigned flags;
};

struct tree {
	VEC(struct node) nodes;
	struct names scopes;
	uint64_t whole; /* the sum of all selves before any filter */
};

void tree_free(struct tree *tree);

#endif
