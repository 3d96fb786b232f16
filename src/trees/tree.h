/* Defines the frame tree that every kind of profile becomes: a flat array in depth-first order. */
#ifndef PGO_TREES_TREE_H
#define PGO_TREES_TREE_H

#include "src/base/bitset.h"
#include "src/model/location.h"
#include "src/model/names.h"

/* In an inverted tree, the inlining flags and the site describe the node's call of its parent. */
enum node_flag {
	NODE_INLINED = 1 << 0, /* into its parent */
	NODE_SCOPE = 1 << 1,   /* a file, namespace or class: `name` is in the tree's `scopes` */
	NODE_PARTLY_INLINED = 1 << 2, /* it merges inlined frames and calls */
	NODE_HAS_SITE = 1 << 3,       /* it has exactly one call site, which is `site` */
	NODE_DUPLICATE = 1 << 4,      /* its weight is counted in the function's own record */
	NODE_UNRECORDED = 1 << 5,     /* known only as a step of longer paths */
	NODE_LEADS_TO_MATCH = 1 << 6, /* a filter kept it only for what is beneath it */
	NODE_PSEUDO = 1 << 7,         /* a counter record marked hot or warm, without counts */
	NODE_RECURSIVE = 1 << 8,      /* it is called again beneath itself, which is not shown */
	NODE_ELIDED = 1 << 9,         /* it stands for all children of a root, and has its name */
};

/* Node i's first child is i + 1, if that is below its `end`. The next is that child's `end`. */
struct node {
	uint64_t total, self; /* the total is `self` plus the children's totals */
	name_id name;
	uint32_t parent; /* NONE for a root */
	uint32_t end;
	uint32_t origin; /* its sample frame, heap frame or counter record; NONE unless unique */
	struct location site; /* the call site in its parent */
	unsigned flags;
};

struct tree {
	VEC(struct node) nodes;
	struct names scopes;
	uint64_t whole;   /* the sum of all self weights before any filter */
	size_t cut_depth; /* the depth at which a huge inverted tree was cut; else 0 */
	bool abridged;    /* Some node has NODE_ELIDED. */
	unsigned traits;  /* what its nodes can tell, as bits of enum trait; a study sets them */
	unsigned serial;  /* unique among the trees of one study */
};

void tree_free(struct tree *tree);

/* Set each node's `total` and `end`, given depth-first nodes with `self` and `parent`. */
bool tree_add_up(struct tree *tree, struct job *job);
uint64_t tree_weight(const struct tree *tree);
/* Returns the weight of the paths through any name in a bitset, counting each path once. */
uint64_t tree_weight_through(const struct tree *tree, const uint64_t *names);
/* Returns NONE if no child has weight. The parent may be NONE. */
uint32_t tree_heaviest_child(const struct tree *tree, uint32_t parent);

static inline uint32_t tree_size(const struct tree *tree)
{
	return (uint32_t)tree->nodes.len;
}

/* These give the range of a node's descendants. NONE is treated as the parent of the roots. */
static inline uint32_t tree_first(uint32_t node)
{
	return node == NONE ? 0 : node + 1;
}

static inline uint32_t tree_end(const struct tree *tree, uint32_t node)
{
	return node == NONE ? tree_size(tree) : tree->nodes.at[node].end;
}

/* Returns the depth of a node, given that of the node before it. A root has depth 1. */
static inline size_t tree_next_depth(const struct tree *tree, uint32_t node, size_t depth_before)
{
	const struct node *nodes = tree->nodes.at;
	size_t depth = depth_before + 1;

	for (uint32_t at = node ? node - 1 : NONE; at != nodes[node].parent; at = nodes[at].parent)
		depth--;
	return depth;
}

/* Whether tree_invert() left out what lies beneath this root. */
static inline bool tree_is_elided_under(const struct tree *tree, uint32_t root)
{
	return tree->nodes.at[root].end > root + 1 &&
	       (tree->nodes.at[root + 1].flags & NODE_ELIDED);
}

static inline bool node_is_function(const struct node *node)
{
	return !(node->flags & NODE_SCOPE);
}

static inline bool node_is_among(const struct node *node, const uint64_t *names)
{
	return node_is_function(node) && bitset_has(names, node->name);
}

/* Whether `node` is `top` or lies beneath it. Either may be NONE. */
static inline bool tree_holds(const struct tree *tree, uint32_t top, uint32_t node)
{
	return node == top || (node >= tree_first(top) && node < tree_end(tree, top));
}

#endif
