/* Keeps a uniform random sample of traces, which is the same whenever the input is the same. */
#ifndef PGO_MODEL_MERGE_RESERVOIR_H
#define PGO_MODEL_MERGE_RESERVOIR_H

#include "src/model/merge/merge.h"

struct kept_trace {
	double priority; /* the traces with the lowest are kept */
	uint64_t weight;
	const char *file;
	VEC(name_id) entries;
};

/* Set `limits` and zero the rest. */
struct reservoir {
	struct trace_limits limits;
	VEC(struct kept_trace) kept; /* in the order in which they came */
	uint64_t offered, stream_size;
};

/* What to do with the traces of one file. */
struct trace_source {
	const struct trace_set *set;
	const name_id *names; /* maps its name ids to those of the result */
	const char *file;
	uint64_t weight; /* multiplies the weight of each trace */
};

bool reservoir_add(struct reservoir *reservoir, const struct trace_source *source, struct job *job);
bool reservoir_finish(const struct reservoir *reservoir, struct trace_set *into, struct job *job);
void reservoir_free(struct reservoir *reservoir);

#endif
