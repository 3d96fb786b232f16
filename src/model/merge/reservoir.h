/* A fair sample of any number of traces. The same traces in the same order give the same sample. */
#ifndef PGO_MODEL_MERGE_RESERVOIR_H
#define PGO_MODEL_MERGE_RESERVOIR_H

#include "src/model/traces.h"

enum {
	RESERVOIR_SIZE = 100, /* as llvm-profdata's */
};

/* All zeros is an empty one. */
struct reservoir {
	struct kept_trace {
		double lot; /* the lowest stay */
		uint64_t weight;
		VEC(name_id) entries;
	} kept[RESERVOIR_SIZE]; /* in the order in which they came */
	size_t len;
	uint64_t offered, stream_size;
};

/* `names` turns the names of `from` into those of the result. */
bool reservoir_add(struct reservoir *reservoir, const struct trace_set *from, const name_id *names,
		   struct job *job);
bool reservoir_finish(const struct reservoir *reservoir, struct trace_set *into, struct job *job);
void reservoir_free(struct reservoir *reservoir);

#endif
