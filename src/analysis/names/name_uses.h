/* Where a name occurs, in all of a profile's data sets. */
#ifndef PGO_ANALYSIS_NAMES_NAME_USES_H
#define PGO_ANALYSIS_NAMES_NAME_USES_H

#include "src/analysis/study.h"

enum {
	MOST_PLACES = 1000,
};

enum name_use {
	USE_FUNCTION,
	USE_INLINED,
	USE_CALL_TARGET,
	USE_VTABLE,
	USE_CONTEXT, /* a caller in a context-sensitive record */
	USE_STACK_FRAME,
	USE_TRACE,
};

struct name_place {
	enum name_use use;
	enum data_id data;
	name_id function; /* that holds the place, which may be the name itself; or NONE */
	uint32_t copy;    /* that function's sample frame or counter record, or NONE */
	bool has_site, has_count;
	struct location site;
	uint64_t count; /* a total, a sum of counters, calls, or how many traces */
};

/* All zeros is an empty list. Release it with vec_free(). */
struct name_places {
	VEC(struct name_place) list;
	bool has_more; /* than MOST_PLACES */
};

bool name_places_find(struct name_places *places, struct study *study, name_id name,
		      struct job *job);

#endif
