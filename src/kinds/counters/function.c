/* Describes one function of a counter profile: its counters, value sites and indirect callers. */
#include "src/kinds/counters/counters.h"

enum {
	LARGEST_EXACT_SIZE = 8,
	OPEN_BUCKET = 513,
	OLD_OPEN_BUCKET = 8192,
	LAST_OLD_INDEXED = 6, /* versions that LLVM 11 wrote */
	LAST_OLD_RAW = 5,
};

/* LLVM 12 changed the buckets but not the raw version, and a later tool may rewrite an old file.
 * So the version decides only if no size in the profile does. */
static bool memop_buckets_are_old(const struct pgo_profile *profile, const struct counter_set *set)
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

/* Returns a row for a value site, without a value yet. */
static struct relation site_row(const struct counter_set *set, const struct counter_record *record,
				enum value_kind kind, uint32_t id)
{
	struct value_site site = set->sites.at[id];
	struct relation row = { { NONE, { id - counter_extras_of(set, record).first_site[kind] } },
				.flags = kind == VALUE_VTABLE ? RELATION_VTABLE : 0,
				.copy = NONE,
				.record = record };

	for (uint32_t i = 0; i < site.count; i++)
		row.site_total =
			saturating_add(row.site_total, set->values.at[site.first + i].count);
	return row;
}

static bool add_row(struct relations *table, struct relation row, struct job *job)
{
	return (vec_push(&table->rows, row) || job_no_memory(job)) &&
	       job_tick(job, "Gathering counters and value sites", table->rows.len, 0);
}

static bool add_sites(struct relations *table, const struct counter_set *set,
		      const struct counter_record *record, enum value_kind kind, struct job *job)
{
	struct counter_extras extras = counter_extras_of(set, record);

	for (uint32_t i = 0; i < extras.site_count[kind]; i++) {
		struct value_site site = set->sites.at[extras.first_site[kind] + i];
		struct relation empty = site_row(set, record, kind, extras.first_site[kind] + i);
		size_t first = table->rows.len;

		if (!site.count && !add_row(table, empty, job))
			return false;
		for (uint32_t v = site.first; v < site.first + site.count; v++) {
			struct relation row = empty;

			relation_count(&row, set->values.at[v].count);
			if (kind == VALUE_MEMOP_SIZE)
				row.min_size = set->values.at[v].value;
			else
				row.key.name = (name_id)set->values.at[v].value;
			if (!add_row(table, row, job))
				return false;
		}
		if (!relations_sort(table, first, kind == VALUE_MEMOP_SIZE ? BY_SIZE : BY_COUNT,
				    job))
			return false;
	}
	return true;
}

static bool add_record(const struct data_set *data, struct function_details *details,
		       const struct counter_record *record, struct job *job)
{
	const struct counter_set *set = data->counters;
	struct relations *tables = details->tables;
	bool has_entry = counter_zero_is_entry(record, data->profile->counter_flags);
	bool ok = vec_push(&details->records, *record) || job_no_memory(job);

	details->chosen_self = saturating_add(details->chosen_self, record->sum);
	for (uint32_t i = 0; ok && !record->pseudo && i < record->count; i++) {
		struct relation row = { { NONE, { i } },
					.flags = !i && has_entry ? RELATION_ENTRY : 0,
					.copy = NONE,
					.record = record };

		relation_count(&row, counter_at(record, i));
		ok = add_row(&tables[DETAIL_COUNTERS], row, job);
	}
	return ok &&
	       add_sites(&tables[DETAIL_INDIRECT_CALLS], set, record, VALUE_CALL_TARGET, job) &&
	       add_sites(&tables[DETAIL_VTABLES], set, record, VALUE_VTABLE, job) &&
	       add_sites(&tables[DETAIL_SIZES], set, record, VALUE_MEMOP_SIZE, job);
}

static bool add_caller(struct relations *table, const struct counter_set *set,
		       struct indexed_call call, struct job *job)
{
	const struct counter_record *record = &set->records.at[call.owner];
	struct counter_extras extras = counter_extras_of(set, record);
	bool is_call = call.site - extras.first_site[VALUE_CALL_TARGET] <
		       extras.site_count[VALUE_CALL_TARGET];
	struct relation row =
		site_row(set, record, is_call ? VALUE_CALL_TARGET : VALUE_VTABLE, call.site);

	row.key.name = record->name;
	row.copy = call.owner;
	relation_count(&row, set->values.at[call.entry].count);
	return add_row(table, row, job);
}

bool counters_describe_function(struct data_set *data, struct function_details *details,
				struct job *job)
{
	const struct counter_set *set = data->counters;
	const struct name_index *index = data_set_index(data, job);
	struct relations *sizes = &details->tables[DETAIL_SIZES];

	if (!index)
		return false;
	if (details->copy >= set->records.len ||
	    set->records.at[details->copy].name != details->name)
		details->copy = NONE;
	for (uint32_t at = index->first[details->name].copy; at != NONE;
	     at = index->next_copy[at]) {
		details->copies++;
		if ((details->copy == NONE || details->copy == at) &&
		    !add_record(data, details, &set->records.at[at], job))
			return false;
	}
	for (uint32_t at = index->first[details->name].call; at != NONE;
	     at = index->calls.at[at].next)
		if (!add_caller(&details->tables[DETAIL_INDIRECT_CALLERS], set, index->calls.at[at],
				job))
			return false;

	bool old = sizes->rows.len && memop_buckets_are_old(data->profile, set);

	for (size_t i = 0; i < sizes->rows.len; i++)
		sizes->rows.at[i].max_size = memop_bucket_end(sizes->rows.at[i].min_size, old);
	return counters_describe_lines(data, details, job);
}
