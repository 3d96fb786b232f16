/* Two profiles, function by function. */
#ifndef PGO_COMPARE_COMPARISON_H
#define PGO_COMPARE_COMPARISON_H

#include "src/analysis/study.h"

enum side_index {
	SIDE_BASE,
	SIDE_NEW,
	SIDES,
};

struct comparison;

/* Quick. The studies must outlive it; it follows changes to their queries. NULL on failure. */
struct comparison *comparison_new(struct study *base, struct study *new, bool exact_only,
				  struct job *job);
void comparison_free(struct comparison *comparison);

/* By name of one side: the name that it is matched with on the other, or NONE. NULL on failure. */
const name_id *comparison_partners(struct comparison *comparison, enum side_index side,
				   struct job *job);

#endif
