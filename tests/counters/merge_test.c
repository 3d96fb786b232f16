#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/load.h"
#include "tests/counters/support.h"
#include "tests/robust/allocator.h"

struct folder {
	char path[32];
	int fd;
};

static int make_folder(void **state)
{
	static struct folder folder;

	folder = (struct folder){ "/tmp/pgoview-merge-XXXXXX" };
	require(mkdtemp(folder.path));
	folder.fd = open(folder.path, O_RDONLY);
	*state = &folder;
	return folder.fd < 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
	return remove(path);
}

static int remove_folder(void **state)
{
	const struct folder *folder = *state;

	close(folder->fd);
	return nftw(folder->path, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

static void put(const struct folder *folder, const char *name, struct text content)
{
	int fd = openat(folder->fd, name, O_WRONLY | O_CREAT | O_TRUNC, 0600);

	require(fd >= 0);
	assert_int_equal(write(fd, content.at, content.len), content.len);
	close(fd);
}

static void copy(const struct folder *folder, const char *name, const char *path, size_t most)
{
	struct buffer content = read_file(path);

	put(folder, name, (struct text){ content.at, MIN(content.len, most) });
	buffer_free(&content);
}

static struct pgo_profile *load_folder(const struct folder *folder)
{
	return load_file(folder->path);
}

static void counters_add_up_and_bitmaps_gather(void **state)
{
	put(*state, "a", TEXT("f\n1\n2\n1\n18446744073709551610\n$1\n0x3\ng\n1\n1\n5\n"));
	require(mkdirat(((struct folder *)*state)->fd, "below", 0700) == 0);
	put(*state, "below/b", TEXT("f\n1\n2\n2\n10\n$1\n0x6\ng\n2\n1\n6\n"));

	struct pgo_profile *profile = load_folder(*state);

	assert_brief_text(profile, "f 1 2 3 18446744073709551613 $1 0x7 g 1 1 5 g 2 1 6");
	assert_int_equal(profile->counts.records.at[0].max, UINT64_MAX - 2);
	assert_int_equal(profile->files_merged, 2);
	profile_free(profile);
}

/* The order of the ties is what llvm-profdata merge gives. */
static void values_add_up_by_site(void **state)
{
	put(*state, "a",
	    TEXT(":ir\nf\n1\n1\n1\n2\n0\n1\n3\nf:9\n** External Symbol **:4\n"
		 "** External Symbol **:1\n1\n2\n1\n8:2\n0\n"));
	put(*state, "b",
	    TEXT(":ir\nf\n1\n1\n1\n2\n0\n1\n2\n** External Symbol "
		 "**:3\nf:1\n1\n2\n1\n4:2\n1\n1:1\n"));

	struct pgo_profile *profile = load_folder(*state);

	assert_brief_text(profile, ":ir f 1 1 2 2 0 1 3 f:10 ** External Symbol **:7 "
				   "** External Symbol **:1 1 2 2 4:2 8:2 1 1:1");
	profile_free(profile);
}

static void a_crowded_site_keeps_its_most_frequent_values(void **state)
{
	for (int file = 0; file < 2; file++) {
		struct buffer text = { 0 };

		buffer_add(&text, TEXT("f\n1\n1\n1\n1\n1\n1\n200\n"));
		for (int i = 0; i < 200; i++)
			buffer_printf(&text, "%d:%d\n", 2 * i + file, 2 * i + file);
		put(*state, file ? "b" : "a", buffer_text(&text));
		buffer_free(&text);
	}

	struct pgo_profile *profile = load_folder(*state);
	struct buffer text = brief_text(profile);

	assert_contains(buffer_string(&text), " 255 399:399 398:398 ");
	assert_true(text_ends_with(buffer_text(&text), TEXT(" 145:145")));
	assert_string_equal(profile->warnings.at[0].id, "crowded-sites");
	buffer_free(&text);
	profile_free(profile);
}

static void a_record_of_another_shape_leaves_the_first_and_warns(void **state)
{
	struct pgo_profile *profile = load_text(TEXT("f\n1\n1\n5\nf\n1\n2\n1\n1\nf\n1\n1\n6\n"));

	assert_brief_text(profile, "f 1 1 11");

	struct buffer warnings = warnings_of(profile);

	assert_contains(buffer_string(&warnings), "function f has records of different sizes under "
						  "one hash, so 2 of 13 counts are left out");
	buffer_free(&warnings);
	profile_free(profile);
}

static void versions_mix_and_the_newest_describes_the_whole(void **state)
{
	struct pgo_profile *one = load_file(FIXTURES "raw-v10-plain-names.profraw");
	char name[16];

	for (int i = 0; i < 20; i++) {
		snprintf(name, sizeof name, "%d.profraw", i);
		copy(*state, name,
		     i == 7  ? FIXTURES "synthetic-v11-uniform.profraw"
		     : i % 2 ? FIXTURES "raw-v10-32bit.profraw"
			     : FIXTURES "raw-v10-plain-names.profraw",
		     SIZE_MAX);
	}

	struct pgo_profile *profile = load_folder(*state);

	assert_int_equal(profile->version, 11);
	assert_int_equal(profile->warnings.len, 0);
	require(profile->counts.records.len == one->counts.records.len);
	for (size_t i = 0; i < one->counts.records.len; i++)
		assert_int_equal(profile->counts.records.at[i].sum,
				 20 * one->counts.records.at[i].sum);
	profile_free(profile);
	profile_free(one);
}

static void a_later_file_brings_its_own_names(void **state)
{
	copy(*state, "1", FIXTURES "raw-v10-plain-names.profraw", SIZE_MAX);
	copy(*state, "2", FIXTURES "raw-v10-vtable.profraw", SIZE_MAX);
	copy(*state, "3", FIXTURES "synthetic-v10-bigendian.profraw", SIZE_MAX);

	struct pgo_profile *profile = load_folder(*state);
	struct pgo_profile *second = load_file(FIXTURES "v13-vtable.profdata");

	for (name_id name = 0; name < names_count(&profile->names); name++)
		assert_int_equal(guid_of(names_text(&profile->names, name)),
				 names_guid(&profile->names, name));
	assert_int_equal(profile->vtable_names.len, second->vtable_names.len);
	assert_int_equal(profile->binary_ids.len, 1);
	profile_free(profile);
	profile_free(second);
}

static void each_skipped_profile_is_named_and_other_files_are_not(void **state)
{
	static const char *const expected[] = {
		"Skipped b.profraw: the file is empty",
		"Skipped c.profraw: byte 128, in the records: cut short",
		"Skipped d: it is front-end, not IR-level, unlike a.profraw",
		"Skipped e: it is entry-first, unlike a.profraw",
		"Skipped f: it holds coverage, not counts, unlike a.profraw",
		"Skipped g: it is a sample profile, unlike a.profraw",
		"Skipped h.profraw: not a profile",
	};
	const struct folder *folder = *state;

	copy(folder, "a.profraw", FIXTURES "raw-v10-plain-names.profraw", SIZE_MAX);
	put(folder, "b.profraw", TEXT(""));
	copy(folder, "c.profraw", FIXTURES "raw-v10-plain-names.profraw", 200);
	copy(folder, "d", FIXTURES "v13-tiny-frontend.profdata", SIZE_MAX);
	copy(folder, "e", FIXTURES "v13-tiny-entry-first.profdata", SIZE_MAX);
	copy(folder, "f", FIXTURES "raw-v10-temporal-cov.profraw", SIZE_MAX);
	put(folder, "g", TEXT("main:10:1\n 1: 10\n"));
	put(folder, "h.profraw", TEXT("\0\0\0\0\0\0\0\0\0\0\0\0"));
	put(folder, ".gitkeep", TEXT(""));
	put(folder, "README", TEXT("Runs of\nthe tests\n"));
	require(mkfifoat(folder->fd, "pipe", 0600) == 0 && symlinkat(".", folder->fd, "loop") == 0);

	struct pgo_profile *profile = load_folder(folder);

	assert_int_equal(profile->files_merged, 1);
	assert_int_equal(profile->files_skipped, COUNT_OF(expected));
	require(profile->warnings.len == COUNT_OF(expected));
	for (size_t i = 0; i < COUNT_OF(expected); i++)
		assert_contains(profile->warnings.at[i].message.at, expected[i]);
	profile_free(profile);
}

static void a_directory_with_nothing_to_merge_says_why(void **state)
{
	const struct folder *folder = *state;
	struct job empty = { 0 }, broken = { 0 };

	assert_null(profile_load(folder->path, &(struct load_options){ 0 }, &empty));
	assert_string_equal(empty.error.message, "this directory holds no profiles");
	put(folder, "run.profraw", TEXT(""));
	assert_null(profile_load(folder->path, &(struct load_options){ 0 }, &broken));
	assert_contains(broken.error.message, "run.profraw: the file is empty");
}

static void traces_are_sampled_evenly_and_all_are_counted(void **state)
{
	char name[16], text[80];
	size_t late = 0;

	for (int i = 0; i < 400; i++) {
		snprintf(name, sizeof name, "%03d", i);
		snprintf(text, sizeof text, ":ir\n:temporal_prof_traces\n1\n1\n%d\nf,g%d\n", i, i);
		put(*state, name, text_of(text));
	}

	struct pgo_profile *profile = load_folder(*state), *again = load_folder(*state);
	const struct trace_set *set = &profile->traces;

	assert_int_equal(set->stream_size, 400);
	require(set->traces.len == 100);
	for (size_t i = 0; i < set->traces.len; i++) {
		const struct trace *trace = &set->traces.at[i];

		snprintf(name, sizeof name, "g%d", (int)trace->weight);
		assert_text_equal(names_text(&profile->names, set->entries.at[trace->first + 1]),
				  name);
		assert_int_equal(trace->weight, again->traces.traces.at[i].weight);
		late += trace->weight >= 200;
	}
	assert_in_range(late, 35, 65);
	profile_free(profile);
	profile_free(again);
}

static void sample_profiles_add_up(void **state)
{
	put(*state, "a", TEXT("main:10:1\n 1: 10 f:4\n"));
	put(*state, "b", TEXT("f:3:3\n 1: 3\nmain:20:2\n 1: 20 f:5\n"));

	struct job job = { 0 };
	struct output output = { load_folder(*state), DATA_SAMPLES, .job = &job };

	assert_true(write_sample_text(&output));
	assert_text_equal(buffer_text(&output.bytes), "main:30:3\n 1: 30 f:9\nf:3:3\n 1: 3\n");
	profile_free(output.profile);
	output_free(&output);
}

static void sample_losses_are_warned_of(void **state)
{
	put(*state, "a", TEXT("f:1:1\n 1: 1\n !CFGChecksum: 1\ng:2:0\n 1: 2\n !CFGChecksum: 1\n"));
	put(*state, "b",
	    TEXT("f:1:1\n 1: 1\n !CFGChecksum: 2\ng:2:0\n 1: 18446744073709551615\n !CFGChecksum: "
		 "1\n"));

	struct pgo_profile *profile = load_folder(*state);
	struct buffer warnings = warnings_of(profile);

	assert_contains(buffer_string(&warnings), "count-overflow: ");
	assert_contains(buffer_string(&warnings), "left out (1 in b)");
	assert_contains(buffer_string(&warnings),
			"g has a count above 2^56 (18446744073709551615 in b)");
	buffer_free(&warnings);
	profile_free(profile);
}

static void fail_each_allocation(const struct folder *folder)
{
	struct pgo_profile *right = load_folder(folder);
	struct buffer expected = brief_text(right);
	bool starved = true;

	for (long skipped = 0; starved; skipped++) {
		long before = allocator_balance();
		struct job job = { 0 };

		allocator_fail_after(skipped);

		struct pgo_profile *profile =
			profile_load(folder->path, &(struct load_options){ 0 }, &job);

		starved = allocator_relent();
		if (profile) {
			assert_brief_text(profile, buffer_string(&expected));
			assert_int_equal(profile->files_skipped, right->files_skipped);
		} else {
			assert_int_equal(job.error.code, PGO_ERR_NOMEM);
		}
		profile_free(profile);
		assert_true(allocator_balance() <= before);
	}
	buffer_free(&expected);
	profile_free(right);
}

/* Two files need no thread, which AddressSanitizer cannot start when its own malloc() fails. */
static void any_allocation_may_fail(void **state)
{
	static const char *const second[] = { FIXTURES "raw-v10-32bit.profraw",
					      FIXTURES "raw-v9-mcdc.profraw",
					      FIXTURES "v13-temporal.profdata",
					      FIXTURES "v13-vtable.profdata" };

	copy(*state, "a", FIXTURES "raw-v10-plain-names.profraw", SIZE_MAX);
	for (size_t i = 0; i < COUNT_OF(second); i++) {
		copy(*state, "b", second[i], SIZE_MAX);
		fail_each_allocation(*state);
	}
}

static void heap_profiles_add_up(void **state)
{
	const char *path = "tests/fixtures/heap/diff-base.profdata";

	copy(*state, "a", path, SIZE_MAX);
	copy(*state, "b", path, SIZE_MAX);

	struct pgo_profile *one = load_file(path), *both = load_folder(*state);

	require(one->heap.contexts.len && both->heap.contexts.len == one->heap.contexts.len);
	for (size_t i = 0; i < one->heap.contexts.len; i++)
		assert_int_equal(heap_value(&both->heap, i, HEAP_TOTAL_SIZE),
				 2 * heap_value(&one->heap, i, HEAP_TOTAL_SIZE));
	profile_free(one);
	profile_free(both);
}

static bool cancel_midway(void *watcher, const char *activity, uint64_t done, uint64_t total)
{
	return total != 3 || done < 1;
}

static void progress_counts_files_and_can_cancel(void **state)
{
	const struct folder *folder = *state;
	struct job job = { .watch = cancel_midway };

	put(folder, "a", TEXT("f\n1\n1\n1\n"));
	put(folder, "b", TEXT("f\n1\n1\n1\n"));
	put(folder, "c", TEXT("f\n1\n1\n1\n"));
	assert_null(profile_load(folder->path, &(struct load_options){ 0 }, &job));
	assert_int_equal(job.error.code, PGO_ERR_CANCELLED);
}

#define IN_A_FOLDER(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)

int main(void)
{
	const struct CMUnitTest tests[] = {
		IN_A_FOLDER(counters_add_up_and_bitmaps_gather),
		IN_A_FOLDER(values_add_up_by_site),
		IN_A_FOLDER(a_crowded_site_keeps_its_most_frequent_values),
		IN_A_FOLDER(a_record_of_another_shape_leaves_the_first_and_warns),
		IN_A_FOLDER(versions_mix_and_the_newest_describes_the_whole),
		IN_A_FOLDER(a_later_file_brings_its_own_names),
		IN_A_FOLDER(each_skipped_profile_is_named_and_other_files_are_not),
		IN_A_FOLDER(a_directory_with_nothing_to_merge_says_why),
		IN_A_FOLDER(traces_are_sampled_evenly_and_all_are_counted),
		IN_A_FOLDER(sample_profiles_add_up),
		IN_A_FOLDER(sample_losses_are_warned_of),
		IN_A_FOLDER(any_allocation_may_fail),
		IN_A_FOLDER(heap_profiles_add_up),
		IN_A_FOLDER(progress_counts_files_and_can_cancel),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
