/* The Tree tab inverts a large tree one root at a time. */
#include <stdio.h>
#include <unistd.h>

#include "tests/support/screen.h"

enum {
	DEPTH = 1000,
};

static char path[] = "/tmp/pgoview-abridged-XXXXXX";

/* Function i is inlined into function i - 1, and has a self weight of i. Its path has i frames, so
 * the paths have 500,500 frames in all, and the lighter roots are left for later. */
static int write_chain(void **state)
{
	FILE *file = fdopen(mkstemp(path), "w");

	require(file);
	for (int i = 1; i <= DEPTH; i++)
		fprintf(file, i == 1 ? "%*sf%04d:%d:1\n" : "%*s1: f%04d:%d\n", i - 1, "", i,
			(DEPTH * (DEPTH + 1) - i * (i - 1)) / 2);
	return fclose(file);
}

static int remove_chain(void **state)
{
	return unlink(path);
}

/* The cursor is left on the root f0003, whose callers are f0002 and then f0001. */
static void start_at_a_light_root(void)
{
	char arguments[100];

	snprintf(arguments, sizeof arguments, "--by inlining --invert %s", path);
	screen_start(arguments);
	screen_keys("2Gkk");
	assert_selected("f0003");
	assert_screen_has("1,000 functions");
}

static void a_light_root_opens_to_its_callers(void **state)
{
	start_at_a_light_root();
	screen_keys("ll");
	assert_selected("f0002");
	assert_selected("100.0%");
	screen_keys("ll");
	assert_selected("f0001");
	assert_selected("inlines it");
}

static void its_hot_path_and_its_zoom_are_whole(void **state)
{
	start_at_a_light_root();
	screen_keys("H");
	assert_selected("f0001");
	assert_selected("inlines it");
	start_at_a_light_root();
	screen_keys("zj");
	assert_selected("f0002");
}

static void a_root_that_was_opened_under_a_filter_stays_open(void **state)
{
	start_at_a_light_root();
	screen_keys("/f0001<Enter>Gkkl<Esc>j");
	assert_selected("f0002");
	assert_selected("inlines it");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_teardown(a_light_root_opens_to_its_callers, screen_stop),
		cmocka_unit_test_teardown(its_hot_path_and_its_zoom_are_whole, screen_stop),
		cmocka_unit_test_teardown(a_root_that_was_opened_under_a_filter_stays_open,
					  screen_stop),
	};

	return cmocka_run_group_tests(tests, write_chain, remove_chain);
}
