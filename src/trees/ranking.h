/* The functions of one data set with their weights, in no particular order. */
#ifndef PGO_TREES_RANKING_H
#define PGO_TREES_RANKING_H

#include "src/names/catalog.h"
#include "src/trees/tree.h"

struct ranked {
	uint64_t self, total;
	uint64_t max;    /* its largest counter or line count */
	name_id name;    /* A group has the name of its heaviest function. */
	uint32_t record; /* its counter record; NONE if it has none, or is a group of several */
};

struct ranking {
	VEC(struct ranked) rows;
	uint64_t whole;    /* the sum of all self weights */
	uint32_t *members; /* by row, how many functions a group has; NULL unless grouped */
};

/* Both fill an empty ranking, which the caller frees after a failure too. The first makes one row
 * for each function in the tree, and leaves `max` at 0. */
bool rank_tree(struct ranking *ranking, const struct tree *tree, size_t name_count,
	       struct job *job);
/* Makes one row for each short name. `tree` is what `functions` was made from, or NULL. */
bool rank_groups(struct ranking *ranking, const struct ranking *functions, const struct tree *tree,
		 struct catalog *catalog, struct job *job);
void ranking_free(struct ranking *ranking);

#endif
