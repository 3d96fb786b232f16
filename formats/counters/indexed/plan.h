/* Chooses which version of the indexed format to write, and reports what that cannot hold. */
#ifndef PGO_FORMATS_COUNTERS_INDEXED_PLAN_H
#define PGO_FORMATS_COUNTERS_INDEXED_PLAN_H

#include "formats/counters/selection.h"

struct indexed_plan {
	unsigned version;
	unsigned flags; /* these also say whether traces and the heap profile are written */
	unsigned memprof_version;
};

/* Reports each loss, and fails on one that needs --lossy unless that was given. */
bool plan_indexed(const struct selection *selection, struct indexed_plan *plan);

#endif
