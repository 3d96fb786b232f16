/* Where each name occurs in a data set, so that a function's page need not search for it. */
#ifndef PGO_KINDS_NAME_INDEX_H
#define PGO_KINDS_NAME_INDEX_H

#include "src/model/profile.h"

#define INDEXING "Indexing functions"

/* One occurrence of a name as the target of a call, or as a vtable. */
struct indexed_call {
	uint32_t owner; /* a sample frame or a counter record */
	uint32_t site;  /* in the set's `lines` or `sites` */
	uint32_t entry; /* in the set's `targets` or `values` */
	uint32_t next;
};

/* Each name has two linked lists, its copies and its calls, which rise by owner and end in NONE.
 * A copy is a sample frame or a counter record. All zeros is an index that is not filled. */
struct name_index {
	struct index_heads {
		uint32_t copy, call;
	} * first;           /* by name */
	uint32_t *next_copy; /* by copy */
	VEC(struct indexed_call) calls;

	uint32_t *parent;     /* by sample frame; NONE for the first frame of a record */
	uint64_t *entries;    /* by sample frame, LLVM's estimate of how often it was entered */
	uint64_t *duplicated; /* a bitset of the frames at or below one with that attribute */
};

/* Returns false if memory runs out. */
bool name_index_allocate(struct name_index *index, size_t names, size_t owners, size_t calls);
void name_index_free(struct name_index *index);

/* Both of these put the new entry first, so add the owners from the last to the first. */
static inline void name_index_add_copy(struct name_index *index, name_id name, uint32_t owner)
{
	index->next_copy[owner] = index->first[name].copy;
	index->first[name].copy = owner;
}

static inline bool name_index_add_call(struct name_index *index, name_id name,
				       struct indexed_call call)
{
	if (name == NONE)
		return true;
	call.next = index->first[name].call;
	index->first[name].call = (uint32_t)index->calls.len;
	return vec_push(&index->calls, call);
}

#endif
