/* Makes a frame tree from a call graph, by dividing each function's weight among its callers. */
#ifndef PGO_TREES_CALLS_CALL_TREE_H
#define PGO_TREES_CALLS_CALL_TREE_H

#include "src/trees/call_graph.h"

/* All zeros is an empty one. */
struct call_tree {
	struct tree tree;
	uint64_t uncalled; /* the weight that lies in the roots and what is inlined into them */
	bool divided;      /* Call counts placed some function, so the totals are estimates. */
	bool cut;          /* A chain of calls was too deep, and goes on as a root. */
	bool collapsed;    /* Recorded stacks had recursion, which was taken out. */
};

/* Every function keeps its self weight exactly, and no path calls a function twice. The tree has
 * the graph's frames and at most a fixed number more. The caller frees it, after a failure too. */
bool call_tree_build(struct call_tree *calls, const struct call_graph *graph, size_t name_count,
		     struct job *job);

#endif
