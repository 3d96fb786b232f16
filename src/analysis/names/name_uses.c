#include "src/analysis/names/name_uses.h"

struct search {
	struct name_places *places;
	const struct pgo_profile *profile;
	name_id name;
	struct job *job;
};

/* False once there is no point in going on. */
static bool add(const struct search *search, struct name_place place)
{
	struct name_places *places = search->places;

	places->has_more = places->list.len == MOST_PLACES;
	return !places->has_more && (vec_push(&places->list, place) || job_no_memory(search->job));
}

static bool find_in_counters(const struct search *search, const struct name_index *name_index,
			     enum data_id data)
{
	const struct counter_set *set = profile_counters(search->profile, data);
	struct index_heads first = name_index->first[search->name];

	for (uint32_t i = first.copy; i != NONE; i = name_index->next_copy[i])
		if (!add(search,
			 (struct name_place){ USE_FUNCTION, data, search->name, i,
					      .has_count = true, .count = set->records.at[i].sum }))
			return false;
	for (uint32_t i = first.call; i != NONE; i = name_index->calls.at[i].next) {
		const struct indexed_call *call = &name_index->calls.at[i];
		const struct counter_record *owner = &set->records.at[call->owner];
		struct counter_extras extras = counter_extras_of(set, owner);
		bool vtable = call->site - extras.first_site[VALUE_VTABLE] <
			      extras.site_count[VALUE_VTABLE];

		if (!add(search, (struct name_place){ vtable ? USE_VTABLE : USE_CALL_TARGET, data,
						      owner->name, call->owner, .has_count = true,
						      .count = set->values.at[call->entry].count }))
			return false;
	}
	return true;
}

static bool add_in_frame(const struct search *search, enum name_use use, uint32_t frame,
			 struct location site, uint64_t count)
{
	return add(search, (struct name_place){ use, DATA_SAMPLES,
						search->profile->samples.frames.at[frame].name,
						frame, use != USE_FUNCTION && use != USE_CONTEXT,
						true, site, count });
}

static bool find_in_contexts(const struct search *search)
{
	const struct sample_set *set = &search->profile->samples;

	for (size_t i = 0; set->callers.len && i < set->records.len; i++) {
		const struct sample_record *record = &set->records.at[i];
		size_t depth = 0;

		while (depth < record->caller_count &&
		       set->callers.at[record->first_caller + depth].name != search->name)
			depth++;
		if (depth < record->caller_count &&
		    !add_in_frame(search, USE_CONTEXT, record->frame, (struct location){ 0 },
				  set->frames.at[record->frame].total))
			return false;
	}
	return true;
}

static bool find_in_samples(const struct search *search, const struct name_index *name_index)
{
	const struct sample_set *set = &search->profile->samples;
	struct index_heads first = name_index->first[search->name];

	for (uint32_t i = first.copy; i != NONE; i = name_index->next_copy[i]) {
		uint32_t parent = name_index->parent[i];

		if (!add_in_frame(search, parent == NONE ? USE_FUNCTION : USE_INLINED,
				  parent == NONE ? i : parent, set->frames.at[i].site,
				  set->frames.at[i].total))
			return false;
	}
	for (uint32_t i = first.call; i != NONE; i = name_index->calls.at[i].next) {
		const struct indexed_call *call = &name_index->calls.at[i];

		if (!add_in_frame(search, USE_CALL_TARGET, call->owner,
				  set->lines.at[call->site].location,
				  set->targets.at[call->entry].count))
			return false;
	}
	for (size_t i = 0; i < set->vtables.len; i++) {
		const struct vtable_count *vtable = &set->vtables.at[i];

		if (vtable->name == search->name && !add_in_frame(search, USE_VTABLE, vtable->frame,
								  vtable->location, vtable->count))
			return false;
	}
	return find_in_contexts(search);
}

static bool find_in_heap(const struct search *search)
{
	const struct heap_set *set = &search->profile->heap;

	for (size_t i = 0; i < set->frames.len; i++)
		if (set->frames.at[i].name == search->name &&
		    !add(search,
			 (struct name_place){ USE_STACK_FRAME, DATA_HEAP, search->name, NONE, true,
					      .site = set->frames.at[i].location }))
			return false;
	return true;
}

static bool find_in_traces(const struct search *search)
{
	const struct trace_set *set = &search->profile->traces;
	uint64_t count = 0;

	for (size_t i = 0; i < set->entries.len; i++)
		count += set->entries.at[i] == search->name;
	return !count ||
	       add(search, (struct name_place){ USE_TRACE, DATA_TRACES, search->name, NONE,
						.has_count = true, .count = count });
}

static bool find_in(const struct search *search, struct study *study, enum data_id data)
{
	if (data == DATA_HEAP)
		return find_in_heap(search);
	if (data == DATA_TRACES)
		return find_in_traces(search);

	const struct name_index *name_index = study_name_index(study, data, search->job);

	return name_index && (data == DATA_SAMPLES ? find_in_samples(search, name_index)
						   : find_in_counters(search, name_index, data));
}

bool name_places_find(struct name_places *places, struct study *study, name_id name,
		      struct job *job)
{
	struct search search = { places, study_profile(study), name, job };

	for (enum data_id data = 0; data < DATA_SETS; data++)
		if (profile_has(search.profile, data) && !find_in(&search, study, data))
			break;
	for (size_t i = 0; !places->list.len && i < search.profile->vtable_names.len; i++)
		if (search.profile->vtable_names.at[i] == name &&
		    !add(&search, (struct name_place){ USE_VTABLE, DATA_COUNTS, NONE, NONE }))
			break;
	return job_ok(job);
}
