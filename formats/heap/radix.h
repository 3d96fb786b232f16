/* The array in which the stacks of a MemProf section share their root ends. It is built from its
 * end, since a stack can only jump forward. */
#ifndef PGO_FORMATS_HEAP_RADIX_H
#define PGO_FORMATS_HEAP_RADIX_H

#include "formats/heap/id_map.h"
#include "src/base/buffer.h"
#include "src/model/heap.h"

/* Set the first two members and zero the rest. */
struct radix {
	const struct heap_set *set;
	struct job *job;

	VEC(uint32_t) backwards;
	VEC(uint32_t) frames;      /* those that are used, in the order of the file's frame array */
	uint32_t *number_plus_one; /* by frame, its place there */
	struct id_map place_by_stack, place_by_call;
};

bool radix_add(struct radix *radix, struct heap_stack stack);
/* Once all are added: where a stack starts. */
uint32_t radix_index(const struct radix *radix, struct heap_stack stack);
void radix_write(const struct radix *radix, struct buffer *out);
void radix_free(struct radix *radix);

#endif
