/* Selects the parts of a profile that an export writes. A record is taken whole or not at all. */
#ifndef PGO_ANALYSIS_EXPORT_SELECTION_H
#define PGO_ANALYSIS_EXPORT_SELECTION_H

#include "src/analysis/study.h"

/* All zeros takes everything. */
struct record_selection {
	uint64_t *records[DATA_SETS]; /* bitsets; NULL for all */
	size_t excluded_within;       /* sample records that keep an excluded function, inlined */
};

/* The filter keeps a record in which any frame matches. The exclusion drops one that stands at or
 * beneath a match: its own function, or any frame of its context or stack. Of the rest, each data
 * set keeps its `limit` heaviest. Traces are chosen only if they are the study's data set.
 * Free the selection also after a failure. */
bool choose_records(struct record_selection *selection, struct study *study, size_t limit,
		    struct job *job);
void record_selection_free(struct record_selection *selection);

/* Returns a new bitset of the `limit` nodes with the most self weight (not 0), or NULL. */
uint64_t *choose_stacks(const struct tree *tree, size_t limit, struct job *job);

#endif
