#include "src/analysis/function/counter_records.h"

#include "src/base/sort.h"
#include "src/kinds/name_index.h"

enum {
	LARGEST_EXACT_SIZE = 8,
	OPEN_BUCKET = 513,
	OLD_OPEN_BUCKET = 8192,
	LAST_OLD_INDEXED = 6, /* versions that LLVM 11 wrote */
	LAST_OLD_RAW = 5,
};

static const char activity[] = "Gathering value sites";

static uint64_t site_total(const struct counter_set *set, struct value_site site)
{
	uint64_t total = 0;

	for (uint32_t i = 0; i < site.count; i++)
		total = saturating_add(total, set->values.at[site.first + i].count);
	return total;
}

/* Put the rows from `first` on in order. */
static bool sort_values(site_values *rows, size_t first, struct job *job)
{
	size_t count = rows->len - first;

	if (count < 2)
		return true;

	struct sort_item *items = array_new(count, sizeof *items);
	struct site_value *copy = array_new(count, sizeof *copy);
	bool ok = (items && copy) || job_no_memory(job);

	for (uint32_t i = 0; ok && i < count; i++) {
		copy[i] = rows->at[first + i];
		items[i] = (struct sort_item){ copy[i].kind == VALUE_MEMOP_SIZE
						       ? copy[i].value->value
						       : ~copy[i].value->count,
					       i };
	}
	ok = ok && sort_by_key(items, count, job);
	for (size_t i = 0; ok && i < count; i++)
		rows->at[first + i] = copy[items[i].id];
	free(items);
	free(copy);
	return ok;
}

static bool add_sites(site_values *rows, const struct counter_set *set,
		      const struct counter_record *record, enum value_kind kind, struct job *job)
{
	const struct counter_extras *extras = &set->extras.at[record->extras];

	for (uint32_t i = 0; i < extras->site_count[kind]; i++) {
		struct value_site site = set->sites.at[extras->first_site[kind] + i];
		struct site_value row = { record, NULL, kind, i, site_total(set, site) };
		size_t first = rows->len;

		for (uint32_t v = 0; v < MAX(site.count, 1); v++) {
			row.value = site.count ? &set->values.at[site.first + v] : NULL;
			if (!vec_push(rows, row))
				return job_no_memory(job);
		}
		if (!sort_values(rows, first, job) || !job_tick(job, activity, i, 0))
			return false;
	}
	return true;
}

static bool add_callers(site_values *rows, const struct counter_set *set,
			const struct name_index *name_index, name_id name, struct job *job)
{
	for (uint32_t at = name_index->first[name].call; at != NONE;
	     at = name_index->calls.at[at].next) {
		struct indexed_call call = name_index->calls.at[at];
		const struct counter_record *record = &set->records.at[call.owner];
		const struct counter_extras *extras = &set->extras.at[record->extras];
		enum value_kind kind = call.site - extras->first_site[VALUE_CALL_TARGET] <
						       extras->site_count[VALUE_CALL_TARGET]
					       ? VALUE_CALL_TARGET
					       : VALUE_VTABLE;
		struct site_value row = { record, &set->values.at[call.entry], kind,
					  call.site - extras->first_site[kind],
					  site_total(set, set->sites.at[call.site]) };

		if (!vec_push(rows, row))
			return job_no_memory(job);
		if (!job_tick(job, activity, rows->len, 0))
			return false;
	}
	return sort_values(rows, 0, job);
}

bool records_find(struct function_records *found, struct study *study, enum data_id data,
		  name_id name, uint32_t chosen, struct job *job)
{
	const struct counter_set *set = profile_counters(study_profile(study), data);
	const struct name_index *name_index = data_set_index(study_data_set(study, data), job);

	if (!name_index)
		return false;
	for (uint32_t at = name_index->first[name].copy; at != NONE;
	     at = name_index->next_copy[at]) {
		const struct counter_record *record = &set->records.at[at];

		found->all_records++;
		if (chosen != NONE && chosen != at)
			continue;
		if (!vec_push(&found->records, at))
			return job_no_memory(job);
		for (enum value_kind kind = 0; record->extras != NONE && kind < VALUE_KINDS; kind++)
			if (!add_sites(&found->values[kind], set, record, kind, job))
				return false;
	}
	return add_callers(&found->callers, set, name_index, name, job);
}

void records_free(struct function_records *found)
{
	vec_free(&found->records);
	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++)
		vec_free(&found->values[kind]);
	vec_free(&found->callers);
	found->all_records = 0;
}

/* LLVM 12 kept the raw version, and a later tool may rewrite an old file: sizes decide first. */
bool memop_buckets_are_old(const struct pgo_profile *profile, const struct counter_set *set)
{
	for (size_t i = 0; i < set->extras.len; i++) {
		const struct counter_extras *extras = &set->extras.at[i];

		for (uint32_t s = 0; s < extras->site_count[VALUE_MEMOP_SIZE]; s++) {
			struct value_site site =
				set->sites.at[extras->first_site[VALUE_MEMOP_SIZE] + s];

			for (uint32_t v = site.first; v < site.first + site.count; v++)
				if (set->values.at[v].value > LARGEST_EXACT_SIZE + 1)
					return set->values.at[v].value == OLD_OPEN_BUCKET;
		}
	}
	return (profile->format == FORMAT_INDEXED && profile->version <= LAST_OLD_INDEXED) ||
	       (profile->format == FORMAT_RAW && profile->version <= LAST_OLD_RAW);
}

uint64_t memop_bucket_end(uint64_t size, bool old)
{
	if (size <= LARGEST_EXACT_SIZE)
		return size;
	if (old)
		return size < OLD_OPEN_BUCKET ? OLD_OPEN_BUCKET - 1 : UINT64_MAX;
	if (size == OPEN_BUCKET)
		return UINT64_MAX;
	return size < OPEN_BUCKET && powerof2(size - 1) ? 2 * (size - 1) - 1 : size;
}
