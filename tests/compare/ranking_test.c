/* What a comparison ranks first, and what it says a compiler could use. The fixtures are small
 * enough to work every figure out from their counts. */
#include <math.h>
#include <stdio.h>

#include "tests/support/screen.h"
#include "ui/document/cell_format.h"

#define CASE(name, type) \
	"tests/fixtures/compare/" name "-base." type " tests/fixtures/compare/" name "-new." type
#define TARGETS CASE("targets", "proftext")
#define BRANCH CASE("branch", "proftext")
#define STALE CASE("stale", "proftext")
#define COPIES CASE("copies", "proftext")
#define PROBES CASE("probes", "prof")
#define THIRDS CASE("thirds", "proftext")
#define INSTANCES CASE("instances", "prof")
#define JSON " --format json"
#define assert_near(value, expected) assert_true(fabs((value) - (expected)) < 1e-6)

/* Returns the number that follows the first such key. */
static double number(const char *json, const char *key)
{
	char quoted[64];

	snprintf(quoted, sizeof quoted, "\"%s\":", key);
	require(strstr(json, quoted));

	char *end;
	const char *start = strstr(json, quoted) + strlen(quoted);
	double value = strtod(start, &end);

	require(end > start);
	return value;
}

static void swapped_targets_are_a_change(void **state)
{
	const char *json = output_of("diff " TARGETS JSON);

	assert_near(number(json, "overlap"), 1);
	assert_near(number(json, "indirect_call_overlap"), 0);
	assert_contains(json, "\"memop_overlap\":null");
	assert_contains(json, "\"status\":\"changed\",\"name\":\"s1\"");
	assert_contains(json, "\"status\":\"changed\",\"name\":\"s2\"");
	assert_contains(json, "\"status\":\"same\",\"name\":\"main\"");
	screen_start(TARGETS);
	assert_selected("changed s1");
	screen_keys("<Enter>");
	assert_selected("100.0");
}

static void a_flipped_branch_comes_first(void **state)
{
	assert_near(number(output_of("diff " BRANCH " --sort lost" JSON), "lost"), 0.5);
	assert_contains(output_of("diff " BRANCH " -n 1"),
			"50.0%  50.0%  50.0%       0  changed  f\n");
	assert_near(number(output_of("diff " BRANCH " --group --sort lost" JSON), "lost"), 0.5);
}

static void a_heavy_stale_function_comes_first_for_people(void **state)
{
	assert_contains(output_of("diff " STALE " -n 1"), "stale   parse\n");
	assert_contains(output_of("diff " STALE " -n 1 --group"), "stale   parse\n");
	screen_start(STALE);
	assert_selected("parse");
	/* No share changed, so scripts still get the order of the file. */
	assert_contains(output_of("diff " STALE " -n 1" JSON), "\"name\":\"cold0\"");
	assert_contains(output_of("diff " STALE " -n 1 --format csv"), ",cold0,");
}

static void stale_probes_add_nothing_to_the_overlap(void **state)
{
	assert_near(number(output_of("diff " PROBES JSON), "overlap"), 0.1);
	assert_int_equal(run_pgoview("diff " PROBES " --fail-under 90").status, 1);
}

static void copies_of_a_function_are_one_renamed_row(void **state)
{
	const char *json = output_of("diff " COPIES " --status renamed" JSON);

	assert_near(number(json, "overlap"), 0.1);
	assert_near(number(json, "loose_overlap"), 1);
	assert_contains(json, "\"rows\":[{\"base\":900,\"new\":900,\"status\":\"same\"");
	assert_contains(json, "\"lost\":0.9,\"usable\":false,\"base_copies\":2,\"new_copies\":3}]");
	assert_contains(output_of("diff " COPIES), "\n1 renamed, 1 same\n");
	assert_contains(output_of("diff " COPIES), "would ignore 90.0%: 90.0% renamed.");
	assert_contains(output_of("diff " COPIES), "their Rust hashes");
	assert_lacks(output_of("diff " COPIES " --status same"), "app::parse");
	assert_contains(output_of("diff " COPIES " --status same" JSON), "app::parse");
	assert_contains(output_of("diff " COPIES " --name-form raw --filter cgu.3"), "renamed  3");
	assert_contains(output_of("diff " COPIES " --match exact"), "2 gone, 3 new, 1 same");
}

static void the_page_and_the_tree_add_copies_up_too(void **state)
{
	const char *json = output_of("show " COPIES " app::parse" JSON);

	assert_contains(json, "\"section\":\"counters\",\"base\":900,");
	assert_contains(json, "\"new\":900,\"new_share\":1,");
	assert_lacks(output_of("tree " COPIES), "gone");
	assert_contains(output_of("tree " COPIES), "app::parse  renamed");
	assert_lacks(output_of("tree " COPIES JSON), "renamed");
	assert_lacks(output_of("tree " INSTANCES), "gone");
	assert_lacks(output_of("tree " INSTANCES " --filter push"), "gone");
	assert_contains(output_of("diff " INSTANCES), "\n1 renamed, 1 same\n");
	assert_contains(output_of("show " INSTANCES " app::push" JSON),
			"\"section\":\"lines\",\"base\":90,");
}

static void fail_stale_ignores_the_workload(void **state)
{
	assert_int_equal(run_pgoview("diff " BRANCH " --fail-stale 0").status, 0);
	assert_int_equal(run_pgoview("diff " PROBES " --fail-stale 89.9").status, 1);
	assert_int_equal(run_pgoview("diff " PROBES " --fail-stale 90").status, 0);
	assert_int_equal(run_pgoview("diff " COPIES " --fail-stale 89").status, 1);
	assert_int_equal(run_pgoview("diff " THIRDS " --fail-stale 99.9").status, 1);
	assert_int_equal(run_pgoview("diff " BRANCH " --fail-stale 0 --fail-under 60").status, 1);
}

/* One function is stale, one is gone, and one is both renamed and stale. */
static void the_parts_of_the_base_add_up(void **state)
{
	const char *text = output_of("diff " THIRDS);

	assert_contains(text, "can use 0.0% of the base and would ignore 100.0%: 33.4% stale (hash "
			      "mismatch), 33.3% renamed and 33.3% gone.");
	assert_contains(text, "their path prefix: \"/old/app\" became \"/ci/build\".");
	assert_near(number(output_of("diff " THIRDS JSON), "stale_share"), 1.0 / 3);
}

static void a_filter_adds_the_figures_of_its_functions(void **state)
{
	const char *json = output_of("diff " BRANCH " --filter main" JSON);

	assert_near(number(json, "overlap"), 0.5);
	assert_near(number(json, "matching_overlap"), 1);
	assert_near(number(json, "matching_base_share"), 0.5);
	assert_near(number(output_of("diff " BRANCH " --exclude main" JSON), "matching_overlap"),
		    0);
	assert_near(number(output_of("diff " PROBES " --filter hot" JSON), "matching_overlap"), 0);
	assert_contains(output_of("diff " BRANCH " --filter nothing" JSON),
			"\"matching_overlap\":null");
	assert_lacks(output_of("diff " BRANCH JSON), "matching_overlap");
}

static void a_change_that_rounds_to_zero_has_no_sign(void **state)
{
	struct line line = { .limit = NO_LIMIT };

	format_cell(&(struct cell_format){ 0 }, &(struct column){ .unit = UNIT_DELTA },
		    cell_real(-0.00004), NO_LIMIT, &line);
	assert_text_equal(buffer_text(&line.bytes), "0");
	assert_int_equal(line.spans.at[0].style, STYLE_PLAIN);
	line_free(&line);
}

static void the_page_opens_on_the_counters_that_differ_most(void **state)
{
	screen_start(CASE("late", "proftext"));
	screen_keys("<Enter>");
	assert_selected("11 ");
	assert_selected("+45.0");
	assert_near(number(output_of("show " CASE("late", "proftext") " f" JSON), "base_offset"),
		    0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(swapped_targets_are_a_change),
		cmocka_unit_test(a_flipped_branch_comes_first),
		cmocka_unit_test(a_heavy_stale_function_comes_first_for_people),
		cmocka_unit_test(stale_probes_add_nothing_to_the_overlap),
		cmocka_unit_test(copies_of_a_function_are_one_renamed_row),
		cmocka_unit_test(the_page_and_the_tree_add_copies_up_too),
		cmocka_unit_test(fail_stale_ignores_the_workload),
		cmocka_unit_test(the_parts_of_the_base_add_up),
		cmocka_unit_test(a_filter_adds_the_figures_of_its_functions),
		cmocka_unit_test(a_change_that_rounds_to_zero_has_no_sign),
		cmocka_unit_test(the_page_opens_on_the_counters_that_differ_most),
	};

	return cmocka_run_group_tests(tests, NULL, screen_stop);
}
