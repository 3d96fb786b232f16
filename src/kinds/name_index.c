#include "src/kinds/name_index.h"

#include "src/base/bitset.h"

static const char activity[] = "Indexing functions";

static bool allocate(struct name_index *name_index, size_t names, size_t owners, size_t calls)
{
	name_index->first = array_new(names, sizeof *name_index->first);
	name_index->next_copy = array_new(owners, sizeof *name_index->next_copy);
	if (!name_index->first || !name_index->next_copy)
		return false;
	memset(name_index->first, 0xff, names * sizeof *name_index->first);
	return vec_reserve(&name_index->calls, calls);
}

static void add_copy(struct name_index *name_index, name_id name, uint32_t owner)
{
	name_index->next_copy[owner] = name_index->first[name].copy;
	name_index->first[name].copy = owner;
}

static bool add_call(struct name_index *name_index, name_id name, struct indexed_call call)
{
	if (name == NONE)
		return true;
	call.next = name_index->first[name].call;
	name_index->first[name].call = (uint32_t)name_index->calls.len;
	return vec_push(&name_index->calls, call);
}

static bool add_values(struct name_index *name_index, const struct counter_set *set,
		       uint32_t record, enum value_kind kind)
{
	const struct counter_extras *extras = &set->extras.at[set->records.at[record].extras];

	for (uint32_t i = extras->site_count[kind]; i-- > 0;) {
		uint32_t site = extras->first_site[kind] + i;
		struct value_site values = set->sites.at[site];

		for (uint32_t entry = values.first; entry < values.first + values.count; entry++)
			if (!add_call(name_index, (name_id)set->values.at[entry].value,
				      (struct indexed_call){ record, site, entry }))
				return false;
	}
	return true;
}

static bool fill_counters(struct name_index *name_index, const struct counter_set *set,
			  size_t names, struct job *job)
{
	size_t count = set->records.len;

	if (!allocate(name_index, names, count, 0))
		return job_no_memory(job);
	for (uint32_t i = (uint32_t)count; i-- > 0;) {
		add_copy(name_index, set->records.at[i].name, i);
		if (set->records.at[i].extras != NONE &&
		    !(add_values(name_index, set, i, VALUE_CALL_TARGET) &&
		      add_values(name_index, set, i, VALUE_VTABLE)))
			return job_no_memory(job);
		if (!job_tick(job, activity, count - i, count))
			return false;
	}
	return true;
}

static bool link_frames(struct name_index *name_index, const struct sample_set *set,
			struct job *job)
{
	name_index->parent = array_new(set->frames.len, sizeof *name_index->parent);
	name_index->duplicated = bitset_new(set->frames.len);
	if (!name_index->parent || !name_index->duplicated)
		return job_no_memory(job);
	for (uint32_t i = 0, open = NONE; i < set->frames.len; open = i++) {
		while (open != NONE && set->frames.at[open].end <= i)
			open = name_index->parent[open];
		name_index->parent[i] = open;
		if (open != NONE && (bitset_has(name_index->duplicated, open) ||
				     (sample_metadata(set, i).attributes & ATTRIBUTE_DUPLICATED)))
			bitset_add(name_index->duplicated, i);
		if (!job_tick(job, activity, i, 2 * set->frames.len))
			return false;
	}
	return true;
}

static bool add_targets(struct name_index *name_index, const struct sample_set *set, uint32_t frame)
{
	uint32_t first = set->frames.at[frame].first_line;

	for (uint32_t site = first; site < first + set->frames.at[frame].line_count; site++) {
		const struct sample_line *line = &set->lines.at[site];

		for (uint32_t i = line->first_target; i < line->first_target + line->target_count;
		     i++)
			if (!add_call(name_index, set->targets.at[i].name,
				      (struct indexed_call){ frame, site, i }))
				return false;
	}
	return true;
}

/* The count of its first location, where inlined frames win a tie. They must be done before. */
static uint64_t estimate_entries(const struct name_index *name_index, const struct sample_set *set,
				 uint32_t index)
{
	const struct sample_frame *frame = &set->frames.at[index];
	uint64_t first_site = UINT64_MAX;
	uint64_t count = 0;

	for (uint32_t child = index + 1; child < frame->end; child = set->frames.at[child].end) {
		uint64_t site = location_key(set->frames.at[child].site);

		if (site <= first_site) {
			count = saturating_add(site < first_site ? 0 : count,
					       name_index->entries[child]);
			first_site = site;
		}
	}
	if (frame->line_count &&
	    location_key(set->lines.at[frame->first_line].location) < first_site)
		count = set->lines.at[frame->first_line].count;
	return count ? count : frame->total > 0;
}

static bool fill_samples(struct name_index *name_index, const struct sample_set *set, size_t names,
			 struct job *job)
{
	size_t count = set->frames.len;

	name_index->entries = array_new(count, sizeof *name_index->entries);
	if (!name_index->entries || !allocate(name_index, names, count, set->targets.len))
		return job_no_memory(job);
	if (!link_frames(name_index, set, job))
		return false;
	for (uint32_t i = (uint32_t)count; i-- > 0;) {
		add_copy(name_index, set->frames.at[i].name, i);
		name_index->entries[i] = estimate_entries(name_index, set, i);
		if (!add_targets(name_index, set, i))
			return job_no_memory(job);
		if (!job_tick(job, activity, 2 * count - i, 2 * count))
			return false;
	}
	return true;
}

bool name_index_fill(struct name_index *name_index, const struct pgo_profile *profile,
		     enum data_id data, struct job *job)
{
	const struct counter_set *counters = profile_counters(profile, data);
	size_t names = names_count(&profile->names);

	if (name_index->first ||
	    (counters ? fill_counters(name_index, counters, names, job)
		      : fill_samples(name_index, &profile->samples, names, job)))
		return true;
	name_index_free(name_index);
	return false;
}

void name_index_free(struct name_index *name_index)
{
	free(name_index->first);
	free(name_index->next_copy);
	vec_free(&name_index->calls);
	free(name_index->parent);
	free(name_index->entries);
	free(name_index->duplicated);
	*name_index = (struct name_index){ 0 };
}
