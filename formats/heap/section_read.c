/* Reads the frames, stacks and records of a MemProf section, in versions 0 to 4. */
#include <inttypes.h>

#include "formats/heap/data_access.h"
#include "formats/heap/id_map.h"
#include "formats/heap/layout.h"
#include "formats/heap/section.h"

enum {
	NEWEST_VERSION = 4,
	PREFETCHED_STACKS = 32,
};

struct table_place {
	uint64_t payload, table;
};

struct section {
	struct input *input;
	struct heap_builder builder;
	unsigned version;
	struct schema schema;
	struct table_place records, frames, stacks;
	uint64_t radix_offset, data_offset;

	/* These are used up to version 2. */
	struct id_map frame_by_id, stack_by_id;
	/* These are used from version 3. */
	VEC(uint32_t) frame_array;
	const uint8_t *radix;
	size_t radix_len;
	uint32_t *stack_plus_one; /* by radix index, once it has been read */
};

static bool read_header(struct section *s, struct cursor *c)
{
	uint64_t start = cursor_offset(c), word = cursor_u64(c);

	/* Version 0 has no version word, and starts with an offset. */
	if (word > start) {
		s->records.table = word;
	} else if (word && word <= NEWEST_VERSION) {
		s->version = (unsigned)word;
	} else {
		return cursor_fail(c, word ? PGO_ERR_UNSUPPORTED : PGO_ERR_MALFORMED,
				   "MemProf version %" PRIu64 " is not known; the newest is %d",
				   word, NEWEST_VERSION);
	}
	if (s->version >= 3) {
		s->radix_offset = cursor_u64(c);
		s->records.payload = cursor_u64(c);
	}
	if (s->version >= 1)
		s->records.table = cursor_u64(c);
	if (s->version <= 2) {
		s->frames.payload = cursor_u64(c);
		s->frames.table = cursor_u64(c);
	}
	if (s->version == 2) {
		s->stacks.payload = cursor_u64(c);
		s->stacks.table = cursor_u64(c);
	}
	if (s->version >= 4) {
		s->data_offset = cursor_u64(c);
		cursor_bytes(c, (uint64_t)cursor_u32(c) * 8); /* the summary, which is recomputed */
	}
	return cursor_ok(c);
}

static bool read_schema(struct section *s, struct cursor *c)
{
	c->part = "the MemProf schema";
	for (size_t left = cursor_count(c, 8, "fields"); left; left--) {
		uint64_t id = cursor_u64(c);

		if (id < 1 || id > HEAP_FIELDS)
			return cursor_fail(c, PGO_ERR_UNSUPPORTED,
					   "field %" PRIu64 " is not known; the newest is %d", id,
					   HEAP_FIELDS);
		if (s->schema.mask & HEAP_BIT(id - 1))
			return cursor_fail(c, PGO_ERR_MALFORMED,
					   "damaged: field %" PRIu64 " is listed twice", id);
		schema_add(&s->schema, (enum heap_field)(id - 1));
	}
	return cursor_ok(c);
}

static struct cursor span(const struct cursor *file, uint64_t from, uint64_t to, const char *part)
{
	struct cursor c = cursor_at(file, from, part);

	if (to < from)
		cursor_fail(&c, PGO_ERR_MALFORMED, "damaged: it ends before it starts");
	return cursor_take(&c, cursor_ok(&c) ? to - from : 0, part);
}

typedef bool item_reader(struct section *s, uint64_t key, struct cursor *data);

/* The buckets of a hash table lie back to back, so their offsets are not needed. */
static bool read_table(struct section *s, const struct cursor *file, struct table_place place,
		       bool has_key_length, const char *part, item_reader *read_item)
{
	struct cursor head = cursor_at(file, place.table, part);
	uint64_t buckets = cursor_u64(&head), declared = cursor_u64(&head);
	struct cursor c = span(file, place.payload, place.table, part);
	size_t count = cursor_fit(&c, declared, 24, "items");

	cursor_fit(&head, buckets, 8, "buckets");
	for (size_t done = 0, in_bucket = 0; done < count && cursor_ok(&c); done++, in_bucket--) {
		if (!in_bucket && !(in_bucket = cursor_u16(&c)))
			return cursor_fail(&c, PGO_ERR_MALFORMED, "damaged: a bucket is empty");
		cursor_u64(&c); /* the hash */
		if (has_key_length && cursor_u64(&c) != 8)
			return cursor_fail(&c, PGO_ERR_MALFORMED,
					   "damaged: a key is not 8 bytes long");

		uint64_t size = cursor_u64(&c), key = cursor_u64(&c);
		struct cursor data = cursor_take(&c, size, part);

		if (!cursor_ok(&c) || !job_tick(c.job, "Reading heap contexts", done, count) ||
		    !read_item(s, key, &data))
			return false;
		if (cursor_left(&data))
			return cursor_fail(&data, PGO_ERR_MALFORMED,
					   "damaged: an item is longer than its content");
	}
	if (cursor_left(&c) >= 8)
		cursor_fail(&c, PGO_ERR_MALFORMED, "damaged: it holds more items than it declares");
	return cursor_ok(&c);
}

static name_id function_of(struct section *s, uint64_t guid)
{
	return names_intern_guid(&s->input->profile->names, guid, s->input->job);
}

static uint32_t read_frame(struct section *s, struct cursor *c)
{
	struct heap_frame frame = { .name = function_of(s, cursor_u64(c)) };

	frame.location.offset = cursor_u32(c);
	frame.location.discriminator = cursor_u32(c);
	frame.inlined = cursor_u8(c);
	return cursor_ok(c) ? heap_add_frame(&s->builder, frame) : NONE;
}

static bool define(struct id_map *map, uint64_t key, uint32_t index, struct cursor *c)
{
	if (id_map_find(map, key) != NONE)
		return cursor_fail(c, PGO_ERR_MALFORMED, "damaged: id %#" PRIx64 " is used twice",
				   key);
	return index != NONE && id_map_add(map, key, index, c->job);
}

static uint32_t look_up(const struct id_map *map, struct cursor *c, const char *what)
{
	uint64_t key = cursor_u64(c);
	uint32_t index = id_map_find(map, key);

	if (index == NONE)
		cursor_fail(c, PGO_ERR_MALFORMED, "damaged: there is no %s %#" PRIx64, what, key);
	return index;
}

static uint32_t read_frame_ids(struct section *s, struct cursor *c, size_t count)
{
	while (count-- && heap_push_frame(&s->builder, look_up(&s->frame_by_id, c, "frame")))
		continue;
	return heap_end_stack(&s->builder);
}

static bool read_frame_item(struct section *s, uint64_t key, struct cursor *data)
{
	return define(&s->frame_by_id, key, read_frame(s, data), data);
}

static bool read_stack_item(struct section *s, uint64_t key, struct cursor *data)
{
	return define(&s->stack_by_id, key, read_frame_ids(s, data, cursor_left(data) / 8), data);
}

static bool read_arrays(struct section *s, const struct cursor *file)
{
	struct cursor frames = span(file, cursor_offset(file), s->radix_offset, "the heap frames");
	struct cursor radix = span(file, s->radix_offset, s->records.payload, "the heap stacks");
	size_t count = cursor_left(&frames) / FRAME_SIZE;

	if (cursor_left(&frames) % FRAME_SIZE)
		return cursor_fail(&frames, PGO_ERR_MALFORMED,
				   "damaged: the last frame is not whole");
	s->radix = radix.at;
	s->radix_len = cursor_left(&radix) / 4;
	s->stack_plus_one = array_new(s->radix_len, sizeof *s->stack_plus_one);
	if (!s->stack_plus_one || !vec_resize(&s->frame_array, count) ||
	    !index_reserve(&s->builder.frames_by_value, count) ||
	    !index_reserve(&s->builder.stacks_by_frames, s->radix_len / 8))
		return job_no_memory(file->job);
	for (size_t i = 0; i < count && job_tick(file->job, "Reading frames", i, count); i++)
		if ((s->frame_array.at[i] = read_frame(s, &frames)) == NONE)
			break;
	return cursor_ok(file);
}

/* Past the end, this returns a value that is invalid as a length, a frame and a jump alike. */
static uint32_t radix_at(const struct section *s, size_t index)
{
	return index < s->radix_len ? load_le32(s->radix + 4 * index) : INT32_MAX;
}

static bool push_radix_frames(struct section *s, size_t at)
{
	size_t depth = radix_at(s, at);
	uint32_t *frames = depth < s->radix_len ? heap_push_frames(&s->builder, depth) : NULL;

	if (!frames)
		return false;
	for (size_t i = 0; i < depth; i++) {
		uint32_t element = radix_at(s, ++at);

		/* A negative element is a jump to the outer frames of another stack. */
		if (element > INT32_MAX)
			element = radix_at(s, at += UINT32_MAX - element + 1);
		if (element >= s->frame_array.len)
			return false;
		frames[i] = s->frame_array.at[element];
	}
	return allow_frames(s->input, depth);
}

static uint32_t read_stack(struct section *s, struct cursor *c)
{
	if (s->version <= 1)
		return read_frame_ids(s, c, cursor_count(c, 8, "frames"));
	if (s->version == 2)
		return look_up(&s->stack_by_id, c, "stack");

	uint32_t at = cursor_u32(c);

	if (at < s->radix_len && s->stack_plus_one[at])
		return s->stack_plus_one[at] - 1;
	if (!push_radix_frames(s, at)) {
		cursor_fail(c, PGO_ERR_MALFORMED,
			    "damaged: stack %" PRIu32 " leads outside the frames and stacks", at);
		return NONE;
	}
	s->stack_plus_one[at] = heap_end_stack(&s->builder) + 1;
	return s->stack_plus_one[at] - 1;
}

static bool read_entry(struct section *s, name_id function, struct cursor *c)
{
	const struct heap_set *set = &s->input->profile->heap;
	uint32_t stack = read_stack(s, c);
	struct heap_info info;

	read_info(c, &s->schema, &info);
	if (!cursor_ok(c) || !job_tick(c->job, "Reading heap contexts", set->entries.len, 0))
		return false;
	if (!s->builder.stacks.at[stack].stack.depth)
		return cursor_fail(c, PGO_ERR_MALFORMED,
				   "damaged: an allocation has no call stack");
	return heap_add_entry(&s->builder,
			      (struct heap_entry){ function, heap_add_context(&s->builder, stack),
						   heap_add_info(&s->builder, &info) });
}

static bool read_call_site(struct section *s, name_id function, struct cursor *c)
{
	bool ok = heap_add_call_site(&s->builder, function, read_stack(s, c));

	for (size_t left = s->version >= 4 ? cursor_count(c, 8, "callees") : 0; ok && left; left--)
		ok = heap_add_callee(&s->builder, function_of(s, cursor_u64(c)));
	return cursor_ok(c);
}

/* Prefetching helps because the stacks of one record are scattered over the radix array. */
static void prefetch_stacks(const struct section *s, struct cursor entries, size_t count)
{
	for (size_t i = 0; s->version >= 3 && i < MIN(count, PREFETCHED_STACKS); i++) {
		uint32_t at = load_le32(entries.at + i * (4 + s->schema.size));

		if (at < s->radix_len) {
			__builtin_prefetch(s->radix + 4 * (size_t)at);
			__builtin_prefetch(&s->stack_plus_one[at]);
		}
	}
}

static bool read_record(struct section *s, uint64_t guid, struct cursor *c)
{
	name_id function = function_of(s, guid);

	if (!vec_push(&s->input->profile->heap.record_order, function))
		return job_no_memory(c->job);

	size_t entries = cursor_count(c, 4 + s->schema.size, "allocations");

	prefetch_stacks(s, *c, entries);
	while (entries--)
		if (!read_entry(s, function, c))
			return false;
	for (size_t left = cursor_count(c, 4, "call sites"); left; left--)
		if (!read_call_site(s, function, c))
			return false;
	return cursor_ok(c);
}

static bool read_parts(struct section *s, struct cursor *c)
{
	if (s->version >= 3) {
		read_arrays(s, c);
	} else {
		s->records.payload = cursor_offset(c);
		read_table(s, c, s->frames, true, "the heap frames", read_frame_item);
	}
	if (s->version == 2)
		read_table(s, c, s->stacks, false, "the heap stacks", read_stack_item);
	if (!read_table(s, c, s->records, true, "the heap records", read_record))
		return false;
	if (!s->data_offset)
		return true;

	struct cursor data = cursor_at(c, s->data_offset, "the data-access profile");

	return read_data_access(s->input, &data, &s->builder);
}

bool read_memprof_section(struct input *input, struct cursor *c)
{
	struct section s = { input, .builder = { input->profile, input->job } };
	struct heap_set *set = &input->profile->heap;

	c->part = "the MemProf header";

	bool ok = read_header(&s, c) && read_schema(&s, c) && read_parts(&s, c) &&
		  heap_count_entries(&s.builder);

	set->schema = s.schema.mask;
	set->from_section = true;
	set->section_version = s.version;
	heap_builder_free(&s.builder);
	id_map_free(&s.frame_by_id);
	id_map_free(&s.stack_by_id);
	vec_free(&s.frame_array);
	free(s.stack_plus_one);
	return ok;
}
