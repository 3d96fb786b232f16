/* Which version of the indexed format to write, and what that version cannot hold. */
#ifndef PGO_FORMATS_COUNTERS_INDEXED_PLAN_H
#define PGO_FORMATS_COUNTERS_INDEXED_PLAN_H

#include "formats/counters/selection.h"

struct indexed_plan {
	unsigned version;
	unsigned flags; /* says also whether traces and the heap profile are written */
	unsigned memprof_version;
};

/* Owns up to each loss, and so fails if one is grave and the output is not lossy. */
bool plan_indexed(const struct selection *selection, struct indexed_plan *plan);

#endif
