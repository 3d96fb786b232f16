/* Findings without a binary: their severity, and where each of them appears. */
#include <stdio.h>

#include "src/analysis/study.h"
#include "src/model/findings/examine.h"
#include "tests/support/screen.h"

#define CASES "tests/check/cases/"
#define WILD CASES "wild-counter.proftext"
#define TWO_BUILDS CASES "two-builds"

struct examined {
	struct pgo_profile *profile;
	struct study *study;
	const struct check *check;
};

static struct examined examine(struct pgo_profile *profile)
{
	struct job job = { 0 };
	struct examined examined = { profile };

	require(examine_profile(profile, &job));
	require(examined.study = study_new(profile, NULL, &job));
	require(examined.check = study_check(examined.study, &job));
	return examined;
}

static void release(struct examined examined)
{
	study_free(examined.study);
	profile_free(examined.profile);
}

static const struct finding *finding_in(struct examined examined, const char *id)
{
	const struct finding *finding = findings_find(&examined.check->findings, id);

	require(finding);
	return finding;
}

/* Every report succeeds and has both parts on standard error, as do the library's warnings. */
static void assert_announced(const char *path, const char *first, const char *second)
{
	static const char *const reports[] = {
		"top", "tree", "names", "info", "top --format json", "export --to folded --lossy"
	};
	struct pgo_profile *profile = pgo_profile_open(path, NULL);
	char arguments[200];

	require(profile && pgo_profile_warning(profile, 0));
	assert_contains(pgo_profile_warning(profile, 0), first);
	assert_contains(pgo_profile_warning(profile, 0), second);
	pgo_profile_free(profile);
	for (size_t i = 0; i < COUNT_OF(reports); i++) {
		snprintf(arguments, sizeof arguments, "%s %s", reports[i], path);

		struct run run = run_pgoview(arguments);

		assert_int_equal(run.status, 0);
		assert_contains(run.err, first);
		assert_contains(run.err, second);
	}
}

static void a_wild_counter_is_an_error_in_every_view(void **state)
{
	assert_announced(WILD, "The function f has a count above 2^56", "overflowed");

	struct run run = run_pgoview("check --format json " WILD);

	assert_int_equal(run.status, 1);
	assert_contains(run.out, "\"finding\":\"implausible-count\",\"severity\":\"error\"");
	assert_contains(run.out, "\"usable_share\":null");
	screen_start(WILD);
	assert_screen_has("The function f has a count above 2^56");
	screen_keys("2");
	assert_screen_has("1 error: see Info");
	screen_start(WILD " examples/sheet.prof");
	assert_screen_has("Warning about wild-counter.proftext");
}

static void mixed_builds_are_an_error_that_names_their_files(void **state)
{
	assert_announced(TWO_BUILDS, "The profile mixes two or more builds", "parse");

	struct examined examined = examine(load_file(TWO_BUILDS));
	const struct finding *mixed = finding_in(examined, "several-hashes");

	assert_int_equal(mixed->severity, SEVERITY_ERROR);
	assert_int_equal(mixed->weight, 4000 + 5 + 5);
	assert_int_equal(mixed->whole, 4010 + 9010 + 2);
	release(examined);
	assert_int_equal(run_pgoview("check " TWO_BUILDS).status, 1);
}

static void two_tools_with_a_cold_main_are_no_error(void **state)
{
	struct examined examined = examine(
		load_text(TEXT(":ir\nmain\n1\n1\n1\nmain\n2\n2\n1\n1\nwork\n3\n1\n5000\n")));
	const struct finding *mixed = finding_in(examined, "several-hashes");

	assert_int_equal(mixed->severity, SEVERITY_WARNING);
	assert_true(mixed->quiet);
	assert_int_equal(mixed->weight, 1);
	release(examined);
}

static void enter_on_a_finding_goes_to_its_functions(void **state)
{
	screen_start(TWO_BUILDS);
	screen_keys("7");
	assert_selected("error: The profile mixes two or more builds");
	assert_screen_has("Enter functions");
	screen_keys("<Enter>");
	assert_selected("4,010  30.8%");
	assert_selected("parse");
	assert_screen_lacks("main");
	screen_keys("<Enter>");
	assert_screen_has("hash 0x0000000000000001");
}

static void only_people_get_the_demangled_name_in_a_finding(void **state)
{
	assert_contains(output_of("check " CASES "two-hashes.proftext"),
			"The function shop::parse (_ZN4shop5parseEv) has several hashes.");
	assert_contains(output_of("check --format json " CASES "two-hashes.proftext"),
			"The function _ZN4shop5parseEv has several hashes.");
}

static void ten_samples_are_too_few(void **state)
{
	assert_contains(run_pgoview("top " CASES "ten-samples.prof").err,
			"Too few samples to trust: the profile holds only 10,");
	assert_contains(run_pgoview("check " CASES "ten-samples.prof").out, "Too few samples");
	assert_lacks(run_pgoview("check examples/sheet.prof").out, "Too few samples");
}

static void a_full_pool_of_value_slots_is_noticed(void **state)
{
	struct run run = run_pgoview("show " CASES "value-slots.profraw main");

	assert_contains(run.err, "run out of value slots: 233 of 300");
	assert_contains(run.err, "-mllvm -vp-counters-per-site");
	assert_int_equal(run_pgoview("check " CASES "value-slots.profraw").status, 0);
}

/* One function with 200 sites of 10 values, then `empty` sites, and a second counter. */
static bool runs_out_of_slots(int empty, int second_counter)
{
	struct buffer text = { 0 };

	buffer_printf(&text, ":ir\nf\n1\n2\n9\n%d\n1\n1\n%d\n", second_counter, 200 + empty);
	for (int site = 0; site < 200 + empty; site++) {
		buffer_printf(&text, "%d\n", site < 200 ? 10 : 0);
		for (int size = 0; site < 200 && size < 10; size++)
			buffer_printf(&text, "%d:1\n", size);
	}

	struct examined examined = examine(load_text(buffer_text(&text)));
	bool found = findings_find(&examined.check->findings, "value-slots");

	release(examined);
	buffer_free(&text);
	return found;
}

static void empty_sites_in_code_that_may_not_have_run_are_no_finding(void **state)
{
	assert_true(runs_out_of_slots(50, 9));
	assert_false(runs_out_of_slots(50, 0));
	assert_false(runs_out_of_slots(2, 9));
}

static void a_profile_without_samples_gets_the_usual_causes(void **state)
{
	assert_announced(CASES "no-samples.gcov", "no branch records", "no debug info");
	assert_announced(CASES "symbol-list-only.afdo", "no branch records", "the wrong binary");
	assert_int_equal(run_pgoview("check " CASES "no-samples.gcov").status, 1);
}

static void missing_values_name_the_buffer_writer(void **state)
{
	assert_contains(run_pgoview("top " CASES "write-buffer.profraw").err,
			"__llvm_profile_write_buffer");
}

static void only_check_and_info_say_that_a_file_is_raw(void **state)
{
#define RAW "tests/fixtures/counters/raw-v10-vtable.profraw"
	struct run run = run_pgoview("check --format json " RAW);

	assert_int_equal(run.status, 0);
	assert_contains(run.out, "\"finding\":\"raw-file\",\"severity\":\"warning\"");
	assert_contains(run_pgoview("info " RAW).out, "until it is merged");
	assert_string_equal(run_pgoview("top " RAW).err, "");
}

static void broken_names_count_as_unusable(void **state)
{
	struct examined examined =
		examine(load_text(TEXT("main:9000:1\n 1: 8000\n 2: _ZN3geo9peri:1000\n  1: 1000\n"
				       "_ZN3geo9peri:1000:1\n 1: 1000 _ZN3cut5o:3\n")));
	const struct finding *broken = finding_in(examined, "broken-names");

	assert_int_equal(broken->function_count, 2);
	assert_int_equal(broken->weight, 2000);
	assert_int_equal(check_unusable(examined.check), 2000);
	assert_int_equal(examined.check->whole, 10000);
	release(examined);
}

static void of_very_many_names_the_heaviest_are_judged(void **state)
{
	struct buffer text = { 0 };

	for (int i = 0; i < 70000; i++)
		buffer_printf(&text, "f%d\n1\n1\n1\n", i);
	buffer_add(&text, TEXT("_ZN3geo9peri\n1\n1\n500\n"));

	struct examined examined = examine(load_text(buffer_text(&text)));

	assert_int_equal(examined.check->broken, 500);
	assert_int_equal(examined.check->unjudged, 70001 - 65536);
	release(examined);
	buffer_free(&text);
}

static void a_check_weighs_as_the_ranking_does(void **state)
{
	static const char *const paths[] = {
		"examples/sheet.prof",
		"tests/fixtures/counters/v13-cs.profdata",
		"tests/fixtures/heap/diff-base.profdata",
	};

	for (size_t i = 0; i < COUNT_OF(paths); i++) {
		struct examined examined = examine(load_file(paths[i]));
		const struct ranking *ranking =
			study_ranking(examined.study, false, &(struct job){ 0 });

		require(ranking && ranking->whole);
		assert_int_equal(examined.check->whole, ranking->whole);
		assert_int_equal(examined.check->findings.len, 0);
		release(examined);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_teardown(a_wild_counter_is_an_error_in_every_view, screen_stop),
		cmocka_unit_test(mixed_builds_are_an_error_that_names_their_files),
		cmocka_unit_test(two_tools_with_a_cold_main_are_no_error),
		cmocka_unit_test_teardown(enter_on_a_finding_goes_to_its_functions, screen_stop),
		cmocka_unit_test(only_people_get_the_demangled_name_in_a_finding),
		cmocka_unit_test(ten_samples_are_too_few),
		cmocka_unit_test(a_full_pool_of_value_slots_is_noticed),
		cmocka_unit_test(empty_sites_in_code_that_may_not_have_run_are_no_finding),
		cmocka_unit_test(a_profile_without_samples_gets_the_usual_causes),
		cmocka_unit_test(missing_values_name_the_buffer_writer),
		cmocka_unit_test(only_check_and_info_say_that_a_file_is_raw),
		cmocka_unit_test(broken_names_count_as_unusable),
		cmocka_unit_test(of_very_many_names_the_heaviest_are_judged),
		cmocka_unit_test(a_check_weighs_as_the_ranking_does),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
