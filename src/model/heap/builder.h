/* Builds a heap_set, storing equal frames and stacks once.
 * A function that returns an index returns NONE on failure. Given NONE as an argument, it fails
 * without setting a new error. */
#ifndef PGO_MODEL_HEAP_BUILDER_H
#define PGO_MODEL_HEAP_BUILDER_H

#include "src/model/profile.h"

struct built_stack {
	struct heap_stack stack;
	uint32_t context; /* NONE until an allocation has this stack */
};

/* Set the first two members and zero the rest. The profile's heap must be empty. */
struct heap_builder {
	struct pgo_profile *profile;
	struct job *job;

	VEC(struct built_stack) stacks;
	uint32_t open_stack; /* where the frames of the unfinished stack start */
	struct index frames_by_value, stacks_by_frames, call_sites_by_place, entries_by_place;
	struct index sampled_by_name, cold_by_name;
};

void heap_builder_free(struct heap_builder *builder);

/* Find or add the function whose GUID is the hash of this text. The text is copied. */
name_id heap_add_name(struct heap_builder *builder, struct text text);
uint32_t heap_add_frame(struct heap_builder *builder, struct heap_frame frame);

/* Push a stack's frames, leaf first. heap_end_stack() then returns its index in `stacks`. */
bool heap_push_frame(struct heap_builder *builder, uint32_t frame);
/* Push `count` frames for the caller to fill in. Returns NULL on failure. */
uint32_t *heap_push_frames(struct heap_builder *builder, size_t count);
uint32_t heap_end_stack(struct heap_builder *builder);

/* Find or add the context of a stack, which must not be empty. */
uint32_t heap_add_context(struct heap_builder *builder, uint32_t stack);
heap_info_id heap_add_info(struct heap_builder *builder, const struct heap_info *info);
void heap_grow_info(struct heap_set *set, heap_info_id id, const struct heap_info *more);
bool heap_add_entry(struct heap_builder *builder, struct heap_entry entry);
bool heap_add_buckets(struct heap_builder *builder, uint32_t context, const uint64_t *buckets,
		      size_t count);

bool heap_add_call_site(struct heap_builder *builder, name_id function, uint32_t stack);
/* Add a call site, unless an earlier call of this function added an equal one. */
bool heap_add_call_site_once(struct heap_builder *builder, name_id function, uint32_t stack);
/* Add a callee to the call site that was added last. */
bool heap_add_callee(struct heap_builder *builder, name_id callee);

/* Find or add a string of the data-access profile. The text is copied. */
name_id heap_add_data_string(struct heap_builder *builder, struct text text);
/* Push the symbol's places just before. If it is already there, only its accesses are added. */
bool heap_add_data_symbol(struct heap_builder *builder, struct data_symbol symbol, bool cold);

/* Give each context its statistics, from the entries. */
bool heap_count_entries(struct heap_builder *builder);

/* Add another profile's heap. Do not mix this with the functions above. The result is complete
 * after each call, and lists each context once in a record, however many profiles were added. */
bool heap_merge(struct heap_builder *builder, const struct pgo_profile *from);

#endif
