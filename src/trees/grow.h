/* The tree of each kind of data set. Each fills an empty tree; free it after a failure too. */
#ifndef PGO_TREES_GROW_H
#define PGO_TREES_GROW_H

#include "src/model/heap/weigh.h"
#include "src/model/profile.h"
#include "src/names/catalog.h"
#include "src/trees/tree.h"

bool tree_of_samples(struct tree *tree, const struct sample_set *set, struct job *job);
bool tree_of_heap(struct tree *tree, const struct heap_set *set, enum metric metric,
		  const struct heap_thresholds *thresholds, struct job *job);
/* Functions under their namespaces and classes, or their files. The catalog must outlive it. */
bool tree_of_counters(struct tree *tree, const struct counter_set *set, struct catalog *catalog,
		      bool by_file, struct job *job);

struct reach {
	uint32_t functions, ran;
};

/* A new array of the functions within each node of a tree of counters, and then within the whole.
 * NULL on failure. */
struct reach *tree_reach(const struct tree *tree, struct job *job);

#endif
