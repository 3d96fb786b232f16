/* The binary is this program, which has tests/fixtures/source/collatz.c in it. */
#include <link.h>

#include "formats/recover_names.h"
#include "src/binary/source.h"
#include "tests/fixtures/source/collatz.h"
#include "tests/support/test.h"

#define SELF "/proc/self/exe"

static struct job job;

static int open_self(void **state)
{
	*state = binary_open(SELF, &job);
	return *state ? 0 : -1;
}

static int close_self(void **state)
{
	binary_close(*state);
	return 0;
}

static void assert_frame(const struct source_frame *frame, const char *name, uint32_t line,
			 uint32_t function_line)
{
	assert_text_equal(frame->name, name);
	assert_true(text_ends_with(frame->file, TEXT("collatz.c")));
	assert_int_equal(frame->line, line);
	assert_int_equal(frame->function_line, function_line);
}

static void an_address_gives_its_inline_chain(void **state)
{
	const struct link_map *program = _r_debug.r_map;
	const struct source_frame *frames;
	size_t count;

	assert_int_equal(collatz_longest(6), 9);
	require(binary_frames_at(*state, (uintptr_t)collatz_seen_from - 1 - program->l_addr,
				 &frames, &count, &job));
	require(count == 2);
	assert_frame(&frames[0], "collatz_step", 15, 11);
	assert_frame(&frames[1], "collatz_length", 24, 19);
	require(binary_frames_at(*state, 2, &frames, &count, &job));
	assert_int_equal(count, 0);
}

static uint32_t first_line(struct binary *binary, const char *name)
{
	struct source_place place;

	require(binary_find_function(binary, text_of(name), &place, &job));
	return place.file.at ? place.line : 0;
}

static void functions_are_found_as_profiles_spell_them(void **state)
{
	assert_int_equal(first_line(*state, "collatz_longest"), 30);
	assert_int_equal(first_line(*state, "collatz_length.llvm.123"), 19);
	assert_int_equal(first_line(*state, "source/collatz.c;collatz_step"), 11);
	assert_int_equal(first_line(*state, "collatz.c:note_odd"), 6);
	assert_int_equal(first_line(*state, "no_such_function"), 0);
}

static struct pgo_profile *hashed_profile(const char *const *names, size_t count)
{
	struct pgo_profile *profile = profile_new(&job);

	require(profile);
	profile->samples.flags = SAMPLES_MD5;
	for (size_t i = 0; i < count; i++)
		require(names_intern_guid(&profile->names, guid_of(text_of(names[i])), &job) !=
			NONE);
	return profile;
}

static void names_come_from_symbols_and_dwarf(void **state)
{
	static const char *const names[] = { "collatz_step", "collatz_length", "no_such_function" };
	struct pgo_profile *profile = hashed_profile(names, COUNT_OF(names));
	struct recovery recovery;

	require(recover_names(profile, *state, &recovery, &job));
	assert_int_equal(recovery.hashed, 3);
	assert_int_equal(recovery.found, 2);
	assert_text_equal(names_text(&profile->names, 0), "collatz_step");
	assert_int_equal(profile->warnings.len, 0);
	profile_free(profile);
}

static void few_names_mean_the_wrong_binary(void **state)
{
	static const char *const names[] = { "main", "no_such_function", "nor_this_one" };
	struct pgo_profile *profile = hashed_profile(names, COUNT_OF(names));
	struct recovery recovery;

	require(vec_push(&profile->binary_ids, TEXT("another build")));
	require(recover_names(profile, *state, &recovery, &job));
	require(profile->warnings.len == 1 + (binary_build_id(*state).len > 0));
	assert_string_equal(vec_last(&profile->warnings)->id, "wrong-binary");
	assert_contains(vec_last(&profile->warnings)->message.at, "only 1 of 3");
	profile_free(profile);
}

static void names_come_from_the_files_own_counters(void **state)
{
	static const char *const names[] = { "_ZL1fv", "g" };
	struct pgo_profile *profile = hashed_profile(names, COUNT_OF(names));
	struct recovery recovery;

	names_append(&profile->names, TEXT("dir/a.cpp;_ZL1fv"), &job);
	names_append(&profile->names, TEXT("g.llvm.77"), &job);
	require(recover_names(profile, NULL, &recovery, &job));
	assert_text_equal(names_text(&profile->names, 0), "_ZL1fv");
	assert_text_equal(names_text(&profile->names, 1), "g");
	profile_free(profile);
}

static void assert_refused(const char *path, const char *reason)
{
	struct job attempt = { 0 };

	assert_null(binary_open(path, &attempt));
	assert_contains(attempt.error.message, reason);
}

static void what_is_no_binary_is_refused_with_the_cause(void **state)
{
	assert_refused("tests/fixtures/source/collatz.c", "is not an ELF file");
	assert_refused("tests/fixtures", "is not a regular file");
	assert_refused("tests/fixtures/absent", "No such file");
}

static void assert_located(const char *directory, const char *file, const char *source_dir,
			   const char *expected)
{
	struct buffer path = { 0 };

	require(source_locate((struct source_place){ text_of(file), text_of(directory) },
			      source_dir, &path, &job));
	assert_string_equal(buffer_string(&path), expected);
	buffer_free(&path);
}

static void moved_sources_are_found_by_their_endings(void **state)
{
	static const char found[] = "./tests/fixtures/source/collatz.c";

	assert_located("/gone/build", "../source/collatz.c", "tests/fixtures", found);
	assert_located("", "/gone/collatz.c", "tests/fixtures/source/", found);
	assert_located("/gone", "tests/fixtures/source/collatz.c", NULL, found);
	assert_located("/gone", "collatz.c", NULL, "");
	assert_located("/gone", "source", "tests/fixtures", "");
}

static void offsets_wrap_above_the_function(void **state)
{
	struct source_place function = { .line = 193 };

	assert_int_equal(source_line_of(function, (struct location){ 6 }), 199);
	assert_int_equal(source_line_of(function, (struct location){ 65535 }), 192);
	assert_int_equal(source_line_of(function, (struct location){ UINT32_MAX }), 192);
	assert_int_equal(source_line_of(function, (struct location){ 65343 }), 0);
	function.line = 40000;
	assert_int_equal(source_line_of(function, (struct location){ 25536 }), 0);
}

static void a_named_profile_is_checked_by_its_heavy_functions(void **state)
{
	static const struct {
		const char *text, *warning;
	} cases[] = {
		{ "main:9:0\n 1: 9\nother:8:0\n 1: 8\nanother:7:0\n 1: 7\n",
		  "lacks 2 of the profile's 3" },
		{ "main:9:0\n 1: 9\ncollatz_step.llvm.1:8:0\n 1: 8\nother:7:0\n 1: 7\n", NULL },
		{ ":ir\nmain\n1\n1\n9\nother\n1\n1\n8\nanother\n1\n1\n7\n",
		  "lacks 2 of the profile's 3" },
		{ ":ir\nmain\n1\n1\n9\na.c;collatz_step\n1\n1\n8\nother\n1\n1\n7\n", NULL },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct pgo_profile *profile = load_text(text_of(cases[i].text));
		struct recovery recovery;

		require(recover_names(profile, *state, &recovery, &job));
		require(profile->warnings.len == (cases[i].warning != NULL));
		if (cases[i].warning) {
			assert_string_equal(profile->warnings.at->id, "wrong-binary");
			assert_contains(profile->warnings.at->message.at, cases[i].warning);
		}
		profile_free(profile);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(an_address_gives_its_inline_chain),
		cmocka_unit_test(functions_are_found_as_profiles_spell_them),
		cmocka_unit_test(names_come_from_symbols_and_dwarf),
		cmocka_unit_test(few_names_mean_the_wrong_binary),
		cmocka_unit_test(names_come_from_the_files_own_counters),
		cmocka_unit_test(what_is_no_binary_is_refused_with_the_cause),
		cmocka_unit_test(moved_sources_are_found_by_their_endings),
		cmocka_unit_test(offsets_wrap_above_the_function),
		cmocka_unit_test(a_named_profile_is_checked_by_its_heavy_functions),
	};

	return cmocka_run_group_tests(tests, open_self, close_self);
}
