/* Counts the functions, counters and lines within each scope of a tree, and how many of them ran.
 */
#ifndef PGO_ANALYSIS_REACH_H
#define PGO_ANALYSIS_REACH_H

#include "src/kinds/kind.h"

struct tally {
	uint64_t ran, all;
};

struct function_tally {
	uint32_t ran, all;
};

struct reach {
	struct tally functions, counters;
	struct tally lines; /* of the functions that a coverage mapping has */
};

/* Returns a new array with an entry for each node and a last one for the whole tree, or NULL.
 * The tree is one of the scopes or files of a data set with TRAIT_COUNTERS. With a coverage
 * mapping, the instances of a template or generic count as one function, as in `llvm-cov report`.
 */
struct reach *tree_reach(const struct tree *tree, const struct data_set *set, struct job *job);
/* Returns a new array with the `functions` of each node's reach, which is far quicker and smaller.
 * It counts each instance of a template, so it suits only a data set without a coverage mapping. */
struct function_tally *tree_function_tallies(const struct tree *tree, struct job *job);

/* Whether the coverage mapping has such a template or generic. */
bool has_several_instances(const struct data_set *set);
/* Whether every function of the profile ran, and no binary says that this is so. */
bool is_probably_sparse(const struct data_set *set);

#endif
