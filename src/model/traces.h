/* Defines temporal traces, which record the order in which functions first ran. */
#ifndef PGO_MODEL_TRACES_H
#define PGO_MODEL_TRACES_H

#include "src/model/names.h"

struct trace {
	uint64_t weight;
	uint32_t first, count; /* a range of `entries` */
	const char *file;      /* the merged file that it came from, or NULL */
};

struct trace_set {
	VEC(struct trace) traces;
	VEC(name_id) entries;
	uint64_t stream_size; /* how many traces were seen, kept or not */
};

static inline void trace_set_free(struct trace_set *set)
{
	vec_free(&set->traces);
	vec_free(&set->entries);
}

#endif
