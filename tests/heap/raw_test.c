/* Raw profiles of each version, made here, of this very program. */
#include <link.h>
#include <stdio.h>
#include <unistd.h>

#include "formats/load.h"
#include "src/binary/binary.h"
#include "tests/support/test.h"

/* Where the made-up process had the program. */
#define BIAS UINT64_C(0x555500000000)

static struct binary *binary;
static uint64_t leaf_address;

static __attribute__((noinline)) void note_caller(void)
{
	leaf_address = (uintptr_t)__builtin_return_address(0) - 1 - _r_debug.r_map->l_addr;
}

static volatile int turns;

static inline __attribute__((always_inline)) void inner(void)
{
	note_caller();
	turns++;
}

static __attribute__((noinline)) void outer(void)
{
	turns++;
	inner();
}

static int open_self(void **state)
{
	struct job job = { 0 };

	outer();
	binary = binary_open("/proc/self/exe", &job);
	return binary ? 0 : -1;
}

static int close_self(void **state)
{
	binary_close(binary);
	return 0;
}

struct dump {
	unsigned version;
	uint64_t bias;
	uint32_t allocated_at, freed_at;
	struct text build_id;
};

static void add_segment(struct buffer *out, struct dump dump)
{
	struct job job = { 0 };
	uint64_t code;

	require(binary_code_address(binary, &code, &job));
	buffer_le(out, 1, 8);
	buffer_le(out, dump.bias + code / 4096 * 4096, 8);
	buffer_le(out, dump.bias + code + (64 << 20), 8);
	buffer_le(out, dump.version >= 3 ? dump.bias : 4096, 8);
	if (dump.version >= 3)
		buffer_le(out, dump.build_id.len, 8);
	else
		dump.build_id.len = 0;
	buffer_add(out, dump.build_id);
	buffer_repeat(out, 0, 32 - dump.build_id.len);
}

/* Two blocks of `bytes` together, with 7 accesses to their first 8 bytes and 4,096 to the next. */
static void add_blocks(struct buffer *out, struct dump dump, uint64_t stack, uint64_t bytes)
{
	buffer_le(out, stack, 8);
	buffer_le(out, 2, 4);
	buffer_le(out, 4103, 8);
	buffer_repeat(out, 0, 16);
	buffer_le(out, bytes, 8);
	buffer_repeat(out, 0, 8);
	buffer_le(out, dump.allocated_at, 4);
	buffer_le(out, dump.freed_at, 4);
	buffer_repeat(out, 0, dump.version == 1 ? 48 : 80);
	if (dump.version < 4)
		return;
	buffer_le(out, 2, 4);
	buffer_le(out, 0xdead, 8);
	buffer_le(out, 7, dump.version == 4 ? 8 : 2);
	buffer_le(out, dump.version == 4 ? 4096 : 0x1800, dump.version == 4 ? 8 : 2);
}

/* Stack 1 allocates 100 bytes in inner(), through a library; stack 2 never leaves the library. */
static void add_dump(struct buffer *out, struct dump dump)
{
	const uint64_t stacks[] = { 2, 1, 2, 0x1000, dump.bias + leaf_address, 2, 1, 0x1000 };
	size_t start = out->len;

	buffer_add(out, TEXT("\x81rforpm\xff"));
	buffer_le(out, dump.version, 8);
	buffer_repeat(out, 0, 32);
	buffer_patch_le(out, start + 24, out->len - start, 8);
	add_segment(out, dump);
	buffer_patch_le(out, start + 32, out->len - start, 8);
	buffer_le(out, 2, 8);
	add_blocks(out, dump, 1, 100);
	add_blocks(out, dump, 2, 25);
	buffer_repeat(out, 0, -out->len % 8);
	buffer_patch_le(out, start + 40, out->len - start, 8);
	for (size_t i = 0; i < COUNT_OF(stacks); i++)
		buffer_le(out, stacks[i], 8);
	buffer_patch_le(out, start + 16, out->len - start, 8);
}

static struct pgo_profile *load_dumps(const struct dump *dumps, size_t count, struct job *job)
{
	struct buffer file = { 0 };

	for (size_t i = 0; i < count; i++)
		add_dump(&file, dumps[i]);

	struct pgo_profile *profile =
		profile_load_bytes(buffer_text(&file), &(struct load_options){ binary }, job);

	buffer_free(&file);
	return profile;
}

static void assert_frame(const struct pgo_profile *profile, size_t depth, const char *name,
			 uint32_t offset, bool inlined)
{
	const struct heap_set *set = &profile->heap;
	const struct heap_frame *frame = heap_frame_at(set, set->contexts.at[0].stack, depth);

	assert_text_equal(names_text(&profile->names, frame->name), name);
	assert_int_equal(frame->location.offset, offset);
	assert_int_equal(frame->inlined, inlined);
}

static void each_version_is_symbolised_with_its_inline_frames(void **state)
{
	static const unsigned fields[] = { 0, 19, 25, 25, 27, 27 };

	for (unsigned version = 1; version <= 5; version++) {
		struct job job = { 0 };
		struct dump dump = { version, BIAS, .build_id = binary_build_id(binary) };
		struct pgo_profile *profile = load_dumps(&dump, 1, &job);

		assert_string_equal(job.error.message, "");

		const struct heap_set *set = &profile->heap;

		require(set->contexts.len == 1 && set->contexts.at[0].stack.depth == 2);
		assert_frame(profile, 0, "inner", 2, true);
		assert_frame(profile, 1, "outer", 3, false);
		assert_int_equal(set->schema, HEAP_BIT(fields[version]) - 1);
		assert_int_equal(heap_value(set, 0, HEAP_TOTAL_SIZE), 100);
		assert_int_equal(set->entries.len, 2);
		assert_int_equal(set->call_sites.len, 1);
		assert_int_equal(set->unsymbolised.bytes, 25);
		assert_contains(profile->warnings.at[0].message.at, "25 of 125 bytes (20.0%)");
		assert_int_equal(set->buckets.len, version >= 4 ? 2 : 0);
		if (version >= 4)
			assert_memory_equal(set->buckets.at, ((uint64_t[]){ 7, 4096 }), 16);
		profile_free(profile);
	}
}

/* Within a process a later dump's timestamps stand, and it counts as an overlap; runs just add up.
 */
static void dumps_merge_as_the_runtime_does_and_runs_add_up(void **state)
{
	for (uint64_t runs = 1; runs <= 2; runs++) {
		struct job job = { 0 };
		struct dump dumps[] = { { 5, BIAS, 10, 90, binary_build_id(binary) },
					{ 5, BIAS * runs, 20, 50, binary_build_id(binary) } };
		struct pgo_profile *profile = load_dumps(dumps, 2, &job);

		require(profile && profile->heap.contexts.len == 1);
		assert_int_equal(heap_value(&profile->heap, 0, HEAP_TOTAL_SIZE), 200);
		assert_int_equal(heap_value(&profile->heap, 0, HEAP_DEALLOC_TIMESTAMP),
				 runs == 1 ? 50 : 90);
		assert_int_equal(heap_value(&profile->heap, 0, HEAP_NUM_LIFETIME_OVERLAPS),
				 runs == 1);
		assert_int_equal(profile->heap.buckets.at[1], 8192);
		profile_free(profile);
	}
}

static void another_program_is_refused_with_both_build_ids(void **state)
{
	struct job job = { 0 };
	struct buffer own = { 0 };
	struct text id = binary_build_id(binary);

	buffer_add(&own, id.len ? TEXT("it has build id ") : TEXT("it has no build id"));
	for (size_t i = 0; i < id.len; i++)
		buffer_printf(&own, "%02x", (unsigned char)id.at[i]);
	assert_null(load_dumps(&(struct dump){ 5, BIAS, .build_id = TEXT("\x12\xab") }, 1, &job));
	assert_int_equal(job.error.code, PGO_ERR_BINARY);
	assert_contains(job.error.message, buffer_string(&own));
	assert_contains(job.error.message, "had build id 12ab");
	buffer_free(&own);
}

static void a_directory_adds_up_what_could_not_be_symbolised(void **state)
{
	char folder[] = "/tmp/pgoview-raw-XXXXXX", paths[2][48];
	struct job job = { 0 };
	struct buffer dump = { 0 };

	require(mkdtemp(folder));
	for (int twice = 0; twice < 2; twice++)
		add_dump(&dump, (struct dump){ 5, BIAS, .build_id = binary_build_id(binary) });
	for (size_t i = 0; i < COUNT_OF(paths); i++) {
		snprintf(paths[i], sizeof paths[i], "%s/run%zu", folder, i);

		FILE *file = fopen(paths[i], "wb");

		require(file && fwrite(dump.at, dump.len, 1, file) && !fclose(file));
	}

	struct pgo_profile *profile = profile_load(folder, &(struct load_options){ binary }, &job);

	require(!unlink(paths[0]) && !unlink(paths[1]) && !rmdir(folder));
	require(profile && profile->warnings.len >= 2);
	assert_contains(profile->warnings.at[0].message.at, "100 of 500 bytes (20.0%)");
	assert_contains(vec_last(&profile->warnings)->message.at, "2 files, first run0: ");
	profile_free(profile);
	buffer_free(&dump);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_version_is_symbolised_with_its_inline_frames),
		cmocka_unit_test(dumps_merge_as_the_runtime_does_and_runs_add_up),
		cmocka_unit_test(another_program_is_refused_with_both_build_ids),
		cmocka_unit_test(a_directory_adds_up_what_could_not_be_symbolised),
	};

	return cmocka_run_group_tests(tests, open_self, close_self);
}
