#include "src/function/mentions.h"

#include "src/base/bitset.h"

static const char activity[] = "Indexing functions";

static bool allocate(struct mentions *mentions, size_t names, size_t owners, size_t calls)
{
	mentions->first = array_new(names, sizeof *mentions->first);
	mentions->next_copy = array_new(owners, sizeof *mentions->next_copy);
	if (!mentions->first || !mentions->next_copy)
		return false;
	memset(mentions->first, 0xff, names * sizeof *mentions->first);
	return vec_reserve(&mentions->calls, calls);
}

static void add_copy(struct mentions *mentions, name_id name, uint32_t owner)
{
	mentions->next_copy[owner] = mentions->first[name].copy;
	mentions->first[name].copy = owner;
}

static bool add_call(struct mentions *mentions, name_id name, struct call_mention call)
{
	if (name == NONE)
		return true;
	call.next = mentions->first[name].call;
	mentions->first[name].call = (uint32_t)mentions->calls.len;
	return vec_push(&mentions->calls, call);
}

static bool add_values(struct mentions *mentions, const struct counter_set *set, uint32_t record,
		       enum value_kind kind)
{
	const struct counter_extras *extras = &set->extras.at[set->records.at[record].extras];

	for (uint32_t i = extras->site_count[kind]; i-- > 0;) {
		uint32_t site = extras->first_site[kind] + i;
		struct value_site values = set->sites.at[site];

		for (uint32_t entry = values.first; entry < values.first + values.count; entry++)
			if (!add_call(mentions, (name_id)set->values.at[entry].value,
				      (struct call_mention){ record, site, entry }))
				return false;
	}
	return true;
}

static bool fill_counters(struct mentions *mentions, const struct counter_set *set, size_t names,
			  struct job *job)
{
	size_t count = set->records.len;

	if (!allocate(mentions, names, count, 0))
		return job_no_memory(job);
	for (uint32_t i = (uint32_t)count; i-- > 0;) {
		add_copy(mentions, set->records.at[i].name, i);
		if (set->records.at[i].extras != NONE &&
		    !(add_values(mentions, set, i, VALUE_CALL_TARGET) &&
		      add_values(mentions, set, i, VALUE_VTABLE)))
			return job_no_memory(job);
		if (!job_tick(job, activity, count - i, count))
			return false;
	}
	return true;
}

static bool link_frames(struct mentions *mentions, const struct sample_set *set, struct job *job)
{
	mentions->parent = array_new(set->frames.len, sizeof *mentions->parent);
	mentions->duplicated = bitset_new(set->frames.len);
	if (!mentions->parent || !mentions->duplicated)
		return job_no_memory(job);
	for (uint32_t i = 0, open = NONE; i < set->frames.len; open = i++) {
		while (open != NONE && set->frames.at[open].end <= i)
			open = mentions->parent[open];
		mentions->parent[i] = open;
		if (open != NONE && (bitset_has(mentions->duplicated, open) ||
				     (sample_metadata(set, i).attributes & ATTRIBUTE_DUPLICATED)))
			bitset_add(mentions->duplicated, i);
		if (!job_tick(job, activity, i, 2 * set->frames.len))
			return false;
	}
	return true;
}

static bool add_targets(struct mentions *mentions, const struct sample_set *set, uint32_t frame)
{
	uint32_t first = set->frames.at[frame].first_line;

	for (uint32_t site = first; site < first + set->frames.at[frame].line_count; site++) {
		const struct sample_line *line = &set->lines.at[site];

		for (uint32_t i = line->first_target; i < line->first_target + line->target_count;
		     i++)
			if (!add_call(mentions, set->targets.at[i].name,
				      (struct call_mention){ frame, site, i }))
				return false;
	}
	return true;
}

/* The count of its first location, where inlined frames win a tie. They must be done before. */
static uint64_t estimate_entries(const struct mentions *mentions, const struct sample_set *set,
				 uint32_t index)
{
	const struct sample_frame *frame = &set->frames.at[index];
	uint64_t first_site = UINT64_MAX;
	uint64_t count = 0;

	for (uint32_t child = index + 1; child < frame->end; child = set->frames.at[child].end) {
		uint64_t site = location_key(set->frames.at[child].site);

		if (site <= first_site) {
			count = saturating_add(site < first_site ? 0 : count,
					       mentions->entries[child]);
			first_site = site;
		}
	}
	if (frame->line_count &&
	    location_key(set->lines.at[frame->first_line].location) < first_site)
		count = set->lines.at[frame->first_line].count;
	return count ? count : frame->total > 0;
}

static bool fill_samples(struct mentions *mentions, const struct sample_set *set, size_t names,
			 struct job *job)
{
	size_t count = set->frames.len;

	mentions->entries = array_new(count, sizeof *mentions->entries);
	if (!mentions->entries || !allocate(mentions, names, count, set->targets.len))
		return job_no_memory(job);
	if (!link_frames(mentions, set, job))
		return false;
	for (uint32_t i = (uint32_t)count; i-- > 0;) {
		add_copy(mentions, set->frames.at[i].name, i);
		mentions->entries[i] = estimate_entries(mentions, set, i);
		if (!add_targets(mentions, set, i))
			return job_no_memory(job);
		if (!job_tick(job, activity, 2 * count - i, 2 * count))
			return false;
	}
	return true;
}

bool mentions_fill(struct mentions *mentions, const struct pgo_profile *profile, enum data_set data,
		   struct job *job)
{
	const struct counter_set *counters = profile_counters(profile, data);
	size_t names = names_count(&profile->names);

	if (mentions->first || (counters ? fill_counters(mentions, counters, names, job)
					 : fill_samples(mentions, &profile->samples, names, job)))
		return true;
	mentions_free(mentions);
	return false;
}

void mentions_free(struct mentions *mentions)
{
	free(mentions->first);
	free(mentions->next_copy);
	vec_free(&mentions->calls);
	free(mentions->parent);
	free(mentions->entries);
	free(mentions->duplicated);
	*mentions = (struct mentions){ 0 };
}
