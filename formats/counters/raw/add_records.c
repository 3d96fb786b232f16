/* Follows a raw record's pointers to its counters, bitmaps and values, and checks their bounds. */
#include "formats/counters/raw/add_records.h"

#include <inttypes.h>

#include "formats/counters/layout.h"
#include "formats/counters/values.h"
#include "src/base/wide.h"

/* The size of a record differs between releases, and nothing but the header's version gives it. */
#define MIXED_RELEASES "likely cause: objects from different LLVM releases were linked together"

enum {
	TIMESTAMP_SIZE = sizeof(uint64_t),
};

static bool claim(struct raw_file *file, uint64_t bytes, struct cursor *place)
{
	if (bytes > file->unclaimed)
		return cursor_fail(
			place, PGO_ERR_MALFORMED,
			"damaged: the records claim many times more than the file holds");
	file->unclaimed -= bytes;
	return true;
}

/* Returns a cursor, in the module's byte order, over the part of a section that a record uses. */
static struct cursor claim_part(struct raw_file *file, struct text section, uint64_t offset,
				uint64_t size, struct cursor *place)
{
	struct cursor part = cursor_over(TEXT(""), place->part, place->job);

	if (offset > section.len || size > section.len - offset)
		cursor_fail(place, PGO_ERR_MALFORMED,
			    "damaged: a function has %" PRIu64 " bytes at offset %" PRId64
			    " of a section of %zu; " MIXED_RELEASES,
			    size, (int64_t)offset, section.len);
	else if (claim(file, size, place))
		part = cursor_over(text_slice(section, offset, offset + size), place->part,
				   place->job);
	part.big_endian = file->module.records.big_endian;
	return part;
}

/* Function-entry coverage sets the temporal flag too, but has no room for a timestamp. */
static bool read_timestamp(struct raw_file *file, struct cursor *c, name_id name)
{
	if (!(file->module.flags & COUNTERS_TEMPORAL) || cursor_left(c) <= TIMESTAMP_SIZE)
		return true;

	struct sort_item call = { cursor_u64(c), name };

	return call.key == 0 || call.key == UINT64_MAX || vec_push(&file->first_calls, call) ||
	       job_no_memory(c->job);
}

static bool read_counters(struct raw_file *file, struct cursor *c, struct counter_record *record)
{
	bool coverage = file->module.flags & COUNTERS_COVERAGE;

	record->count = (uint32_t)(coverage ? cursor_left(c) : cursor_left(c) / sizeof(uint64_t));
	record->counts = c->at;
	if (!coverage && !c->big_endian)
		return true;

	char *counts = arena_array(&file->input->profile->arena, record->count, 8);

	if (!counts)
		return job_no_memory(c->job);
	/* A coverage byte starts as all ones, and is cleared when its block runs. */
	for (size_t i = 0; i < record->count; i++)
		store_le64(counts + i * 8, coverage ? cursor_u8(c) == 0 : cursor_u64(c));
	record->counts = counts;
	return true;
}

/* A block is uniform if the whole GPU wave ran it at least 9 times in 10. Unused bits are set. */
static bool read_uniformity(struct raw_file *file, const struct raw_record *raw,
			    const struct counter_record *record, struct text *uniformity,
			    struct cursor *place)
{
	struct cursor c = claim_part(file, file->module.uniform_counters.bytes,
				     raw->uniform_counters_at, (uint64_t)record->count * 8, place);
	size_t len = howmany((size_t)record->count, 8);
	uint8_t *bits = arena_array(&file->input->profile->arena, len, 1);

	if (!bits)
		return job_no_memory(c.job);
	memset(bits, UINT8_MAX, len);
	for (size_t i = 0; i < record->count; i++)
		if (product_less(cursor_u64(&c), 10, counter_at(record, i), 9))
			bits[i / 8] &= (uint8_t) ~(1U << i % 8);
	*uniformity = (struct text){ (const char *)bits, len };
	return cursor_ok(&c);
}

/* A compiler checks the number of sites, so they are kept even with no values. */
static bool add_empty_sites(struct raw_file *file, const struct raw_record *raw,
			    struct counter_set *set, struct counter_extras *extras,
			    struct cursor *place)
{
	file->valueless_records++;
	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++) {
		extras->first_site[kind] = (uint32_t)set->sites.len;
		extras->site_count[kind] = raw->sites[kind];
		if (!claim(file, raw->sites[kind], place))
			return false;
		if (!vec_resize(&set->sites, set->sites.len + raw->sites[kind]))
			return job_no_memory(place->job);
	}
	return true;
}

/* A block starts with its size. */
static bool holds_whole_block(struct cursor c)
{
	size_t left = cursor_left(&c);

	return left >= EMPTY_VALUE_BLOCK && cursor_u32(&c) <= left;
}

static bool read_values(struct raw_file *file, const struct raw_record *raw,
			struct counter_set *set, struct counter_extras *extras,
			struct cursor *place)
{
	struct target_resolver resolver = { raw_name_at, &file->symbols };

	if (!raw->sites[VALUE_CALL_TARGET] && !raw->sites[VALUE_MEMOP_SIZE] &&
	    !raw->sites[VALUE_VTABLE])
		return true;
	if (file->values && file->input->salvage && !holds_whole_block(*file->values)) {
		file->values->at = file->values->end;
		file->values = NULL;
	}
	if (!file->values)
		return add_empty_sites(file, raw, set, extras, place);

	struct cursor start = *file->values;

	if (!read_value_block(file->values, &resolver, set, extras))
		return false;
	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++)
		if (extras->site_count[kind] != raw->sites[kind])
			return cursor_fail(
				&start, PGO_ERR_MALFORMED,
				"damaged: a function with %u sites has values for %" PRIu32,
				raw->sites[kind], extras->site_count[kind]);
	return true;
}

bool add_raw_record(struct raw_file *file, const struct raw_record *raw, name_id name,
		    struct cursor place)
{
	const struct raw_module *module = &file->module;
	struct counter_set *set = set_for_hash(file->input->profile, raw->hash);
	struct counter_record record = { .name = name, .hash = raw->hash };
	struct counter_extras extras = { 0 };
	struct cursor counters = claim_part(file, module->counters.bytes, raw->counters_at,
					    (uint64_t)raw->counters * module->counter_size, &place);

	if (!cursor_left(&counters))
		return cursor_fail(&place, PGO_ERR_MALFORMED,
				   "damaged: a function has no counters; " MIXED_RELEASES);
	if (name == NONE || !read_timestamp(file, &counters, name) ||
	    !read_counters(file, &counters, &record))
		return false;
	if (raw->bitmap_bytes) {
		struct cursor bitmap = claim_part(file, module->bitmaps.bytes, raw->bitmap_at,
						  raw->bitmap_bytes, &place);

		extras.bitmap = cursor_bytes(&bitmap, cursor_left(&bitmap));
	}
	if (module->uniform_counters.bytes.len &&
	    !read_uniformity(file, raw, &record, &extras.uniformity, &place))
		return false;
	return cursor_ok(&place) && read_values(file, raw, set, &extras, &place) &&
	       add_record(set, record, &extras, place.job) &&
	       raw_layout_add_record(file->input->layout, raw, name, place.job);
}
