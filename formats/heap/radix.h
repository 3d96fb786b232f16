/* Builds the radix tree array of a MemProf section, in which stacks share their outer frames.
 * The array is built from its end, since a stack can only jump forward. */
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
	VEC(uint32_t) frames;      /* the frames in use, in the order of the file's frame array */
	uint32_t *number_plus_one; /* by frame: 1 + its index in `frames`, or 0 */
	struct id_map place_by_stack, place_by_call;
};

bool radix_add(struct radix *radix, struct heap_stack stack);
/* Returns where a stack starts in the array. Call it only after all stacks are added. */
uint32_t radix_index(const struct radix *radix, struct heap_stack stack);
void radix_write(const struct radix *radix, struct buffer *out);
void radix_free(struct radix *radix);

#endif
