/* Finds where names occur in a sample profile: as frames, call targets and callers. */
#include "src/kinds/samples/samples.h"

static bool link_frames(struct name_index *index, const struct sample_set *set, struct job *job)
{
	index->parent = array_new(set->frames.len, sizeof *index->parent);
	index->duplicated = bitset_new(set->frames.len);
	if (!index->parent || !index->duplicated)
		return job_no_memory(job);
	for (uint32_t i = 0, open = NONE; i < set->frames.len; open = i++) {
		while (open != NONE && set->frames.at[open].end <= i)
			open = index->parent[open];
		index->parent[i] = open;
		if (open != NONE &&
		    (bitset_has(index->duplicated, open) || sample_is_duplicate(set, i)))
			bitset_add(index->duplicated, i);
		if (!job_tick(job, INDEXING, i, 2 * set->frames.len))
			return false;
	}
	return true;
}

static bool add_targets(struct name_index *index, const struct sample_set *set, uint32_t frame)
{
	uint32_t first = set->frames.at[frame].first_line;

	for (uint32_t site = first; site < first + set->frames.at[frame].line_count; site++) {
		struct sample_line line = sample_line_at(set, site);

		for (uint32_t i = line.first_target; i < line.first_target + line.target_count; i++)
			if (!name_index_add_call(index, set->targets.at[i].name,
						 (struct indexed_call){ frame, site, i }))
				return false;
	}
	return true;
}

/* LLVM takes the count at a frame's first location, and prefers inlined frames to a line there.
 * The estimates of the frame's children must be ready. */
static uint64_t estimate_entries(const struct name_index *index, const struct sample_set *set,
				 uint32_t at)
{
	const struct sample_frame *frame = &set->frames.at[at];
	uint64_t first_site = UINT64_MAX;
	uint64_t count = 0;

	for (uint32_t child = at + 1; child < frame->end; child = set->frames.at[child].end) {
		uint64_t site = location_key(set->frames.at[child].site);

		if (site <= first_site) {
			count = saturating_add(site < first_site ? 0 : count,
					       index->entries[child]);
			first_site = site;
		}
	}
	if (frame->line_count &&
	    location_key(sample_line_at(set, frame->first_line).location) < first_site)
		count = sample_line_at(set, frame->first_line).count;
	return count ? count : frame->total > 0;
}

bool samples_index_names(const struct data_set *data, struct name_index *index, struct job *job)
{
	const struct sample_set *set = &data->profile->samples;
	size_t names = names_count(&data->profile->names);
	size_t count = set->frames.len;

	index->entries = array_new(count, sizeof *index->entries);
	if (!index->entries || !name_index_allocate(index, names, count, set->targets.len))
		return job_no_memory(job);
	if (!link_frames(index, set, job))
		return false;
	for (uint32_t i = (uint32_t)count; i-- > 0;) {
		name_index_add_copy(index, set->frames.at[i].name, i);
		index->entries[i] = estimate_entries(index, set, i);
		if (!add_targets(index, set, i))
			return job_no_memory(job);
		if (!job_tick(job, INDEXING, 2 * count - i, 2 * count))
			return false;
	}
	return true;
}

static struct name_use use_in_frame(const struct sample_set *set, enum name_role role,
				    uint32_t frame, struct location site, uint64_t count)
{
	bool has_site = role != USE_FUNCTION && role != USE_CONTEXT;

	return (struct name_use){ role,  DATA_SAMPLES, set->frames.at[frame].name,
				  frame, has_site,     true,
				  site,  count };
}

static bool context_has(const struct sample_set *set, const struct sample_record *record,
			name_id name)
{
	for (size_t depth = 0; depth < record->caller_count; depth++)
		if (set->callers.at[record->first_caller + depth].name == name)
			return true;
	return false;
}

bool samples_find_uses(struct data_set *data, name_id name, struct name_uses *uses, struct job *job)
{
	const struct sample_set *set = &data->profile->samples;
	const struct name_index *index = data_set_index(data, job);
	bool more = true;

	if (!index)
		return false;
	for (uint32_t i = index->first[name].copy; more && i != NONE; i = index->next_copy[i]) {
		bool inlined = index->parent[i] != NONE;

		more = name_uses_add(uses,
				     use_in_frame(set, inlined ? USE_INLINED : USE_FUNCTION,
						  inlined ? index->parent[i] : i,
						  set->frames.at[i].site, set->frames.at[i].total),
				     job);
	}
	for (uint32_t i = index->first[name].call; more && i != NONE; i = index->calls.at[i].next) {
		const struct indexed_call *call = &index->calls.at[i];

		more = name_uses_add(uses,
				     use_in_frame(set, USE_CALL_TARGET, call->owner,
						  sample_line_at(set, call->site).location,
						  set->targets.at[call->entry].count),
				     job);
	}
	for (size_t i = 0; more && i < set->vtables.len; i++) {
		const struct vtable_count *vtable = &set->vtables.at[i];

		if (vtable->name == name)
			more = name_uses_add(uses,
					     use_in_frame(set, USE_VTABLE, vtable->frame,
							  vtable->location, vtable->count),
					     job);
	}
	for (size_t i = 0; more && set->callers.len && i < set->records.len; i++) {
		uint32_t frame = set->records.at[i].frame;

		if (context_has(set, &set->records.at[i], name))
			more = name_uses_add(uses,
					     use_in_frame(set, USE_CONTEXT, frame,
							  (struct location){ 0 },
							  set->frames.at[frame].total),
					     job);
	}
	return more;
}
