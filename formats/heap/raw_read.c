/* Reads raw heap profiles, which hold one or more dumps from the MemProf runtime. */
#include <inttypes.h>

#include "formats/heap/layout.h"
#include "formats/heap/symbolise.h"
#include "src/base/limits.h"

#define MAGIC TEXT("\x81rforpm\xff")

enum {
	HEADER_SIZE = 48,
};

static const struct raw_version {
	unsigned fields;
	size_t bucket_size;
	const char *writers;
} versions[] = {
	[1] = { 19, 0, "LLVM 14 and 15" },    [2] = { 25, 0, "LLVM 16" },
	[3] = { 25, 0, "LLVM 17 and 18" },    [4] = { 27, 8, "LLVM 19 to 21" },
	[5] = { 27, 2, "LLVM 22 and later" },
};

/* The blocks of one stack id. */
struct allocation {
	struct text addresses;
	uint32_t context; /* NONE if it could not be symbolised */
	heap_info_id info;
};

struct raw {
	struct input *input;
	struct heap_builder builder;
	struct symboliser symboliser;
	VEC(struct allocation) allocations;
	VEC(uint64_t) buckets;
	bool accessed, repeated;

	/* These describe one process, which is identified by its table of segments. */
	struct text segments;
	struct id_map allocation_by_id;
	/* These describe the current dump. */
	const struct raw_version *version;
	struct schema schema;
	struct id_map stack_by_id;
	VEC(struct text) stacks;
};

static bool read_stacks(struct raw *raw, struct cursor *c)
{
	id_map_free(&raw->stack_by_id);
	raw->stacks.len = 0;
	for (size_t left = cursor_count(c, 16, "stacks"); left && cursor_ok(c); left--) {
		uint64_t id = cursor_u64(c);
		size_t depth = cursor_count(c, 8, "addresses");

		if (depth > LIMIT_DEPTH)
			return cursor_fail(c, PGO_ERR_LIMIT,
					   "a call stack is deeper than the limit of 4,096 frames");
		if (!vec_push(&raw->stacks, cursor_bytes(c, 8 * depth)))
			return job_no_memory(c->job);
		if (id_map_find(&raw->stack_by_id, id) == NONE)
			id_map_add(&raw->stack_by_id, id, (uint32_t)raw->stacks.len - 1, c->job);
	}
	return cursor_ok(c);
}

static bool read_buckets(struct raw *raw, struct cursor *c, uint64_t count)
{
	size_t size = raw->version->bucket_size;

	if (!vec_resize(&raw->buckets, cursor_fit(c, count, size, "histogram buckets")))
		return job_no_memory(c->job);
	for (size_t i = 0; i < raw->buckets.len; i++) {
		uint64_t value = cursor_uint(c, size);

		raw->buckets.at[i] = size == 2 ? (value & 0xfff) << (value >> 12) : value;
	}
	return cursor_ok(c);
}

/* Add a later block to earlier ones in the same way as the runtime does. */
static struct heap_info add_later_block(const struct heap_info *first,
					const struct heap_info *later)
{
	const uint64_t *a = first->of, *b = later->of;
	struct heap_info sum = *first;

	heap_info_add(&sum, later);
	sum.of[HEAP_ALLOC_TIMESTAMP] = b[HEAP_ALLOC_TIMESTAMP];
	sum.of[HEAP_DEALLOC_TIMESTAMP] = b[HEAP_DEALLOC_TIMESTAMP];
	sum.of[HEAP_ALLOC_CPU_ID] = b[HEAP_ALLOC_CPU_ID];
	sum.of[HEAP_DEALLOC_CPU_ID] = b[HEAP_DEALLOC_CPU_ID];
	sum.of[HEAP_NUM_MIGRATED_CPU] = a[HEAP_NUM_MIGRATED_CPU];
	sum.of[HEAP_DATA_TYPE_ID] = a[HEAP_DATA_TYPE_ID];
	sum.of[HEAP_NUM_LIFETIME_OVERLAPS] = a[HEAP_NUM_LIFETIME_OVERLAPS] +
					     (b[HEAP_ALLOC_TIMESTAMP] < a[HEAP_DEALLOC_TIMESTAMP]);
	sum.of[HEAP_NUM_SAME_ALLOC_CPU] =
		a[HEAP_NUM_SAME_ALLOC_CPU] + (a[HEAP_ALLOC_CPU_ID] == b[HEAP_ALLOC_CPU_ID]);
	sum.of[HEAP_NUM_SAME_DEALLOC_CPU] =
		a[HEAP_NUM_SAME_DEALLOC_CPU] + (a[HEAP_DEALLOC_CPU_ID] == b[HEAP_DEALLOC_CPU_ID]);
	return sum;
}

/* Add the blocks of one stack. Returns their index in `allocations`, or NONE on failure. */
static uint32_t add_blocks(struct raw *raw, uint64_t id, struct text addresses,
			   const struct heap_info *info)
{
	struct heap_set *set = &raw->input->profile->heap;
	struct job *job = raw->input->job;
	uint32_t known = id_map_find(&raw->allocation_by_id, id);

	if (known != NONE && text_equal(raw->allocations.at[known].addresses, addresses)) {
		struct heap_info first = heap_info_at(set, raw->allocations.at[known].info);
		struct heap_info sum = add_later_block(&first, info);

		heap_info_pack(&sum, &set->values.at[raw->allocations.at[known].info]);
		raw->repeated = true;
		return known;
	}

	struct allocation allocation = { addresses, symboliser_context(&raw->symboliser, addresses),
					 heap_add_info(&raw->builder, info) };
	uint32_t index = (uint32_t)raw->allocations.len;

	set->unsymbolised.stacks += allocation.context == NONE;
	if (!vec_push(&raw->allocations, allocation))
		job_no_memory(job);
	else if (known == NONE)
		id_map_add(&raw->allocation_by_id, id, index, job);
	return job_ok(job) ? index : NONE;
}

static bool read_blocks(struct raw *raw, struct cursor *c)
{
	struct heap_set *set = &raw->input->profile->heap;
	uint64_t id = cursor_u64(c);
	uint32_t stack = id_map_find(&raw->stack_by_id, id);
	struct heap_info info = { 0 };

	read_info(c, &raw->schema, &info);
	info.of[HEAP_ACCESS_HISTOGRAM] = 0;
	if (stack == NONE)
		return cursor_fail(c, PGO_ERR_MALFORMED, "damaged: there is no stack %" PRIu64, id);
	if (!read_buckets(raw, c, info.of[HEAP_ACCESS_HISTOGRAM_SIZE]))
		return false;

	uint32_t index = add_blocks(raw, id, raw->stacks.at[stack], &info);

	if (index == NONE)
		return false;
	raw->accessed |= info.of[HEAP_TOTAL_ACCESS_COUNT] > 0;
	if (raw->allocations.at[index].context != NONE)
		return heap_add_buckets(&raw->builder, raw->allocations.at[index].context,
					raw->buckets.at, raw->buckets.len);
	set->unsymbolised.bytes = saturating_add(set->unsymbolised.bytes, info.of[HEAP_TOTAL_SIZE]);
	return true;
}

static bool read_version(struct raw *raw, struct cursor *c)
{
	struct pgo_profile *profile = raw->input->profile;
	struct text magic = cursor_bytes(c, MIN(cursor_left(c), MAGIC.len));

	if (!text_starts_with(MAGIC, magic))
		return cursor_fail(
			c, PGO_ERR_MALFORMED,
			"damaged: the bytes after a heap profile are not another heap profile");

	uint64_t version = cursor_u64(c);

	if (!version || version >= COUNT_OF(versions))
		return cursor_fail(c, PGO_ERR_UNSUPPORTED,
				   "raw heap profile version %" PRIu64
				   " is not known; the newest is %zu",
				   version, COUNT_OF(versions) - 1);
	raw->version = &versions[version];
	raw->schema = schema_of(HEAP_BIT(raw->version->fields) - 1);
	profile->version = version;
	profile->writers = raw->version->writers;
	profile->heap.schema |= raw->schema.mask;
	return true;
}

static bool read_dump(struct raw *raw, struct cursor *file)
{
	struct cursor header = *file;
	uint64_t start = cursor_offset(file), offsets[3];

	if (!read_version(raw, &header))
		return false;

	uint64_t size = cursor_u64(&header), last = HEADER_SIZE;

	for (size_t i = 0; i < COUNT_OF(offsets); last = offsets[i++])
		if ((offsets[i] = cursor_u64(&header)) < last || offsets[i] > size)
			return cursor_fail(&header, PGO_ERR_MALFORMED,
					   "damaged: its parts are not in order within its size");

	struct cursor dump = cursor_take(file, size, "a heap profile");
	struct cursor c = cursor_at(&dump, start + offsets[0], "the segments");
	struct cursor segments = cursor_take(&c, offsets[1] - offsets[0], "the segments");
	struct cursor blocks = cursor_take(&c, offsets[2] - offsets[1], "the allocations");
	struct cursor stacks = cursor_take(&c, size - offsets[2], "the stacks");
	struct text table = { (const char *)segments.at, cursor_left(&segments) };

	if (!text_equal(table, raw->segments))
		id_map_free(&raw->allocation_by_id);
	raw->segments = table;
	if (!read_stacks(raw, &stacks) ||
	    !symboliser_locate(&raw->symboliser, &segments, raw->input->profile->version))
		return false;

	size_t count = cursor_count(&blocks, 8 + raw->schema.size, "allocations");

	for (size_t i = 0; i < count; i++)
		if (!(i % 64 || job_step(file->job, "Symbolising", i, count)) ||
		    !read_blocks(raw, &blocks))
			return false;
	file->part = header.part;
	return cursor_ok(file);
}

static bool add_entries(struct raw *raw, struct allocation allocation)
{
	const struct heap_set *set = &raw->input->profile->heap;
	struct heap_stack chain =
		heap_inline_chain(set, set->contexts.at[allocation.context].stack);

	for (size_t depth = 0; depth < chain.depth; depth++)
		if (!heap_add_entry(&raw->builder,
				    (struct heap_entry){ heap_frame_at(set, chain, depth)->name,
							 allocation.context, allocation.info }))
			return false;
	return true;
}

static bool warn(const struct raw *raw)
{
	struct pgo_profile *profile = raw->input->profile;
	struct job *job = raw->input->job;

	warn_of_unsymbolised(profile, job);
	if (raw->symboliser.unchecked)
		profile_warn(profile, job, "no-build-id",
			     "The profile has no build id, so nothing confirms that the binary is "
			     "the profiled program.");
	if (raw->repeated)
		profile_warn(profile, job, "several-dumps",
			     "One process was dumped more than once. Blocks that lived through a "
			     "dump count again, with a shorter lifetime.");
	if (raw->allocations.len && !raw->accessed)
		profile_warn(profile, job, "no-accesses",
			     "No memory access was counted, so every long-lived block looks cold. "
			     "With clang 19, histograms need -mllvm -memprof-use-callbacks=true.");
	if (profile->version == 1)
		profile_warn(profile, job, "wrong-maxima",
			     "In version 1 of this format, max_size and max_access_count wrongly "
			     "hold the minimums.");
	return job_ok(job);
}

static bool read_raw(struct input *input)
{
	struct raw raw = { input, .builder = { input->profile, input->job } };
	struct cursor file = cursor_over(input->bytes, "the header", input->job);
	bool ok = true;

	raw.symboliser = (struct symboliser){ input, &raw.builder };
	input->profile->format = FORMAT_HEAP_RAW;
	input->profile->format_name = "raw heap profile";
	while (ok && cursor_left(&file))
		ok = read_dump(&raw, &file);
	for (size_t i = 0; ok && i < raw.allocations.len; i++)
		if (raw.allocations.at[i].context != NONE)
			ok = add_entries(&raw, raw.allocations.at[i]);
	ok = ok && heap_count_entries(&raw.builder) && warn(&raw);
	heap_builder_free(&raw.builder);
	symboliser_free(&raw.symboliser);
	vec_free(&raw.allocations);
	vec_free(&raw.buckets);
	vec_free(&raw.stacks);
	id_map_free(&raw.allocation_by_id);
	id_map_free(&raw.stack_by_id);
	return ok;
}

static bool recognises_raw(struct text bytes)
{
	return text_starts_with(bytes, MAGIC);
}

const struct reader heap_raw_reader = { recognises_raw, read_raw };
