/* Sorts counter records into hash buckets, and writes each with its bitmaps and value sites. */
#include "formats/counters/indexed/write_table.h"

#include "formats/counters/layout.h"

struct table {
	struct selection *selection;
	const struct pgo_profile *profile;
	struct buffer *out;
	struct job *job;
	unsigned version;
};

static uint64_t stored_value(const struct table *table, enum value_kind kind, uint64_t value)
{
	if (kind == VALUE_MEMOP_SIZE)
		return value;
	return value == NONE ? 0 : names_guid(&table->profile->names, (name_id)value);
}

static bool put_sites(const struct table *table, const struct counter_set *set,
		      const struct counter_extras *extras, enum value_kind kind)
{
	const struct value_site *sites = &set->sites.at[extras->first_site[kind]];
	uint32_t count = extras->site_count[kind];

	buffer_le(table->out, kind, 4);
	buffer_le(table->out, count, 4);
	for (uint32_t i = 0; i < count; i++)
		buffer_le(table->out, MIN(sites[i].count, SITE_CAPACITY), 1);
	put_padding(table->out, count);
	for (uint32_t i = 0; i < count; i++) {
		if (!order_site(table->selection, set, sites[i]))
			return false;
		for (uint32_t j = 0; j < MIN(sites[i].count, SITE_CAPACITY); j++) {
			struct value value = set->values.at[table->selection->site_order.at[j].id];

			buffer_le(table->out, stored_value(table, kind, value.value), 8);
			buffer_le(table->out, value.count, 8);
		}
	}
	return true;
}

static bool put_values(const struct table *table, const struct counter_set *set,
		       struct counter_extras extras)
{
	uint64_t start = buffer_position(table->out);

	if (table->version < INDEXED_VTABLES)
		extras.site_count[VALUE_VTABLE] = 0;
	buffer_le(table->out, 0, 4);
	buffer_le(table->out, kinds_with_sites(&extras), 4);
	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++)
		if (extras.site_count[kind] && !put_sites(table, set, &extras, kind))
			return false;
	buffer_patch_le(table->out, start, buffer_position(table->out) - start, 4);
	return true;
}

static bool put_record(const struct table *table, struct selected selected)
{
	const struct counter_record *record = selected.record;
	struct counter_extras extras = counter_extras_of(selected.set, record);

	buffer_le(table->out, record->hash, 8);
	buffer_le(table->out, record->count, 8);
	buffer_add(table->out, (struct text){ record->counts, record->count * sizeof(uint64_t) });
	if (table->version >= INDEXED_UNIFORMITY) {
		put_padded_bytes(table->out, extras.bitmap);
		put_padded_bytes(table->out, extras.uniformity);
	} else if (table->version >= INDEXED_BITMAPS) {
		buffer_le(table->out, extras.bitmap.len, 8);
		for (size_t i = 0; i < extras.bitmap.len; i++)
			buffer_le(table->out, (uint8_t)extras.bitmap.at[i], 8);
	}
	return put_values(table, selected.set, extras);
}

static name_id name_at(const struct table *table, size_t position)
{
	return selected_record(table->profile, table->selection->records.at[position].id)
		.record->name;
}

/* Write the name of the record at `*next` with all its records, and advance `*next`. */
static bool put_entry(const struct table *table, size_t *next)
{
	const struct selection *selection = table->selection;
	name_id name = name_at(table, *next);
	struct text text = names_text(&table->profile->names, name);

	buffer_le(table->out, names_guid(&table->profile->names, name), 8);
	buffer_le(table->out, text.len, 8);

	uint64_t size_offset = buffer_position(table->out);

	buffer_le(table->out, 0, 8);
	buffer_add(table->out, text);

	uint64_t start = buffer_position(table->out);

	for (; *next < selection->records.len && name_at(table, *next) == name; ++*next)
		if (!job_tick(table->job, "Writing", *next, selection->records.len) ||
		    !put_record(table,
				selected_record(table->profile, selection->records.at[*next].id)))
			return false;
	buffer_patch_le(table->out, size_offset, buffer_position(table->out) - start, 8);
	return true;
}

/* The records must be sorted, with their bucket as their key. */
static bool put_buckets(const struct table *table, uint64_t *offsets)
{
	const struct sort_item *records = table->selection->records.at;
	size_t count = table->selection->records.len;

	for (size_t next = 0; next < count;) {
		uint64_t bucket = records[next].key;
		size_t names = 0;

		offsets[bucket] = buffer_position(table->out);
		buffer_le(table->out, 0, 2);
		for (; next < count && records[next].key == bucket; names++)
			if (!put_entry(table, &next))
				return false;
		if (names > UINT16_MAX)
			return job_fail(
				table->job, PGO_ERR_UNSUPPORTED,
				"%zu names have nearly the same hash, more than the format holds",
				names);
		buffer_patch_le(table->out, offsets[bucket], names, 2);
	}
	return true;
}

bool write_function_table(struct selection *selection, unsigned version, uint64_t *array_offset)
{
	struct output *output = selection->output;
	struct table table = { selection, output->profile, &output->bytes, output->job, version };
	struct sort_item *records = selection->records.at;
	size_t count = selection->records.len, names = 0, buckets = 1;

	for (size_t i = 0; i < count; i++)
		records[i].key = name_at(&table, i);
	if (!names_index_guids(&output->profile->names, table.job) ||
	    !sort_by_key(records, count, table.job))
		return false;
	for (size_t i = 0; i < count; i++)
		names += !i || records[i].key != records[i - 1].key;
	while (buckets <= names * 4 / 3)
		buckets *= 2;
	for (size_t i = 0; i < count; i++)
		records[i].key =
			names_guid(&table.profile->names, (name_id)records[i].key) % buckets;

	uint64_t *offsets = array_new(buckets, sizeof *offsets);
	bool ok = (offsets || job_no_memory(table.job)) && sort_by_key(records, count, table.job) &&
		  put_buckets(&table, offsets);

	put_padding(table.out, buffer_position(table.out) % 8);
	*array_offset = buffer_position(table.out);
	buffer_le(table.out, buckets, 8);
	buffer_le(table.out, names, 8);
	for (size_t i = 0; ok && i < buckets; i++)
		buffer_le(table.out, offsets[i], 8);
	free(offsets);
	return ok;
}
