/* Copies one profile's heap into another, adding up the contexts that have equal stacks. */
#include "src/model/heap/builder.h"

struct merge {
	struct heap_builder *builder;
	const struct pgo_profile *from;
	uint32_t *frames, *contexts; /* the new index of each frame and context of `from` */
};

static name_id copy_name(struct merge *merge, name_id id)
{
	const struct names *names = &merge->from->names;

	if (names_text(names, id).at)
		return heap_add_name(merge->builder, names_text(names, id));
	return names_intern_guid(&merge->builder->profile->names, names_guid(names, id),
				 merge->builder->job);
}

static bool copy_frame(struct merge *merge, size_t index)
{
	struct heap_frame frame = merge->from->heap.frames.at[index];

	frame.name = copy_name(merge, frame.name);
	merge->frames[index] = heap_add_frame(merge->builder, frame);
	return merge->frames[index] != NONE;
}

static uint32_t copy_stack(struct merge *merge, struct heap_stack stack)
{
	for (size_t i = stack.first; i < stack.first + stack.depth; i++)
		heap_push_frame(merge->builder,
				merge->frames[merge->from->heap.stack_frames.at[i]]);
	return heap_end_stack(merge->builder);
}

static bool copy_context(struct merge *merge, size_t index)
{
	const struct heap_set *from = &merge->from->heap;
	const struct heap_context *source = &from->contexts.at[index];
	struct heap_set *set = &merge->builder->profile->heap;
	struct heap_info info = heap_info_at(from, source->info);
	uint32_t context = heap_add_context(merge->builder, copy_stack(merge, source->stack));

	merge->contexts[index] = context;
	if (context == NONE)
		return false;
	if (set->contexts.at[context].info == NONE)
		set->contexts.at[context].info = heap_add_info(merge->builder, &info);
	else
		heap_grow_info(set, set->contexts.at[context].info, &info);
	if (source->bucket_count)
		heap_add_buckets(merge->builder, context, &from->buckets.at[source->first_bucket],
				 source->bucket_count);
	return job_ok(merge->builder->job);
}

/* An entry shares its context's statistics, and so grows with them. */
static bool copy_entry(struct merge *merge, size_t index)
{
	struct heap_builder *builder = merge->builder;
	const struct heap_set *set = &builder->profile->heap;
	struct heap_entry source = merge->from->heap.entries.at[index];
	uint32_t context = merge->contexts[source.context];
	struct heap_entry entry = { copy_name(merge, source.function), context,
				    set->contexts.at[context].info };
	struct index_probe probe =
		index_probe(&builder->entries_by_place, hash_pair(entry.function, context));

	for (uint32_t id; (id = index_next(&builder->entries_by_place, &probe)) != NONE;)
		if (!memcmp(&set->entries.at[id], &entry, sizeof entry))
			return true;
	return heap_add_entry(builder, entry) &&
	       (index_add(&builder->entries_by_place, probe.hash, (uint32_t)set->entries.len - 1) ||
		job_no_memory(builder->job));
}

/* A call site keeps the callees of the first profile that has it. */
static bool copy_call_site(struct merge *merge, size_t index)
{
	const struct heap_set *from = &merge->from->heap, *set = &merge->builder->profile->heap;
	const struct heap_call_site *site = &from->call_sites.at[index];
	size_t before = set->call_sites.len;
	name_id function = copy_name(merge, site->function);
	bool ok = heap_add_call_site_once(merge->builder, function, copy_stack(merge, site->stack));

	for (size_t i = 0; ok && set->call_sites.len > before && i < site->callee_count; i++)
		ok = heap_add_callee(merge->builder,
				     copy_name(merge, from->callees.at[site->first_callee + i]));
	return ok;
}

static bool copy_symbol(struct merge *merge, size_t index)
{
	const struct data_access *from = &merge->from->heap.data;
	struct heap_builder *builder = merge->builder;
	bool cold = index >= from->sampled.len;
	struct data_symbol symbol =
		cold ? from->cold.at[index - from->sampled.len] : from->sampled.at[index];

	if (symbol.name != NONE)
		symbol.name =
			heap_add_data_string(builder, names_text(&from->strings, symbol.name));
	for (size_t i = 0; i < symbol.place_count; i++) {
		struct data_place place = from->places.at[symbol.first_place + i];

		place.file = heap_add_data_string(builder, names_text(&from->strings, place.file));
		if (!vec_push(&builder->profile->heap.data.places, place))
			return job_no_memory(builder->job);
	}
	return heap_add_data_symbol(builder, symbol, cold);
}

static bool copy_all(struct merge *merge, size_t count, bool (*copy)(struct merge *, size_t))
{
	for (size_t i = 0; i < count; i++)
		if (!job_tick(merge->builder->job, "Merging heap profiles", i, count) ||
		    !copy(merge, i))
			return false;
	return true;
}

bool heap_merge(struct heap_builder *builder, const struct pgo_profile *from)
{
	const struct heap_set *source = &from->heap;
	struct heap_set *set = &builder->profile->heap;
	struct merge merge = { builder, from, array_new(source->frames.len, sizeof(uint32_t)),
			       array_new(source->contexts.len, sizeof(uint32_t)) };
	bool ok = ((merge.frames && merge.contexts) || job_no_memory(builder->job)) &&
		  copy_all(&merge, source->frames.len, copy_frame) &&
		  copy_all(&merge, source->contexts.len, copy_context) &&
		  copy_all(&merge, source->entries.len, copy_entry) &&
		  copy_all(&merge, source->call_sites.len, copy_call_site) &&
		  copy_all(&merge, source->data.sampled.len + source->data.cold.len, copy_symbol);

	set->schema |= source->schema;
	set->from_section |= source->from_section;
	set->section_version = MAX(set->section_version, source->section_version);
	set->unsymbolised.stacks += source->unsymbolised.stacks;
	set->unsymbolised.bytes =
		saturating_add(set->unsymbolised.bytes, source->unsymbolised.bytes);
	free(merge.frames);
	free(merge.contexts);
	return ok;
}
