/* Each allocation fails in turn: the result is "out of memory" or the right one, and nothing leaks.
 */
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "formats/file/unpack.h"
#include "formats/load.h"
#include "formats/reader.h"
#include "src/binary/image.h"
#include "tests/robust/allocator.h"
#include "tests/robust/fixtures.h"
#include "tests/robust/stages.h"

enum {
	SMALL = 16 << 10,
};

struct outcome {
	struct pgo_error error;
	uint64_t digest;
	bool starved; /* the allocation that was to fail did come */
};

struct subject {
	const char *path, *base_path;
	const struct stage *stage; /* NULL for loading */
	enum data_id data;
	const struct trial *program; /* an open profile and binary, in place of `path` */
};

/* With a negative `skipped`, no allocation fails. */
static struct outcome attempt(const struct subject *subject, long skipped)
{
	struct trial trial = { .data = subject->data };
	bool ok;

	if (subject->program)
		trial = *subject->program;
	else if (subject->stage)
		trial.profile = load_file(subject->path);
	if (subject->base_path)
		trial.base = load_file(subject->base_path);
	allocator_fail_after(skipped);
	if (subject->stage) {
		ok = subject->stage->run(&trial);
	} else {
		trial.profile =
			profile_load(subject->path, &(struct load_options){ 0 }, &trial.job);
		ok = trial.profile;
	}

	bool starved = allocator_relent();

	assert_int_equal(ok, job_ok(&trial.job));
	if (ok && !subject->stage)
		trial.digest = run_all_stages(trial.profile);
	if (!subject->program)
		profile_free(trial.profile);
	profile_free(trial.base);
	return (struct outcome){ trial.job.error, trial.digest, starved };
}

/* Returns how the work ends when nothing fails. */
static enum pgo_status fail_each_allocation(const struct subject *subject)
{
	const char *work = subject->stage ? subject->stage->name : "loading";
	struct outcome right = attempt(subject, -1), got = { .starved = true };

	for (long skipped = 0; got.starved; skipped++) {
		long before = allocator_balance();

		got = attempt(subject, skipped);
		if (allocator_balance() > before)
			fail_msg("%s: a leak when allocation %ld fails", work, skipped);
		if (got.error.code == PGO_ERR_NOMEM && got.starved)
			assert_contains(got.error.message, "out of memory");
		else if (got.error.code != right.error.code || got.digest != right.digest)
			fail_msg("%s: another result when allocation %ld fails: %s", work, skipped,
				 got.error.message);
	}
	return right.error.code;
}

static void survives_each_failed_allocation(void **state)
{
	struct subject subject = { .path = *state };

	if (fail_each_allocation(&subject) != PGO_OK)
		return;

	struct pgo_profile *profile = load_file(subject.path);

	for (subject.data = 0; subject.data < DATA_SETS; subject.data++)
		for (subject.stage = stages; subject.stage->name; subject.stage++)
			if (stage_applies(subject.stage, profile, subject.data))
				fail_each_allocation(&subject);
	profile_free(profile);
}

static void comparing_survives_each_failed_allocation(void **state)
{
	static const struct stage stage = { "comparing", 0, compare_with_base };
	static const struct subject pairs[] = {
		{ "tests/fixtures/counters/startup-new.proftext",
		  "tests/fixtures/counters/startup-base.proftext", &stage, DATA_COUNTS },
		{ "tests/fixtures/samples/diff-new.prof", "tests/fixtures/samples/diff-base.prof",
		  &stage, DATA_SAMPLES },
	};

	for (size_t i = 0; i < COUNT_OF(pairs); i++)
		assert_int_equal(fail_each_allocation(&pairs[i]), PGO_OK);
}

/* A file that cannot be read for want of memory must not pass as a skipped one. */
static void merging_survives_each_failed_allocation(void **state)
{
	static const char *const files[] = { "raw-v10-32bit.profraw", "raw-v8-32bit.profraw",
					     "v13-tiny-ir.profdata", "v13-tiny-frontend.profdata" };
	char folder[] = "/tmp/pgoview-XXXXXX", paths[COUNT_OF(files)][64];

	require(mkdtemp(folder));
	for (size_t i = 0; i < COUNT_OF(files); i++) {
		char target[PATH_MAX];

		snprintf(paths[i], sizeof paths[i], "tests/fixtures/counters/%s", files[i]);
		require(realpath(paths[i], target));
		snprintf(paths[i], sizeof paths[i], "%s/%s", folder, files[i]);
		require(!symlink(target, paths[i]));
	}
	assert_int_equal(fail_each_allocation(&(struct subject){ .path = folder }), PGO_OK);
	for (size_t i = 0; i < COUNT_OF(files); i++)
		unlink(paths[i]);
	rmdir(folder);
}

static const char *program_path;

/* The image stays with its binary, so each attempt opens the file anew. */
static bool read_image(struct trial *trial)
{
	allocator_spare_libraries(SIZE_MAX);

	struct binary *binary = binary_open(program_path, &trial->job);

	allocator_spare_libraries(0);

	const struct image *image = binary ? binary_image(binary, &trial->job) : NULL;

	for (size_t i = 0; image && i < image->functions.len; i++)
		trial->digest += image->functions.at[i].name.len;
	for (size_t i = 0; image && i < image->pointers.len; i++)
		trial->digest += image->pointers.at[i].symbol.len + image->pointers.at[i].versioned;
	trial->digest += image ? image->sections.len + image->pointers.len : 0;
	binary_close(binary);
	return image;
}

static void machine_code_survives_each_failed_allocation(void **state)
{
	static const struct stage image = { "the image", 0, read_image },
				  code = { "machine code", 0, read_machine_code },
				  omitted = { "omitted functions", 0, find_omitted_functions };
	struct trial program = { 0 };
	struct subject subject = { .stage = &image, .program = &program };

	require(open_small_program(&program, program_path));
	assert_int_equal(fail_each_allocation(&subject), PGO_OK);
	/* Capstone does not check its own allocations, and libdw exits if one fails. */
	allocator_spare_libraries(SIZE_MAX);
	subject.stage = &omitted;
	assert_int_equal(fail_each_allocation(&subject), PGO_OK);
	/* With a second copy of the binary, their counts are joined too. */
	require(binary_append(program.binary, program_path, &program.job));
	subject.stage = &code;
	assert_int_equal(fail_each_allocation(&subject), PGO_OK);
	profile_free(program.profile);
	binary_close(program.binary);
}

static void coverage_survives_each_failed_allocation(void **state)
{
	static const struct stage stage = { "the coverage mapping", 0, read_mapping },
				  unused = { "unused functions", 0, find_omitted_functions };
	struct trial program = { 0 };
	struct subject subject = { .stage = &stage, .program = &program };

	require(open_small_program(&program, program_path));
	allocator_spare_libraries(SIZE_MAX);
	assert_int_equal(fail_each_allocation(&subject), PGO_OK);
	subject.stage = &unused;
	assert_int_equal(fail_each_allocation(&subject), PGO_OK);
	profile_free(program.profile);
	binary_close(program.binary);
}

static bool is_profile(struct text bytes)
{
	return reader_for(bytes) || is_compressed(bytes);
}

/* tests/machine_code/allocations.sh passes a program that it has built, and
 * tests/coverage/pages.sh passes one after --coverage. */
int main(int argc, char **argv)
{
	const struct CMUnitTest program_tests[] = {
		cmocka_unit_test(machine_code_survives_each_failed_allocation),
	};
	const struct CMUnitTest coverage_tests[] = {
		cmocka_unit_test(coverage_survives_each_failed_allocation),
	};
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(comparing_survives_each_failed_allocation),
		cmocka_unit_test(merging_survives_each_failed_allocation),
	};

	if (argc == 3 && !strcmp(argv[1], "--coverage")) {
		program_path = argv[2];
		return cmocka_run_group_tests(coverage_tests, NULL, NULL);
	}
	if ((program_path = argv[1]))
		return cmocka_run_group_tests(program_tests, NULL, NULL);
	return cmocka_run_group_tests(tests, NULL, NULL) ||
	       test_each_fixture(survives_each_failed_allocation, SMALL, is_profile);
}
