/* Putting a heap_set together: equal frames and stacks become one, and each context counts once.
 * What returns an index gives NONE on failure, and fails quietly when it is given NONE. */
#ifndef PGO_MODEL_HEAP_BUILDER_H
#define PGO_MODEL_HEAP_BUILDER_H

#include "src/model/profile.h"

struct built_stack {
	struct heap_stack stack;
	uint32_t context; /* NONE while nothing allocates there */
};

/* Set the first two members and zero the rest. The profile's heap must be empty. */
struct heap_builder {
	struct pgo_profile *profile;
	struct job *job;

	VEC(struct built_stack) stacks;
	uint32_t open_stack; /* where the frames of the stack in the making start */
	struct index frames_by_value, stacks_by_frames, call_sites_by_place, entries_by_place;
	struct index sampled_by_name, cold_by_name;
};

void heap_builder_free(struct heap_builder *builder);

/* The function whose GUID is that of this text, which is copied. */
name_id heap_add_name(struct heap_builder *builder, struct text text);
uint32_t heap_add_frame(struct heap_builder *builder, struct heap_frame frame);

/* Push a stack's frames, leaf first, and end it to learn its index in `stacks`. */
bool heap_push_frame(struct heap_builder *builder, uint32_t frame);
/* Room for that many at once, for the caller to fill. NULL on failure. */
uint32_t *heap_push_frames(struct heap_builder *builder, size_t count);
uint32_t heap_end_stack(struct heap_builder *builder);

/* The context of a stack that is not empty. */
uint32_t heap_add_context(struct heap_builder *builder, uint32_t stack);
heap_info_id heap_add_info(struct heap_builder *builder, const struct heap_info *info);
/* Add `more` to packed statistics, in place. */
void heap_grow_info(struct heap_set *set, heap_info_id id, const struct heap_info *more);
bool heap_add_entry(struct heap_builder *builder, struct heap_entry entry);
/* Add to a context's histogram. */
bool heap_add_buckets(struct heap_builder *builder, uint32_t context, const uint64_t *buckets,
		      size_t count);

bool heap_add_call_site(struct heap_builder *builder, name_id function, uint32_t stack);
/* The same, unless this function has added it before. */
bool heap_add_call_site_once(struct heap_builder *builder, name_id function, uint32_t stack);
/* To the call site that was added last. */
bool heap_add_callee(struct heap_builder *builder, name_id callee);

/* A string of the data-access profile, which is copied. */
name_id heap_add_data_string(struct heap_builder *builder, struct text text);
/* Its places must be the last of the set's. A symbol that is there already gains its accesses. */
bool heap_add_data_symbol(struct heap_builder *builder, struct data_symbol symbol, bool cold);

/* Give each context its statistics, from the entries. */
bool heap_count_entries(struct heap_builder *builder);

/* Add another profile's heap, in place of all the above. The result is complete after each call,
 * and has one entry for each context in a record, however many profiles went in. */
bool heap_merge(struct heap_builder *builder, const struct pgo_profile *from);

#endif
