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
	assert_contains(run.out, "total 111,966   6.0% stale  11.2% new");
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
	assert_screen_has("≈ setup");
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
		"The units differ");
}

static void two_panes_share_one_cursor(void **state)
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
	assert_contains(page, "the hashes differ");
	assert_contains(page, "Counters of the base profile");
	assert_lacks(page, "\nCounters\n");
	page = run_pgoview("show " LAYOUTS " spin").out;
	assert_contains(page, "only one side is entry-first");
	assert_lacks(page, "\nCounters\n");
	assert_contains(run_pgoview("show " COUNTERS " shop::legacy_rounding").out,
			"not in diff-new.profdata");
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
		cmocka_unit_test(two_panes_share_one_cursor),
		cmocka_unit_test(shifted_lines_pair_by_their_calls),
		cmocka_unit_test(counters_pair_only_under_one_hash_and_layout),
	};

	return cmocka_run_group_tests(tests, NULL, screen_stop);
}
