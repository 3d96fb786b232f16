/* Compares each function's median position in the traces of two profiles. */
#ifndef PGO_COMPARE_STARTUP_H
#define PGO_COMPARE_STARTUP_H

#include "src/analysis/timeline/timeline.h"
#include "src/compare/matching.h"
#include "src/compare/pair_list.h"

/* Fills an empty list, which stays without pairs after a failure. Its amounts are median positions.
 * Functions that entered or left start-up come first, and then those that moved furthest. */
bool pair_startups(struct pair_list *list, const struct timeline timelines[SIDES],
		   const struct name_source names[SIDES], const struct matching *matching,
		   struct job *job);

#endif
