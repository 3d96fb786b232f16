/* The Tree and Flame tabs, and the `tree` report. */
#include "tests/support/screen.h"

#define INLINING "--by inlining "
#define SHEET "examples/sheet.prof"
#define DEEP "tests/fixtures/samples/deep-context.txt"
#define SAMPLE_PAIR "tests/fixtures/samples/diff-base.prof tests/fixtures/samples/diff-new.prof"
#define COUNTER_PAIR \
	"tests/fixtures/counters/diff-base.profdata tests/fixtures/counters/diff-new.profdata"
#define SCOPES_BASE "tests/fixtures/counters/scopes-base.proftext"
#define SCOPES_NEW "tests/fixtures/counters/scopes-new.proftext"
#define SCOPES_PAIR (SCOPES_BASE " " SCOPES_NEW)
#define PROBES "tests/fixtures/samples/tiny-probe.txt"
#define SATURATED "tests/fixtures/samples/saturated.txt"

static void branches_open_and_close(void **state)
{
	screen_start(INLINING SHEET);
	screen_keys("2jlll");
	assert_screen_saved("tree-samples");
	screen_keys("h");
	assert_screen_lacks("_Rb_tree::find");
	screen_keys("h");
	assert_selected("sheet::Sheet::value");
	screen_keys("h");
	assert_screen_lacks("std::map::find");
}

static void ascii_has_its_own_guides(void **state)
{
	screen_start_ascii(INLINING SHEET);
	screen_keys("2jlll");
	assert_screen_saved("tree-ascii");
	screen_keys("3");
	assert_screen_saved("flame-ascii");
}

static void a_call_is_followed_and_left_again(void **state)
{
	screen_start(INLINING SHEET);
	screen_keys("2jljjjjjjj");
	assert_selected("286 calls");
	screen_keys("l");
	assert_selected("sheet::Number::eval");
	assert_lacks(screen_selected(), "calls");
	screen_keys("<Esc>");
	assert_selected("286 calls");
}

static void the_hottest_path_ends_where_the_weight_is(void **state)
{
	screen_start(INLINING DEEP);
	screen_keys("2H");
	assert_selected("leaf");
	assert_screen_saved("tree-deep");
	screen_keys("g");
	assert_screen_has("└─▾ level1");
}

static void inverting_keeps_the_function(void **state)
{
	screen_start(INLINING SHEET);
	screen_keys("2jHi");
	assert_selected("sheet::Sheet::value");
	screen_keys("gjl");
	assert_screen_saved("tree-inverted");
}

static void zooming_leaves_a_breadcrumb(void **state)
{
	screen_start(INLINING SHEET);
	screen_keys("2jlljz");
	assert_screen_has("all › sheet::Sheet::value › std::unordered_map::find");
	assert_screen_lacks("count_inversions");
	screen_keys("-");
	assert_screen_has("std::map::find");
	assert_screen_lacks("count_inversions");
	screen_keys("<Esc><Esc>");
	assert_screen_has("count_inversions");
	assert_selected("std::unordered_map::find");
}

static void a_filter_opens_the_way_to_its_matches(void **state)
{
	screen_start(INLINING SHEET);
	screen_keys("2/sheet::wrap<Enter>");
	assert_selected("sheet::wrap");
	assert_selected("3.6%");
	assert_screen_lacks("count_inversions");
	screen_keys("n");
	assert_selected("sheet::wrap");
	assert_screen_saved("tree-filtered");
	screen_keys("N");
	assert_selected("3.6%");
}

static void open_branches_outlast_a_pattern(void **state)
{
	screen_start(INLINING SHEET);
	screen_keys("2jlll!count_inv<Enter>");
	assert_screen_lacks("count_inversions");
	assert_screen_has("std::_Rb_tree::find");
	assert_selected("std::map::find");
	screen_keys("f^std::<Enter>");
	assert_screen_lacks("std::map::find");
	assert_screen_has("▾ sheet::Sheet::value");
}

static void the_selected_function_is_sought(void **state)
{
	screen_start(INLINING SHEET);
	screen_keys("j");
	assert_selected("sheet::wrap");
	screen_keys("2");
	assert_selected("sheet::wrap");
	assert_selected("inlined");
}

static void scopes_show_what_never_ran(void **state)
{
	screen_start(SCOPES_BASE);
	screen_keys("2<Enter>j<Enter>");
	assert_screen_saved("tree-scopes");
	screen_start("--group tests/fixtures/counters/v13-ir.profdata");
	screen_keys("2");
	assert_screen_has("(file not recorded)");
}

static void weightless_children_are_pooled(void **state)
{
	screen_start("tests/fixtures/counters/v13-ir.profdata");
	screen_keys("2zG");
	assert_selected("3 more without counts");
	assert_screen_lacks("shop::Pricing");
	screen_keys("lG");
	assert_selected("0/1");
	assert_selected("shop::Pricing");
}

static void compared_trees_say_what_changed(void **state)
{
	screen_start(INLINING SAMPLE_PAIR);
	screen_keys("2/wrap<Enter>n");
	assert_selected("no longer inlined");
	assert_screen_lacks("gone");
	assert_screen_saved("tree-compared");
	screen_start(SCOPES_PAIR);
	screen_keys("2");
	assert_selected("legacy");
	assert_selected("went cold");
	assert_selected("-40.0");
	screen_keys("x");
	assert_screen_has("+40.0");
	screen_start(SCOPES_BASE " " SHEET);
	screen_keys("2");
	assert_screen_has("trees cannot be compared");
}

static void the_flame_graph_moves_and_zooms(void **state)
{
	screen_start(INLINING SHEET);
	screen_keys("3jl");
	assert_screen_saved("flame");
	screen_keys("z");
	assert_screen_saved("flame-zoomed");
	screen_keys("<Esc>");
	assert_screen_has("[count_inversions");
	screen_click(2, 3);
	assert_screen_has("»count_inversions");
	screen_click(2, 3);
	assert_screen_has("all › sheet::stats::count_inversions");
}

static void a_pool_opens_to_its_frames(void **state)
{
	screen_start(INLINING SHEET);
	screen_keys("3");
	assert_screen_lacks("median");
	screen_click(70, 3);
	assert_screen_has("31 frames too narrow");
	screen_keys("z");
	assert_screen_has("|median|");
}

static void flame_matches_are_starred_and_summed(void **state)
{
	screen_start(INLINING SHEET);
	screen_keys("3/sheet::wrap<Enter>n");
	assert_screen_has("matches weigh 7.2%");
	assert_screen_saved("flame-matches");
}

static void a_compared_flame_has_signs(void **state)
{
	screen_start(INLINING SAMPLE_PAIR);
	screen_keys("3j");
	assert_screen_saved("flame-compared");
}

static void the_report_has_the_heaviest_frames(void **state)
{
	struct run run = run_pgoview("tree -n 3 --format csv " DEEP);

	assert_contains(run.out, "\n2,function,900,0.9,0,2,0,level2,");
	assert_lacks(run.out, "level3");
	assert_lacks(run.out, "aside");
	run = run_pgoview("tree --hot-path --format json " DEEP);
	assert_contains(run.out, "{\"depth\":39,\"kind\":\"function\",\"total\":900,");
	assert_contains(run.out, "\"display\":\"leaf\",\"inlined\":true}]");
	run = run_pgoview("tree --invert -n 0 --format csv --filter aside " DEEP);
	assert_contains(run.out, "\n0,function,100,0.1,0,1,,,aside,");
	assert_contains(run.out, "\n1,function,100,0.1,0,1,9,0,level1,");
	assert_contains(run.out, "\n2,function,100,0.1,100,1,1,0,level0,");
	run = run_pgoview("tree --sort name " SCOPES_BASE);
	assert_true(strstr(run.out, "admin") < strstr(run.out, "legacy"));
	assert_true(strstr(run.out, "legacy") < strstr(run.out, "shop"));
}

static void no_key_or_size_upsets_them(void **state)
{
	static const char *const subjects[] = { SHEET,
						DEEP,
						SAMPLE_PAIR,
						SCOPES_PAIR,
						"tests/fixtures/heap/mixed-v4-llvm22.profdata",
						SATURATED,
						(SATURATED " " SHEET) };
	static const char *const keys[] = { "2",
					    "3",
					    "j",
					    "j",
					    "j",
					    "k",
					    "h",
					    "l",
					    "l",
					    "g",
					    "G",
					    "H",
					    "i",
					    "z",
					    "+",
					    "-",
					    "n",
					    "N",
					    "o",
					    "%",
					    "d",
					    "r",
					    ">",
					    "m",
					    "<Esc>",
					    "/e<Enter>",
					    "!al<Enter>",
					    "fstd<Enter>",
					    "/<Backspace><Backspace><Enter>",
					    "!<Backspace><Backspace><Backspace><Enter>" };
	uint64_t seed = 4;

	for (size_t i = 0; i < COUNT_OF(subjects); i++) {
		screen_start(subjects[i]);
		screen_keys("2");
		for (int turn = 0; turn < 400; turn++) {
			screen_keys(keys[random_below(&seed, COUNT_OF(keys))]);
			if (turn % 20 == 0)
				screen_resize(1 + (int)random_below(&seed, 120),
					      1 + (int)random_below(&seed, 30));
		}
		screen_resize(80, 24);
		screen_keys("2");
		assert_screen_has("[2 Tree]");
	}
}

#define SCREEN_TEST(name) cmocka_unit_test_teardown(name, screen_stop)

static void a_filter_weighs_one_tree_and_two_alike(void **state)
{
	const char *alone = run_pgoview("tree --counts --filter wrap " SHEET).out;

	/* The instance's total is 627,622, of which its inlined sheet::wrap has 245,520. */
	assert_contains(alone, "only the paths through a function that matches");
	assert_contains(alone, "245,520");

	const char *paired = run_pgoview("tree --counts --filter wrap " SHEET " " SHEET).out;

	assert_contains(paired, "only the paths through a function that matches");
	assert_contains(paired, "245,520        0  245,520");
	assert_lacks(paired, "627,622");
	assert_lacks(run_pgoview("tree " SHEET).out, "only the paths");
}

static void compared_trees_give_counts_and_mark_what_is_stale(void **state)
{
	/* shop::checksum goes from 65,000 to 4,095. */
	assert_contains(run_pgoview("tree --counts " COUNTER_PAIR).out, "65,000   -60.9k   4,095");
	assert_contains(run_pgoview("tree --counts --format csv " COUNTER_PAIR).out,
			"65000,-0.512");
	screen_start(COUNTER_PAIR);
	screen_keys("2/shop::settle<Enter>");
	assert_selected("stale");
	screen_keys("%");
	assert_selected("+65");
}

static void a_probe_reads_as_it_does_on_the_page(void **state)
{
	/* In the file, main inlines parse at probe 3. */
	assert_contains(run_pgoview("tree " PROBES).out, " 3  ├─▾ parse");
	assert_contains(run_pgoview("show " PROBES " main").out, " 3  parse");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCREEN_TEST(branches_open_and_close),
		SCREEN_TEST(ascii_has_its_own_guides),
		SCREEN_TEST(a_call_is_followed_and_left_again),
		SCREEN_TEST(the_hottest_path_ends_where_the_weight_is),
		SCREEN_TEST(inverting_keeps_the_function),
		SCREEN_TEST(zooming_leaves_a_breadcrumb),
		SCREEN_TEST(a_filter_opens_the_way_to_its_matches),
		SCREEN_TEST(open_branches_outlast_a_pattern),
		SCREEN_TEST(the_selected_function_is_sought),
		SCREEN_TEST(scopes_show_what_never_ran),
		SCREEN_TEST(weightless_children_are_pooled),
		SCREEN_TEST(compared_trees_say_what_changed),
		SCREEN_TEST(the_flame_graph_moves_and_zooms),
		SCREEN_TEST(a_pool_opens_to_its_frames),
		SCREEN_TEST(flame_matches_are_starred_and_summed),
		SCREEN_TEST(a_compared_flame_has_signs),
		SCREEN_TEST(the_report_has_the_heaviest_frames),
		SCREEN_TEST(no_key_or_size_upsets_them),
		SCREEN_TEST(a_filter_weighs_one_tree_and_two_alike),
		SCREEN_TEST(compared_trees_give_counts_and_mark_what_is_stale),
		SCREEN_TEST(a_probe_reads_as_it_does_on_the_page),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
