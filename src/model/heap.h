/* The allocation contexts of a MemProf profile. */
#ifndef PGO_MODEL_HEAP_H
#define PGO_MODEL_HEAP_H

#include "src/model/location.h"
#include "src/model/names.h"

/* No two frames are equal. */
struct heap_frame {
	name_id name;
	struct location location; /* where it calls the frame before it, or allocates */
	bool inlined;             /* into the frame after it */
};

struct heap_stack {
	uint32_t first, depth; /* in `stack_frames`, leaf first */
};

/* No two contexts have equal stacks, and no stack is empty. */
struct heap_context {
	struct heap_stack stack;
};

struct heap_set {
	VEC(struct heap_frame) frames;
	VEC(uint32_t) stack_frames; /* indexes of `frames` */
	VEC(struct heap_context) contexts;
};

/* Depth 0 is the leaf. */
static inline const struct heap_frame *heap_frame_at(const struct heap_set *set,
						     struct heap_stack stack, size_t depth)
{
	return &set->frames.at[set->stack_frames.at[stack.first + depth]];
}

static inline void heap_set_free(struct heap_set *set)
{
	vec_free(&set->frames);
	vec_free(&set->stack_frames);
	vec_free(&set->contexts);
}

#endif
