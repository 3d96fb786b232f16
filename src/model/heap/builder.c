/* Adds frames, stacks and contexts to a heap_set, and finds repeats with hash indexes. */
#include "src/model/heap/builder.h"

#include "src/base/limits.h"

static uint32_t no_memory(struct heap_builder *builder)
{
	job_no_memory(builder->job);
	return NONE;
}

void heap_builder_free(struct heap_builder *builder)
{
	vec_free(&builder->stacks);
	index_free(&builder->frames_by_value);
	index_free(&builder->stacks_by_frames);
	index_free(&builder->call_sites_by_place);
	index_free(&builder->entries_by_place);
	index_free(&builder->sampled_by_name);
	index_free(&builder->cold_by_name);
}

name_id heap_add_name(struct heap_builder *builder, struct text text)
{
	struct names *names = &builder->profile->names;

	if (text.len > LIMIT_NAME)
		return names_append(names, text, builder->job); /* fails, and reports the limit */

	name_id id = names_intern_guid(names, guid_of(text), builder->job);

	if (id == NONE || names_text(names, id).at)
		return id;
	text = arena_copy(&builder->profile->arena, text);
	if (!text.at)
		return no_memory(builder);
	names_recover(names, id, text);
	names->entries.at[id].recovered = false;
	return id;
}

uint32_t heap_add_frame(struct heap_builder *builder, struct heap_frame frame)
{
	struct heap_set *set = &builder->profile->heap;
	struct index *index = &builder->frames_by_value;
	struct index_probe probe = index_probe(index, heap_frame_hash(frame));

	if (frame.name == NONE)
		return NONE;
	for (uint32_t id; (id = index_next(index, &probe)) != NONE;)
		if (heap_frames_equal(set->frames.at[id], frame))
			return id;
	if (!vec_push(&set->frames, frame) ||
	    !index_add(index, probe.hash, (uint32_t)set->frames.len - 1))
		return no_memory(builder);
	return (uint32_t)set->frames.len - 1;
}

uint32_t *heap_push_frames(struct heap_builder *builder, size_t count)
{
	struct heap_set *set = &builder->profile->heap;

	if (count > LIMIT_DEPTH - (set->stack_frames.len - builder->open_stack))
		job_fail(builder->job, PGO_ERR_LIMIT,
			 "a call stack is deeper than the limit of 4,096 frames");
	else if (!vec_reserve(&set->stack_frames, MAX(count, 1)))
		no_memory(builder);
	if (!job_ok(builder->job))
		return NULL;
	set->stack_frames.len += count;
	return &set->stack_frames.at[set->stack_frames.len - count];
}

bool heap_push_frame(struct heap_builder *builder, uint32_t frame)
{
	uint32_t *slot = frame == NONE ? NULL : heap_push_frames(builder, 1);

	if (slot)
		*slot = frame;
	return slot;
}

uint32_t heap_end_stack(struct heap_builder *builder)
{
	struct heap_set *set = &builder->profile->heap;
	struct index *index = &builder->stacks_by_frames;
	uint32_t depth = (uint32_t)set->stack_frames.len - builder->open_stack;
	struct heap_stack stack = { depth ? builder->open_stack : 0, depth };
	struct text bytes = heap_stack_bytes(set, stack);
	struct index_probe probe = index_probe(index, hash_text(bytes));

	if (!job_ok(builder->job))
		return NONE;
	for (uint32_t id; (id = index_next(index, &probe)) != NONE;) {
		if (text_equal(bytes, heap_stack_bytes(set, builder->stacks.at[id].stack))) {
			set->stack_frames.len = builder->open_stack;
			return id;
		}
	}
	builder->open_stack += depth;
	if (!vec_push(&builder->stacks, (struct built_stack){ stack, NONE }) ||
	    !index_add(index, probe.hash, (uint32_t)builder->stacks.len - 1))
		return no_memory(builder);
	return (uint32_t)builder->stacks.len - 1;
}

uint32_t heap_add_context(struct heap_builder *builder, uint32_t stack)
{
	struct heap_set *set = &builder->profile->heap;

	if (stack == NONE)
		return NONE;

	struct built_stack *built = &builder->stacks.at[stack];

	if (built->context == NONE) {
		if (!vec_push(&set->contexts, (struct heap_context){ built->stack, .info = NONE }))
			return no_memory(builder);
		built->context = (uint32_t)set->contexts.len - 1;
	}
	return built->context;
}

heap_info_id heap_add_info(struct heap_builder *builder, const struct heap_info *info)
{
	struct heap_set *set = &builder->profile->heap;
	heap_info_id id = (heap_info_id)set->values.len;
	size_t size = heap_packed_size(info->known);

	if (!vec_reserve(&set->values, size))
		return no_memory(builder);
	heap_info_pack(info, &set->values.at[id]);
	set->values.len += size;
	set->schema |= info->known;
	return id;
}

void heap_grow_info(struct heap_set *set, heap_info_id id, const struct heap_info *more)
{
	struct heap_info sum = heap_info_at(set, id);

	heap_info_add(&sum, more);
	heap_info_pack(&sum, &set->values.at[id]);
}

bool heap_add_entry(struct heap_builder *builder, struct heap_entry entry)
{
	return entry.function != NONE && entry.context != NONE && entry.info != NONE &&
	       (vec_push(&builder->profile->heap.entries, entry) || job_no_memory(builder->job));
}

bool heap_add_buckets(struct heap_builder *builder, uint32_t context, const uint64_t *buckets,
		      size_t count)
{
	struct heap_set *set = &builder->profile->heap;

	if (context == NONE)
		return false;

	struct heap_context *owner = &set->contexts.at[context];

	if (count > owner->bucket_count) {
		size_t first = set->buckets.len;

		if (!vec_resize(&set->buckets, first + count))
			return job_no_memory(builder->job);
		memcpy(&set->buckets.at[first], &set->buckets.at[owner->first_bucket],
		       owner->bucket_count * sizeof *buckets);
		owner->first_bucket = (uint32_t)first;
		owner->bucket_count = (uint32_t)count;
	}
	for (size_t i = 0; i < count; i++) {
		uint64_t *bucket = &set->buckets.at[owner->first_bucket + i];

		*bucket = saturating_add(*bucket, buckets[i]);
	}
	return true;
}

bool heap_add_call_site(struct heap_builder *builder, name_id function, uint32_t stack)
{
	struct heap_set *set = &builder->profile->heap;

	if (function == NONE || stack == NONE)
		return false;

	struct heap_call_site site = { function, builder->stacks.at[stack].stack,
				       .first_callee = (uint32_t)set->callees.len };

	return vec_push(&set->call_sites, site) || job_no_memory(builder->job);
}

bool heap_add_call_site_once(struct heap_builder *builder, name_id function, uint32_t stack)
{
	struct heap_set *set = &builder->profile->heap;
	struct index *index = &builder->call_sites_by_place;
	struct index_probe probe = index_probe(index, hash_pair(function, stack));

	if (stack == NONE)
		return false;

	struct heap_stack chain = builder->stacks.at[stack].stack;

	for (uint32_t id; (id = index_next(index, &probe)) != NONE;) {
		const struct heap_call_site *site = &set->call_sites.at[id];

		if (site->function == function && !memcmp(&site->stack, &chain, sizeof chain))
			return true;
	}
	return heap_add_call_site(builder, function, stack) &&
	       (index_add(index, probe.hash, (uint32_t)set->call_sites.len - 1) ||
		job_no_memory(builder->job));
}

bool heap_add_callee(struct heap_builder *builder, name_id callee)
{
	struct heap_set *set = &builder->profile->heap;

	if (callee == NONE)
		return false;
	if (!vec_push(&set->callees, callee))
		return job_no_memory(builder->job);
	vec_last(&set->call_sites)->callee_count++;
	return true;
}

name_id heap_add_data_string(struct heap_builder *builder, struct text text)
{
	struct names *strings = &builder->profile->heap.data.strings;
	name_id id = names_find_text(strings, text);

	if (id != NONE)
		return id;
	text = arena_copy(&builder->profile->arena, text);
	return text.at ? names_intern(strings, text, builder->job) : no_memory(builder);
}

bool heap_add_data_symbol(struct heap_builder *builder, struct data_symbol symbol, bool cold)
{
	struct data_access *data = &builder->profile->heap.data;
	struct index *index = cold ? &builder->cold_by_name : &builder->sampled_by_name;
	struct index_probe probe = index_probe(index, hash_pair(symbol.name, symbol.hash));
	uint32_t count = (uint32_t)(cold ? data->cold.len : data->sampled.len);

	if (!job_ok(builder->job))
		return false;
	symbol.first_place = (uint32_t)data->places.len - symbol.place_count;
	for (uint32_t id; (id = index_next(index, &probe)) != NONE;) {
		struct data_symbol *known = cold ? &data->cold.at[id] : &data->sampled.at[id];

		if (known->name == symbol.name && known->hash == symbol.hash) {
			known->accesses = saturating_add(known->accesses, symbol.accesses);
			data->places.len = symbol.first_place;
			return true;
		}
	}
	return ((cold ? vec_push(&data->cold, symbol) : vec_push(&data->sampled, symbol)) &&
		index_add(index, probe.hash, count)) ||
	       job_no_memory(builder->job);
}
