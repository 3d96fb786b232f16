/* Where each name occurs in one data set, so that a function's page need not search the profile. */
#ifndef PGO_KINDS_NAME_INDEX_H
#define PGO_KINDS_NAME_INDEX_H

#include "src/model/profile.h"

/* A name as the target of a call, or as a vtable. */
struct indexed_call {
	uint32_t owner; /* a sample frame or a counter record */
	uint32_t site;  /* in the set's `lines` or `sites` */
	uint32_t entry; /* in the set's `targets` or `values` */
	uint32_t next;
};

/* All zeros is one that is not filled. Each chain rises by owner, and ends in NONE. */
struct name_index {
	struct index_heads {
		uint32_t copy, call;
	} * first;           /* by name */
	uint32_t *next_copy; /* by sample frame or counter record */
	VEC(struct indexed_call) calls;
	uint32_t *parent;     /* by sample frame; NONE for a record's own */
	uint64_t *entries;    /* by sample frame: LLVM's estimate of how often it was entered */
	uint64_t *duplicated; /* a bitset of the frames at or below one with that attribute */
};

/* Of counters or samples. It does nothing the second time. */
bool name_index_fill(struct name_index *name_index, const struct pgo_profile *profile,
		     enum data_id data, struct job *job);
void name_index_free(struct name_index *name_index);

#endif
