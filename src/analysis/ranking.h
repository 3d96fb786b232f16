/* The functions of one data set, with their weights, in no particular order. */
#ifndef PGO_ANALYSIS_RANKING_H
#define PGO_ANALYSIS_RANKING_H

#include "src/model/profile.h"
#include "src/names/catalog.h"
#include "src/trees/tree.h"

struct ranked {
	uint64_t self, total;
	uint64_t max;    /* its largest counter or line count */
	name_id name;    /* of a group, its heaviest function's */
	uint32_t record; /* for counters; else NONE, as for a group of several */
};

struct ranking {
	VEC(struct ranked) rows;
	uint64_t whole;    /* the sum of all selves */
	uint32_t *members; /* by row, how many functions a group has; NULL unless grouped */
};

/* These fill an empty ranking; free it after a failure too. */
bool rank_counters(struct ranking *ranking, const struct counter_set *set, struct job *job);
/* `samples` is what the tree was made from, or NULL. */
bool rank_tree(struct ranking *ranking, const struct tree *tree, size_t name_count,
	       const struct sample_set *samples, struct job *job);
/* For a ranking of `source` after folding: count the lines of each folded frame among those of the
 * function that took its weight. */
bool rank_folded_lines(struct ranking *ranking, const struct tree *source, const uint64_t *folded,
		       size_t name_count, const struct sample_set *samples, struct job *job);
/* One row per short name. `tree` is what `functions` was made from, or NULL. */
bool rank_groups(struct ranking *ranking, const struct ranking *functions, const struct tree *tree,
		 struct catalog *catalog, struct job *job);
void ranking_free(struct ranking *ranking);

#endif
