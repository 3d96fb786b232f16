/* Reads indexed profiles (.profdata), pointing into the file for names and counters. */
#include <inttypes.h>

#include "formats/counters/indexed/references.h"
#include "formats/counters/layout.h"
#include "formats/counters/name_blob.h"
#include "formats/counters/releases.h"
#include "formats/counters/values.h"
#include "formats/heap/section.h"
#include "src/base/parallel.h"
#include "src/model/merge/counter_sum.h"

enum {
	SMALLEST_ENTRY = 4 * sizeof(uint64_t), /* a GUID, two sizes and a hash */
	LOOK_AHEAD = 2048,
	RECENT_GUIDS = 1 << 16,
	PREFAULTED_NAMES = 1 << 18, /* Their entries and records fill whole huge pages. */
	STRIDE = 4 << 20,           /* bytes walked between two reports of progress */
};

struct indexed {
	struct input *input;
	struct pgo_profile *profile;
	uint64_t offsets[INDEXED_SECTIONS]; /* 0 for a section that it lacks */
	struct cursor start;                /* at the start of the functions */
	struct cursor payload;              /* limited to the functions */
	size_t name_count;
	void *first_name, *first_record; /* the memory reserved for names and records */
	struct names referenced;         /* the GUIDs that traces and values refer to */

	size_t passed;     /* the walk has finished with this many bytes of the file */
	bool shared_names; /* some name has several records */
};

static bool recognises(struct text bytes)
{
	return text_starts_with(bytes, INDEXED_MAGIC);
}

static bool read_header(struct cursor *c, struct pgo_profile *profile, uint64_t *offsets)
{
	cursor_bytes(c, INDEXED_MAGIC.len);

	struct cursor at_version = *c;
	uint32_t version = read_version_word(c, &profile->counter_flags);

	if (!indexed_writers(version))
		return cursor_fail(&at_version, PGO_ERR_UNSUPPORTED,
				   "indexed profile version %" PRIu32
				   " is %s; this pgoview reads versions 1 to %d",
				   version, version ? "too new" : "unknown", INDEXED_NEWEST);
	profile->format = FORMAT_INDEXED;
	profile->format_name = "indexed instrumentation profile";
	profile->version = version;
	profile->writers = indexed_writers(version);
	cursor_u64(c); /* the largest counter 0, in early versions */
	if (cursor_u64(c))
		return cursor_fail(c, PGO_ERR_MALFORMED, "damaged: the hash type is not MD5");
	for (enum indexed_section section = 0; section < INDEXED_SECTIONS; section++)
		offsets[section] = has_section_offset(version, section) ? cursor_u64(c) : 0;
	return cursor_ok(c);
}

/* The stored summary can leave records out, so pgoview always computes its own. */
static void skip_summary(struct cursor *c)
{
	c->part = "the summary";

	uint64_t fields = cursor_u64(c);
	uint64_t cutoffs = cursor_u64(c);

	cursor_bytes(c, cursor_fit(c, fields, 8, "fields") * 8);
	cursor_bytes(c, cursor_fit(c, cutoffs, 24, "cutoffs") * 24);
}

static struct text read_padded_bytes(struct cursor *c)
{
	struct text bytes = cursor_bytes(c, cursor_u64(c));

	cursor_pad8(c, bytes.len);
	return bytes;
}

/* Before version 14, each bitmap byte is stored as a 64-bit word. */
static struct text read_wide_bitmap(struct cursor *c, struct arena *arena)
{
	size_t len = cursor_count(c, sizeof(uint64_t), "bitmap bytes");
	char *bytes = len ? arena_array(arena, len, 1) : NULL;

	if (len && !bytes)
		len = job_no_memory(c->job);
	for (size_t i = 0; i < len; i++)
		bytes[i] = (char)cursor_u64(c);
	return (struct text){ bytes, len };
}

static bool read_extras(struct indexed *file, struct cursor *c, struct counter_set *set,
			struct counter_extras *extras)
{
	uint64_t version = file->profile->version;

	*extras = (struct counter_extras){ 0 };
	if (version >= INDEXED_UNIFORMITY) {
		extras->bitmap = read_padded_bytes(c);
		extras->uniformity = read_padded_bytes(c);
	} else if (version >= INDEXED_BITMAPS) {
		extras->bitmap = read_wide_bitmap(c, &file->profile->arena);
	}
	return version < INDEXED_VALUES || read_value_block(c, NULL, set, extras);
}

/* Most records end with empty bitmaps and an empty value block. */
static bool skip_empty_extras(struct cursor *c, uint64_t version)
{
	size_t bitmaps = (version >= INDEXED_BITMAPS) + (version >= INDEXED_UNIFORMITY);
	size_t size = bitmaps * sizeof(uint64_t) + EMPTY_VALUE_BLOCK;

	if (version < INDEXED_VALUES || cursor_left(c) < size ||
	    load_le64(c->at + size - EMPTY_VALUE_BLOCK) != EMPTY_VALUE_BLOCK)
		return false;
	for (size_t i = 0; i < bitmaps; i++)
		if (load_le64(c->at + i * sizeof(uint64_t)))
			return false;
	c->at += size;
	return true;
}

static bool read_record(struct indexed *file, struct cursor *c, name_id name)
{
	uint64_t version = file->profile->version;
	struct counter_record record = { .name = name, .hash = cursor_u64(c) };
	struct counter_set *set = set_for_hash(file->profile, record.hash);
	struct counter_extras extras;
	size_t count = version >= INDEXED_RECORD_LISTS ? cursor_count(c, 8, "counters")
						       : cursor_left(c) / 8;

	if (count >= NONE)
		return cursor_fail(c, PGO_ERR_MALFORMED, "damaged: %zu counters", count);
	record.count = (uint32_t)count;
	record.counts = cursor_bytes(c, count * 8).at;

	bool plain = skip_empty_extras(c, version);

	return (plain || read_extras(file, c, set, &extras)) && cursor_ok(c) &&
	       add_record(set, record, plain ? NULL : &extras, c->job);
}

static bool read_entry(struct indexed *file, struct cursor *c)
{
	/* The processor cannot prefetch by itself: each size says where the next entry is. */
	for (size_t ahead = LOOK_AHEAD; ahead < LOOK_AHEAD + 256; ahead += 64)
		__builtin_prefetch(c->at + MIN(ahead, cursor_left(c)));

	uint64_t guid = cursor_u64(c);
	uint64_t name_size = cursor_u64(c);
	uint64_t data_size = cursor_u64(c);
	struct text text = cursor_bytes(c, name_size);
	struct cursor data = cursor_take(c, data_size, "a function's record");
	name_id name = names_append_hashed(&file->profile->names, text, guid, c->job);

	while (read_record(file, &data, name) && cursor_left(&data))
		file->shared_names = true;
	return cursor_ok(c);
}

/* Report progress, and release the mapped pages already read, which few reports need again. */
static bool report_progress(struct indexed *file, const struct cursor *c)
{
	size_t offset = cursor_offset(c) / STRIDE * STRIDE;

	if (offset == file->passed)
		return true;
	profile_drop_pages(file->profile, text_slice(file->input->bytes, file->passed, offset));
	file->passed = offset;
	return job_step(c->job, "Reading", offset, file->input->bytes.len);
}

/* The buckets lie back to back, so the bucket array is needed only for its count of names. */
static bool open_functions(struct indexed *file, struct cursor *c)
{
	struct pgo_profile *profile = file->profile;
	uint64_t buckets_offset = file->offsets[SECTION_BUCKETS];
	struct cursor buckets = cursor_at(c, buckets_offset, "the hash table");
	uint64_t bucket_count = cursor_u64(&buckets);
	uint64_t name_count = cursor_u64(&buckets);

	cursor_fit(&buckets, bucket_count, sizeof(uint64_t), "buckets");
	if (buckets_offset < cursor_offset(c))
		return cursor_fail(c, PGO_ERR_MALFORMED,
				   "damaged: the hash table should start before this point");
	file->payload = cursor_take(c, buckets_offset - cursor_offset(c), "the functions");
	file->name_count = cursor_fit(&file->payload, name_count, SMALLEST_ENTRY, "names");
	if (!vec_reserve(&profile->names.entries, file->name_count) ||
	    !vec_reserve(&profile->counts.records, file->name_count))
		return job_no_memory(c->job);
	file->first_name = profile->names.entries.at;
	file->first_record = profile->counts.records.at;
	return cursor_ok(c);
}

static bool read_functions(struct indexed *file, struct job *job)
{
	struct cursor payload = file->payload;

	payload.job = job;
	for (size_t left = file->name_count; left && report_progress(file, &payload);) {
		size_t in_bucket = cursor_u16(&payload);

		if (!in_bucket || in_bucket > left)
			return cursor_fail(&payload, PGO_ERR_MALFORMED,
					   "damaged: a bucket has %zu of the last %zu names",
					   in_bucket, left);
		for (left -= in_bucket; in_bucket; in_bucket--)
			if (!read_entry(file, &payload))
				return false;
	}
	if (cursor_left(&payload) >= SMALLEST_ENTRY)
		return cursor_fail(&payload, PGO_ERR_MALFORMED,
				   "damaged: there are more than the %zu declared names",
				   file->name_count);
	return cursor_ok(&payload);
}

static bool read_vtable_names(struct input *input, struct cursor c)
{
	struct pgo_profile *profile = input->profile;
	uint64_t size = cursor_u64(&c);
	struct cursor blob = cursor_take(&c, size, c.part);
	name_id name = (name_id)names_count(&profile->names);

	cursor_pad8(&c, size);
	if (!read_name_blob(input, &blob, &profile->names))
		return false;
	for (; name < names_count(&profile->names); name++)
		if (!vec_push(&profile->vtable_names, name))
			return job_no_memory(c.job);
	return true;
}

/* Traces repeat the same few functions. `recent` has the id that was last found for the low bits of
 * a GUID, which spares most searches. */
static name_id intern_traced(struct names *traced, name_id *recent, uint64_t guid, struct job *job)
{
	name_id *id = &recent[guid % RECENT_GUIDS];

	if (*id >= names_count(traced) || traced->entries.at[*id].guid != guid)
		*id = names_intern_guid(traced, guid, job);
	return *id;
}

static bool read_trace(struct cursor *c, struct names *traced, name_id *recent,
		       struct trace_set *set)
{
	struct trace trace = { .weight = cursor_u64(c), .first = (uint32_t)set->entries.len };
	size_t length = cursor_count(c, sizeof(uint64_t), "functions");

	trace.count = (uint32_t)length;
	if (!vec_push(&set->traces, trace) || !vec_reserve(&set->entries, length))
		return job_no_memory(c->job);
	for (size_t i = 0; i < length && job_tick(c->job, "Reading traces", set->entries.len, 0);
	     i++)
		set->entries.at[set->entries.len++] =
			intern_traced(traced, recent, cursor_u64(c), c->job);
	return cursor_ok(c);
}

static bool read_traces(struct indexed *file, struct cursor c)
{
	struct trace_set *set = &file->profile->traces;
	size_t count = cursor_count(&c, 2 * sizeof(uint64_t), "traces");
	name_id *recent = array_new(RECENT_GUIDS, sizeof *recent);
	bool ok = recent || job_no_memory(c.job);

	set->stream_size = cursor_u64(&c);
	for (size_t i = 0; ok && i < count; i++)
		ok = job_tick(c.job, "Reading traces", i, count) &&
		     read_trace(&c, &file->referenced, recent, set);
	free(recent);
	return ok && cursor_ok(&c);
}

enum part {
	PART_FUNCTIONS,
	PART_PREFAULT, /* Another core maps the memory that the functions are about to fill. */
	PART_TRACES,
	PARTS,
};

/* The two arrays fill up together, so take them by turns to stay ahead of both. */
static void prefault_functions(const struct indexed *file)
{
	for (size_t done = 0; done < file->name_count; done += PREFAULTED_NAMES) {
		size_t count = MIN(file->name_count - done, PREFAULTED_NAMES);

		array_prefault((struct counter_record *)file->first_record + done,
			       count * sizeof(struct counter_record));
		array_prefault((struct name *)file->first_name + done, count * sizeof(struct name));
	}
}

static bool read_part(const struct task *task)
{
	struct indexed *file = task->context;
	struct cursor c = file->start;

	c.job = task->job;
	if (task->part == PART_FUNCTIONS)
		return read_functions(file, task->job);
	if (task->part == PART_PREFAULT) {
		prefault_functions(file);
		return true;
	}
	return !file->offsets[SECTION_TRACES] ||
	       !(file->profile->counter_flags & COUNTERS_TEMPORAL) ||
	       read_traces(file, cursor_at(&c, file->offsets[SECTION_TRACES], "the traces"));
}

static bool read_sections(struct indexed *file, const struct cursor *c)
{
	struct pgo_profile *profile = file->profile;
	const uint64_t *offsets = file->offsets;

	if (offsets[SECTION_BINARY_IDS]) {
		struct cursor section = cursor_at(c, offsets[SECTION_BINARY_IDS], "the binary ids");
		struct cursor ids = cursor_take(&section, cursor_u64(&section), section.part);

		if (!read_binary_ids(&ids, true, profile))
			return false;
	}
	if (offsets[SECTION_VTABLE_NAMES] &&
	    !read_vtable_names(file->input,
			       cursor_at(c, offsets[SECTION_VTABLE_NAMES], "the vtable names")))
		return false;
	if (!resolve_references(profile, &file->referenced, c->job) ||
	    (file->shared_names && !sum_equal_records(profile, c->job)))
		return false;
	if (offsets[SECTION_MEMPROF] && (profile->counter_flags & COUNTERS_MEMPROF)) {
		struct cursor section = cursor_at(c, offsets[SECTION_MEMPROF], "the heap profile");

		return cursor_ok(c) && read_memprof_section(file->input, &section);
	}
	return true;
}

static bool read_indexed(struct input *input)
{
	struct pgo_profile *profile = input->profile;
	struct indexed file = { .input = input, .profile = profile };
	struct cursor c = cursor_over(input->bytes, "the header", input->job);

	if (!read_header(&c, profile, file.offsets))
		return false;
	if (profile->version >= INDEXED_SUMMARY) {
		skip_summary(&c);
		if (profile->counter_flags & COUNTERS_CONTEXT_SENSITIVE)
			skip_summary(&c);
	}
	file.start = c;

	bool ok = cursor_ok(&c) && open_functions(&file, &c) &&
		  parallel_run(PARTS, read_part, &file, NULL, c.job) && read_sections(&file, &c);

	names_free(&file.referenced);
	return ok;
}

const struct reader indexed_reader = { recognises, read_indexed };
