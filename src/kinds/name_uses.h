/* A list of the places where one name occurs in a profile. */
#ifndef PGO_KINDS_NAME_USES_H
#define PGO_KINDS_NAME_USES_H

#include "src/model/profile.h"

enum {
	MOST_USES = 1000,
};

enum name_role {
	USE_FUNCTION,
	USE_INLINED,
	USE_CALL_TARGET,
	USE_VTABLE,
	USE_CONTEXT, /* a caller in a context-sensitive record */
	USE_STACK_FRAME,
	USE_TRACE,
};

struct name_use {
	enum name_role role;
	enum data_id data;
	name_id function; /* the one in which it occurs, which may be the name itself; or NONE */
	uint32_t copy;    /* that function's sample frame or counter record, or NONE */
	bool has_site, has_count;
	struct location site;
	uint64_t count; /* a total, a sum of counters, a number of calls or a number of traces */
};

/* All zeros is an empty list. Release it with vec_free(). */
struct name_uses {
	VEC(struct name_use) list;
	bool has_more; /* The name has more than MOST_USES uses. */
};

/* Returns false if the list is full or memory runs out, so that a search stops. */
static inline bool name_uses_add(struct name_uses *uses, struct name_use use, struct job *job)
{
	uses->has_more = uses->list.len == MOST_USES;
	return !uses->has_more && (vec_push(&uses->list, use) || job_no_memory(job));
}

#endif
