/* Summing a raw file as a repeat gives what parsing it in full gives. */
#include <stdio.h>
#include <unistd.h>
#include <zlib.h>

#include "formats/counters/raw/repeats.h"
#include "formats/load_file.h"
#include "tests/counters/support.h"
#include "tests/robust/allocator.h"

enum {
	FILES = 4,
	TRIALS = 100,
};

static const char *const fixtures[] = {
	FIXTURES "raw-v10-plain-names.profraw",
	FIXTURES "raw-v10-concatenated.profraw",
	FIXTURES "raw-v10-vtable.profraw",
	FIXTURES "raw-v10-continuous-novalues.profraw",
	FIXTURES "raw-v9-mcdc.profraw",
	FIXTURES "raw-v11-mcdc.profraw",
	/* The first fixture, with its counters moved 7 bytes into their section as on Windows. */
	"tests/merge/shifted-counters.profraw",
};

static char folder[] = "/tmp/pgoview-XXXXXX", paths[FILES][sizeof folder + 2];

static int make_folder(void **state)
{
	require(mkdtemp(folder));
	for (int i = 0; i < FILES; i++)
		snprintf(paths[i], sizeof paths[i], "%s/%c", folder, 'a' + i);
	return 0;
}

static int remove_folder(void **state)
{
	for (size_t i = 0; i < FILES; i++)
		unlink(paths[i]);
	return rmdir(folder);
}

/* A compressed file is always parsed in full. */
static void put(size_t file, struct text bytes, bool compressed)
{
	gzFile stream = gzopen(paths[file], compressed ? "w0" : "wT");

	require(stream);
	assert_int_equal(gzwrite(stream, bytes.at, (unsigned)bytes.len), bytes.len);
	assert_int_equal(gzclose(stream), Z_OK);
}

static struct pgo_profile *merge(size_t files, struct job *job)
{
	const struct load_input inputs[FILES] = {
		{ paths[0], 2 }, { paths[1], 1 }, { paths[2], 3 }, { paths[3], 1 }
	};

	return profile_load_merged(inputs, files, &(struct load_options){ 0 }, job);
}

static struct buffer describe(struct pgo_profile *profile)
{
	struct job job = { 0 };
	struct output output = { profile, .lossy = true, .job = &job };

	require(write_counter_text(&output));
	buffer_free(&output.notes);
	return output.bytes;
}

static struct buffer merged_text(struct text sound, struct text changed, bool compressed)
{
	for (size_t i = 0; i < FILES; i++)
		put(i, i == 2 ? changed : sound, compressed);

	struct pgo_profile *profile = merge(FILES, &(struct job){ 0 });

	require(profile);

	struct buffer text = describe(profile);

	buffer_printf(&text, ", %zu skipped, %zu losses", profile->files_skipped,
		      profile->sources.losses.len);
	profile_free(profile);
	return text;
}

static void a_changed_byte_has_the_same_effect_either_way(void **state)
{
	uint64_t seed = 15;

	for (size_t i = 0; i < COUNT_OF(fixtures) * TRIALS; i++) {
		struct buffer sound = read_file(fixtures[i / TRIALS]),
			      changed = read_file(fixtures[i / TRIALS]);
		size_t at = random_below(&seed, changed.len);

		if (i % 10)
			changed.at[at] = (char)(changed.at[at] ^ (1 << random_below(&seed, 8)));
		else
			changed.len = at;

		struct buffer fast = merged_text(buffer_text(&sound), buffer_text(&changed), false);
		struct buffer full = merged_text(buffer_text(&sound), buffer_text(&changed), true);

		if (strcmp(buffer_string(&fast), buffer_string(&full)) != 0)
			fail_msg("%s, byte %zu:\n%s\n%s", fixtures[i / TRIALS], at, fast.at,
				 full.at);
		buffer_free(&sound);
		buffer_free(&changed);
		buffer_free(&fast);
		buffer_free(&full);
	}
}

static void only_a_run_of_the_same_program_is_a_repeat(void **state)
{
	for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
		struct job job = { 0 };
		struct raw_layout layout = { 0 };
		struct loaded_file first = { &(struct load_options){ 0 }, .layout = &layout };

		require(load_path(&first, fixtures[i], &job) && layout.is_complete);

		struct raw_repeats *repeats = raw_repeats_new(&layout, first.profile, 1, &job);

		for (size_t other = 0; other < COUNT_OF(fixtures); other++) {
			bool added;

			assert_true(raw_repeats_add(repeats, fixtures[other], 1,
						    &(struct task){ .job = &job }, &added));
			if (added != (other == i))
				fail_msg("%s after %s", fixtures[other], fixtures[i]);
		}
		raw_repeats_free(repeats);
		raw_layout_free(&layout);
		loaded_file_free(&first);
	}
}

static void any_allocation_may_fail(void **state)
{
	struct buffer file = read_file(FIXTURES "raw-v10-concatenated.profraw");
	struct buffer expected = merged_text(buffer_text(&file), buffer_text(&file), true);
	bool starved = true;

	for (size_t i = 0; i < FILES; i++)
		put(i, buffer_text(&file), false);
	for (long skipped = 0; starved; skipped++) {
		long before = allocator_balance();
		struct job job = { .most_threads = 1 };

		allocator_fail_after(skipped);

		struct pgo_profile *profile = merge(FILES, &job);

		starved = allocator_relent();
		if (profile) {
			struct buffer text = describe(profile);

			buffer_add(&text, TEXT(", 0 skipped, 0 losses"));
			assert_string_equal(buffer_string(&text), buffer_string(&expected));
			buffer_free(&text);
		} else {
			assert_int_equal(job.error.code, PGO_ERR_NOMEM);
		}
		profile_free(profile);
		assert_true(allocator_balance() <= before);
	}
	buffer_free(&file);
	buffer_free(&expected);
}

/* Whatever a cut leaves, each record that --lossy shows has the counters of the whole file. */
static void salvaged_counters_are_whole(void **state)
{
	struct buffer file = read_file(fixtures[0]);
	struct pgo_profile *whole = load_file(fixtures[0]);
	size_t partial = 0;

	for (size_t len = 0; len < file.len; len++) {
		struct pgo_profile *cut = profile_load_bytes(
			(struct text){ file.at, len }, &(struct load_options){ .lossy = true },
			&(struct job){ 0 });

		for (size_t i = 0; cut && i < cut->counts.records.len; i++) {
			assert_int_equal(cut->counts.records.at[i].hash,
					 whole->counts.records.at[i].hash);
			assert_int_equal(cut->counts.records.at[i].sum,
					 whole->counts.records.at[i].sum);
		}
		assert_true(!cut || cut->warnings.len);
		partial += cut && cut->counts.records.len < whole->counts.records.len;
		profile_free(cut);
	}
	assert_true(partial > 0);
	profile_free(whole);
	buffer_free(&file);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(only_a_run_of_the_same_program_is_a_repeat),
		cmocka_unit_test(a_changed_byte_has_the_same_effect_either_way),
		cmocka_unit_test(any_allocation_may_fail),
		cmocka_unit_test(salvaged_counters_are_whole),
	};

	return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
