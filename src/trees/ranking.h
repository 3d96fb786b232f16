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

/* These three steps fill an empty ranking, which the caller frees after a failure too. Until the
 * last, it has a row for each name, in which the caller may set `max`. A tree may be added in parts
 * of whole roots, and `first` is then the number of nodes in the earlier parts. */
bool ranking_start(struct ranking *ranking, size_t name_count, struct job *job);
bool ranking_add_tree(struct ranking *ranking, const struct tree *tree, uint32_t first,
		      struct job *job);
/* Keeps the rows of the functions that were in the tree. */
void ranking_finish(struct ranking *ranking);
/* Takes all three steps for a whole tree. */
bool rank_tree(struct ranking *ranking, const struct tree *tree, size_t name_count,
	       struct job *job);

/* Fills an empty ranking with one row for each short name. `tree` is what `functions` was made
 * from, or NULL. */
bool rank_groups(struct ranking *ranking, const struct ranking *functions, const struct tree *tree,
		 struct catalog *catalog, struct job *job);
void ranking_free(struct ranking *ranking);

#endif
