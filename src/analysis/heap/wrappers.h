/* Recognises the frames that only pass an allocation on: the standard library's and folded ones. */
#ifndef PGO_ANALYSIS_HEAP_WRAPPERS_H
#define PGO_ANALYSIS_HEAP_WRAPPERS_H

#include "src/model/heap.h"
#include "src/names/catalog.h"

bool is_standard_library(struct name_ref name);

/* Fills an empty set in which each stack starts after the folded wrappers at its leaf, so that its
 * sites are the calls of those wrappers. Contexts keep their indexes, but two may now have equal
 * stacks. It borrows from `from` all but its contexts and sites. After a failure it stays empty. */
bool heap_fold(struct heap_set *set, const struct heap_set *from, struct catalog *catalog,
	       const uint64_t *folded, struct job *job);
void folded_heap_free(struct heap_set *set);

#endif
