/* Keeps a uniform random sample of traces, which is the same whenever the input is the same. */
#ifndef PGO_MODEL_MERGE_RESERVOIR_H
#define PGO_MODEL_MERGE_RESERVOIR_H

#include "src/model/traces.h"

enum {
	RESERVOIR_SIZE = 100, /* the same as in llvm-profdata */
};

/* A zeroed reservoir is empty. */
struct reservoir {
	struct kept_trace {
		double priority; /* the traces with the lowest are kept */
		uint64_t weight;
		VEC(name_id) entries;
	} kept[RESERVOIR_SIZE]; /* in the order in which they came */
	size_t len;
	uint64_t offered, stream_size;
};

/* `names` maps the name ids of `from` to those of the result. */
bool reservoir_add(struct reservoir *reservoir, const struct trace_set *from, const name_id *names,
		   struct job *job);
bool reservoir_finish(const struct reservoir *reservoir, struct trace_set *into, struct job *job);
void reservoir_free(struct reservoir *reservoir);

#endif
