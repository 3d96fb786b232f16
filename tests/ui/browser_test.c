#include <stdio.h>
#include <unistd.h>

#include "tests/support/screen.h"

#define SHEET "examples/sheet.prof"
#define COUNTERS "tests/fixtures/counters/"

static char folder[] = "/tmp/pgoview-test-XXXXXX", path[64];

static int make_folder(void **state)
{
	require(mkdtemp(folder));
	snprintf(path, sizeof path, "%s/file", folder);
	return 0;
}

static int remove_folder(void **state)
{
	screen_stop(state);
	unlink(path);
	return rmdir(folder);
}

static void save(const char *content)
{
	FILE *file = fopen(path, "w");

	require(file);
	fputs(content, file);
	fclose(file);
}

static void the_first_screen_ranks_the_functions(void **state)
{
	screen_start(SHEET);
	assert_screen_saved("functions");
	screen_start_ascii(COUNTERS "v13-ir.profdata");
	assert_screen_saved("functions-ascii");
	screen_keys("7");
	assert_screen_saved("info");
	screen_keys("?");
	assert_screen_saved("help");
}

static void the_cursor_moves_and_the_list_follows(void **state)
{
	screen_start(SHEET);
	screen_keys("j");
	assert_selected("sheet::wrap");
	screen_keys("<PgDn><PgDn>");
	assert_screen_lacks("sheet::wrap");
	screen_keys("<PgUp><PgUp>");
	assert_selected("sheet::wrap");
	screen_keys("G");
	assert_selected("100.0%");
	screen_keys("gk");
	assert_selected("count_inversions");
}

static void a_page_turns_by_a_screen_and_stops_at_its_end(void **state)
{
	screen_start(SHEET);
	screen_keys("?<PgDn>");
	assert_screen_lacks("Exploring");
	screen_keys("<PgDn><PgDn><PgDn><PgDn><PgDn><PgDn><PgDn>");
	assert_selected("badly mangled");
	assert_screen_has("The columns of this view");
	screen_keys("<PgUp><PgUp><PgUp><PgUp><PgUp><PgUp><PgUp>");
	assert_selected("Enter");
	assert_screen_has("Exploring");
}

static void shortened_names_do_not_read_alike(void **state)
{
	save("_ZN39the_first_class_with_a_long_name_is_red3getEv:2:0\n"
	     "_ZN41the_second_class_with_a_long_name_is_blue3getEv:1:0\n"
	     "_ZN41the_second_class_with_a_long_name_is_blue3putEv:1:0\n");
	screen_start(path);
	assert_screen_has("is_red::get\n");
	assert_screen_has("is_blue::get\n");
	assert_screen_has("…::put\n");
}

static void keys_and_clicks_sort(void **state)
{
	save("b:5:0\nc:9:0\n 1: a:7\n");
	screen_start(path);
	assert_selected(" a");
	screen_keys("r");
	assert_selected(" c");
	assert_screen_has("Self▲");
	screen_keys(">>>");
	assert_screen_has("Total▼");
	assert_selected(" c");
	screen_click(44, 1);
	assert_screen_has("Function▲");
	assert_selected(" a");
	screen_click(44, 1);
	assert_selected(" c");
	screen_click(10, 3);
	assert_selected(" b");
}

static void the_filter_is_live_and_esc_takes_it_back(void **state)
{
	save("alpha:6:0\nbeta:3:0\nBe(ta:1:0\n");
	screen_start(path);
	screen_keys("/be");
	assert_screen_has("2 of 3 functions, 40.0%");
	screen_keys("(");
	assert_screen_has("matched literally  1 of 3 functions, 10.0%");
	screen_keys("<Esc>");
	assert_screen_has("alpha");
	screen_keys("/B<Enter>");
	assert_screen_has("/B  1 of 3");
	screen_keys("<Esc>");
	assert_selected("Be(ta");
	screen_keys("!^.e<Enter>");
	assert_screen_has("1 of 3 functions, 60.0%");
}

static void the_selection_and_the_filter_carry_over_between_tabs(void **state)
{
	screen_start(SHEET);
	screen_keys("/wrap<Enter>2");
	assert_selected("sheet::wrap");
	assert_screen_has("/wrap");
	screen_keys("4");
	assert_screen_has("-fmemory-profile");
}

static void going_back_restores_the_screen(void **state)
{
	screen_start(SHEET);
	screen_keys("2lj<PgDn>k");

	char *before = strdup(screen_text());

	screen_keys("<Enter>j?");
	assert_string_not_equal(screen_text(), before);
	screen_keys("<Esc><Backspace>");
	assert_string_equal(screen_text(), before);
	free(before);
}

static void a_reload_keeps_the_place_and_a_failed_one_keeps_the_view(void **state)
{
	save("one:3:0\ntwo:2:0\n");
	screen_start(path);
	screen_keys("j");
	save("one:3:0\ntwo:9:0\nthree:4:0\n");
	screen_keys("R");
	assert_screen_has("three");
	assert_selected("two");
	save("");
	screen_keys("R");
	assert_screen_has("this is still the old one");
	screen_keys("j");
	assert_selected("three");
}

static void another_profile_is_compared_by_a_completed_path(void **state)
{
	screen_start(COUNTERS "diff-base.profdata");
	screen_keys("c" COUNTERS "diff-<Tab>");
	assert_screen_has("diff-base.profdata\ndiff-new.profdata\n");
	screen_keys("n<Tab><Enter>/fraud_score<Enter>");
	assert_selected("new");
	screen_keys("x");
	assert_selected("gone");
	screen_keys("cno-such-file<Enter>");
	assert_screen_has("no-such-file: No such file");
	assert_selected("gone");
}

/* The base was merged without --memprof-full-schema, so it has no access counts. */
static void the_data_key_skips_a_metric_that_the_base_lacks(void **state)
{
	screen_start("tests/fixtures/heap/indexed-v4-llvm22-full.profdata");
	screen_keys("1ddd");
	assert_screen_has("Showing heap by accesses.");
	screen_start("tests/fixtures/heap/indexed-v3-llvm22.profdata "
		     "tests/fixtures/heap/indexed-v4-llvm22-full.profdata");
	screen_keys("1dd");
	assert_screen_has("Showing heap by cold-bytes.");
	screen_keys("d");
	assert_screen_has("Showing heap by bytes.");
}

static void a_typed_dash_names_a_file(void **state)
{
	screen_start(SHEET);
	screen_keys("c-<Enter>");
	assert_screen_has("./-: No such file");
}

static void assert_saved(const char *part)
{
	struct buffer saved = read_file(path);

	assert_contains(buffer_string(&saved), part);
	buffer_free(&saved);
}

static void the_view_is_written_and_nothing_is_overwritten_unasked(void **state)
{
	save("precious");
	screen_start(SHEET);
	screen_keys("/sheet::wrap<Enter>w2");
	screen_keys(path);
	screen_keys("<Enter>");
	assert_screen_has("Overwrite");
	screen_keys("n");
	assert_saved("precious");
	screen_keys("wj<Enter>");
	screen_keys(path);
	screen_keys("<Enter>y");
	assert_saved("display\n");
	assert_saved(",sheet::wrap\n");
	screen_keys("w1/dev/full<Enter>");
	assert_screen_has("No space left");
}

static void nothing_is_written_over_the_open_profile(void **state)
{
	/* The view as text, and the profile as folded stacks. */
	static const char *const choices[] = { "w1", "w7" };

	save("main:1000:1\n 1: 1000\n");
	screen_start(path);
	for (size_t i = 0; i < COUNT_OF(choices); i++) {
		screen_keys(choices[i]);
		screen_keys(path);
		screen_keys("<Enter>y");
		assert_screen_has("would replace the profile");
		assert_saved("main:1000:1\n 1: 1000\n");
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_first_screen_ranks_the_functions),
		cmocka_unit_test(the_cursor_moves_and_the_list_follows),
		cmocka_unit_test(a_page_turns_by_a_screen_and_stops_at_its_end),
		cmocka_unit_test(shortened_names_do_not_read_alike),
		cmocka_unit_test(keys_and_clicks_sort),
		cmocka_unit_test(the_filter_is_live_and_esc_takes_it_back),
		cmocka_unit_test(the_selection_and_the_filter_carry_over_between_tabs),
		cmocka_unit_test(going_back_restores_the_screen),
		cmocka_unit_test(a_reload_keeps_the_place_and_a_failed_one_keeps_the_view),
		cmocka_unit_test(another_profile_is_compared_by_a_completed_path),
		cmocka_unit_test(the_data_key_skips_a_metric_that_the_base_lacks),
		cmocka_unit_test(a_typed_dash_names_a_file),
		cmocka_unit_test(nothing_is_written_over_the_open_profile),
		cmocka_unit_test(the_view_is_written_and_nothing_is_overwritten_unasked),
	};

	return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
