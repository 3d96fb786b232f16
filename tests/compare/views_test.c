#include "tests/support/screen.h"

#define COUNTERS \
	"tests/fixtures/counters/diff-base.profdata tests/fixtures/counters/diff-new.profdata"
#define SAMPLES "tests/fixtures/samples/diff-base.prof tests/fixtures/samples/diff-new.prof"
#define LAYOUTS \
	"tests/fixtures/counters/v13-tiny-ir.profdata " \
	"tests/fixtures/counters/v13-tiny-entry-first.profdata"
#define RENAMED \
	"tests/fixtures/counters/startup-base.proftext " \
	"tests/fixtures/counters/startup-new.proftext"

static void diff_prints_llvms_figures(void **state)
{
	struct run run = run_pgoview("diff " COUNTERS);

	assert_int_equal(run.status, 0);
	assert_contains(run.out, "overlap 40.693%");
	assert_contains(run.out, "(total 111,966)");
	assert_contains(run.out, "make up 11.2% of the new profile");
	run = run_pgoview("diff " SAMPLES " --format json");
	assert_contains(run.out, "\"llvm_similarity\":0.6436");
	assert_lacks(run_pgoview("diff " COUNTERS " --format json").out, "llvm_similarity");
}

static void status_narrows_the_rows(void **state)
{
	const char *csv = run_pgoview("diff " COUNTERS " --status stale,gone --format csv").out;

	assert_contains(csv, "shop::settle");
	assert_contains(csv, "shop::BulkPrice::price");
	assert_contains(csv, "2896,,gone,");
	assert_lacks(csv, "fraud_score");

	struct run run = run_pgoview("diff " COUNTERS " --status new,stael");

	assert_int_equal(run.status, 2);
	assert_contains(run.err, "'stael'");
}

static void fail_under_holds_the_exact_overlap_to_a_bar(void **state)
{
	assert_int_equal(run_pgoview("diff " COUNTERS " --fail-under 40.6").status, 0);
	assert_int_equal(run_pgoview("diff " COUNTERS " --fail-under 40.7").status, 1);
	assert_int_equal(run_pgoview("diff " LAYOUTS " --fail-under 100").status, 0);
	/* Four of six functions match exactly, and one more loosely. */
	assert_int_equal(run_pgoview("diff " RENAMED " --fail-under 70").status, 1);
}

static void a_loose_match_is_one_marked_row_under_either_name(void **state)
{
	const char *json = run_pgoview("diff " RENAMED " --format json --filter a.c;setup").out;

	assert_contains(json, "\"name\":\"src/a.c;setup\"");
	assert_contains(json, "\"match\":\"loose\"");
	assert_contains(json, "\"former\":\"a.c;setup\"");
	assert_contains(run_pgoview("diff " RENAMED " --match exact").out, "1 gone, 2 new, 4 same");
	assert_contains(run_pgoview("diff " RENAMED " --group").out, "1 new, 4 same");
	screen_start(RENAMED);
	assert_screen_has("renamed setup");
	screen_start_ascii(RENAMED " --filter a.c;setup");
	assert_selected("renamed setup");
	assert_screen_lacks("setup [");
	assert_lacks(run_pgoview("diff " RENAMED " --filter a.c;setup").out, "setup [");
}

static void a_guid_borrows_its_partners_name(void **state)
{
	assert_contains(run_pgoview("diff tests/fixtures/samples/diff-base.prof "
				    "tests/fixtures/samples/ext-md5.prof --sort new -n 1")
				.out,
			"count_inversions");
}

static void different_kinds_say_that_the_units_differ(void **state)
{
	assert_contains(
		run_pgoview("diff tests/fixtures/counters/v13-ir.profdata examples/sheet.prof").out,
		"Only each function's share");
}

static void the_list_has_each_name_once(void **state)
{
	screen_start(SAMPLES);
	assert_screen_saved("compare-samples");
	screen_start_ascii(COUNTERS);
	assert_screen_saved("compare-counters-ascii");
	screen_keys("%");
	assert_selected("-60.9k");
	screen_keys("s");
	assert_selected("gone");
	screen_keys("x");
	assert_selected("fraud_score");
	screen_keys("sssss");
	assert_screen_has("\n50 functions");
}

static void shifted_lines_pair_by_their_calls(void **state)
{
	screen_start(SAMPLES " --status shifted");
	screen_keys("<Enter>");
	assert_screen_saved("compare-page-shifted");
	assert_contains(run_pgoview("show " SAMPLES " sheet::Sheet::value --format json").out,
			"\"base\":3529,");
	assert_contains(run_pgoview("show " SAMPLES " sheet::wrap").out, "now called");
}

static void counters_pair_only_under_one_hash_and_layout(void **state)
{
	const char *page = run_pgoview("show " COUNTERS " shop::checksum").out;

	assert_contains(page, "\nCounters\n");
	page = run_pgoview("show " COUNTERS " shop::settle").out;
	assert_contains(page, "its hash changed");
	assert_contains(page, "Counters of the base profile");
	assert_lacks(page, "\nCounters\n");
	page = run_pgoview("show " LAYOUTS " spin").out;
	assert_contains(page, "only one profile counts function entries first");
	assert_lacks(page, "\nCounters\n");
	assert_contains(run_pgoview("show " COUNTERS " shop::legacy_rounding").out,
			"not in diff-new.profdata");
}

static void a_status_is_refused_where_it_narrows_nothing(void **state)
{
	assert_contains(run_pgoview("tree " COUNTERS " --status new").err,
			"does not apply to tree");
	assert_contains(run_pgoview("info " COUNTERS " --status new").err,
			"does not apply to info");
	assert_contains(run_pgoview("show " COUNTERS " main --status new").err,
			"does not apply to show");
	screen_start(COUNTERS);
	screen_keys("2s");
	assert_screen_has("Only the Functions, Heap and Timeline tabs can be filtered by status.");
	screen_keys("1s2");
	assert_screen_has("The status filter applies to lists, but not to trees.");
}

static void both_counts_stay_or_go_together(void **state)
{
	size_t shown = 0, dropped = 0;

	screen_start(SAMPLES " --status shifted");
	screen_keys("<Enter>");
	for (int width = 50; width <= 100; width++) {
		screen_resize(width, 24);

		const char *page = strstr(screen_text(), "Call targets");

		require(page);

		bool base = strstr(page, "Base Base %"), new = strstr(page, "New  New %");

		assert_int_equal(base, new);
		shown += base;
		dropped += !base;
	}
	assert_true(shown && dropped);
}

static void the_page_pairs_the_sizes_of_memory_operations(void **state)
{
	const char *page = run_pgoview("show " COUNTERS " shop::fill_note -n 0").out;

	assert_contains(page, "Sizes of memory operations");
	assert_contains(page, "65 to 127");
	/* llvm-profdata shows 90 in that bucket on both sides, and two sites of 1,000. */
	assert_contains(
		run_pgoview("show " COUNTERS " shop::fill_note -n 0 --format json").out,
		"\"base\":90,\"base_share\":0.045,\"base_offset\":0,\"new\":90,\"new_share\":0.045,"
		"\"new_offset\":0,\"delta\":0,\"min_size\":65,\"max_size\":127}");
}

static void the_names_tab_says_which_side_it_checks(void **state)
{
	screen_start("tests/fixtures/samples/bad-names.txt examples/sheet.prof");
	screen_keys("6");
	assert_screen_has("the new profile, sheet.prof");
	assert_screen_has("The base, bad-names.txt, has 25 bad names. Press x");
	screen_keys("x");
	assert_screen_has("the new profile, bad-names.txt");
	assert_screen_has("25 of ");
	assert_screen_has("The base, sheet.prof, has 0 bad names");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(diff_prints_llvms_figures),
		cmocka_unit_test(status_narrows_the_rows),
		cmocka_unit_test(fail_under_holds_the_exact_overlap_to_a_bar),
		cmocka_unit_test(a_loose_match_is_one_marked_row_under_either_name),
		cmocka_unit_test(a_guid_borrows_its_partners_name),
		cmocka_unit_test(different_kinds_say_that_the_units_differ),
		cmocka_unit_test(the_list_has_each_name_once),
		cmocka_unit_test(shifted_lines_pair_by_their_calls),
		cmocka_unit_test(counters_pair_only_under_one_hash_and_layout),
		cmocka_unit_test(a_status_is_refused_where_it_narrows_nothing),
		cmocka_unit_test(both_counts_stay_or_go_together),
		cmocka_unit_test(the_page_pairs_the_sizes_of_memory_operations),
		cmocka_unit_test(the_names_tab_says_which_side_it_checks),
	};

	return cmocka_run_group_tests(tests, NULL, screen_stop);
}
