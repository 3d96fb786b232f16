/* The symbols of start-up, in the order for a linker to lay them out. */
#ifndef PGO_ANALYSIS_TIMELINE_LINK_ORDER_H
#define PGO_ANALYSIS_TIMELINE_LINK_ORDER_H

#include "src/analysis/study.h"

struct link_order {
	struct names symbols; /* by median position, each once, without its file prefix */
	size_t unnamed;       /* functions left out because only their GUID is known */
};

/* Of the functions that the study's patterns keep, at most `limit`. Start with all zeros, and
 * free the symbols whatever the result. */
bool link_order_build(struct link_order *order, struct study *study, size_t limit, struct job *job);

#endif
