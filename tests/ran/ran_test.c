/* What ran, in a profile without a binary. Its nine records have 21 counters, of which two belong
 * to a function that is only marked hot. Five of the other 19 are not 0. */
#include <stdio.h>

#include "tests/support/screen.h"

#define SHOP " tests/ran/shop.proftext"
#define SAMPLES " tests/fixtures/source/collatz.txt"

/* Returns the field at this position of a line of CSV. No field of this profile is quoted. */
static struct text field_at(const char *line, size_t position)
{
	while (position--)
		line = strchr(line, ',') + 1;
	return (struct text){ line, strcspn(line, ",\r\n") };
}

/* Returns one column of a report, with a space after each value. */
static const char *column(const char *arguments, const char *key)
{
	static char values[1000];
	char command[200];
	size_t position = 0;
	int len = 0;

	snprintf(command, sizeof command, "%s --format csv" SHOP, arguments);

	struct run run = run_pgoview(command);

	assert_int_equal(run.status, 0);
	while (!text_equal(field_at(run.out, position), text_of(key)))
		position++;
	*values = '\0';
	for (const char *line = strchr(run.out, '\n') + 1; *line; line = strchr(line, '\n') + 1)
		len += snprintf(values + len, sizeof values - len, "%.*s ",
				TEXT_ARG(field_at(line, position)));
	return values;
}

static void functions_without_a_count_come_largest_first(void **state)
{
	assert_string_equal(column("top --ran no", "counters"), "5 3 2 1 ");
	assert_string_equal(column("top --ran no --filter db", "display"), "db::open db::close ");
	assert_contains(run_pgoview("top --ran no" SHOP).out, "No count is recorded");
}

/* Of the two records of main, only one ran. */
static void a_marked_function_ran_and_each_record_is_judged_alone(void **state)
{
	assert_string_equal(column("top --ran yes", "display"),
			    "shop::vat lib::grow shop::Cart::add main marked ");
	assert_string_equal(column("top --ran yes --filter main", "counters"), "1 ");
}

static void depth_1_is_a_table_of_namespaces(void **state)
{
	const char *table = "tree --depth 1 --filter ::";

	assert_string_equal(column(table, "display"), "shop lib db ");
	assert_string_equal(column(table, "functions"), "3 1 2 ");
	assert_string_equal(column(table, "ran"), "2 1 0 ");
	assert_string_equal(column(table, "counters"), "7 2 6 ");
	assert_string_equal(column(table, "counters_ran"), "3 1 0 ");
}

static void the_depth_applies_before_the_limit(void **state)
{
	assert_string_equal(column("tree --depth 1 -n 2", "display"), "shop lib ");
	assert_contains(run_pgoview("tree --depth 1 -n 2" SHOP).out, "(4 more;");
	assert_lacks(run_pgoview("tree --depth 1" SHOP).out, "more;");
	assert_string_equal(column("tree --depth 2 --filter shop", "display"),
			    "shop shop::vat shop::Cart ");
	assert_string_equal(column("tree --hot-path --depth 1", "display"), "shop ");
}

static void a_tree_of_what_did_not_run_goes_by_size(void **state)
{
	assert_string_equal(column("tree --ran no --depth 1", "display"), "db main shop ");
	assert_string_equal(column("tree --ran no -n 3", "display"), "db db::open main ");
}

static void files_lie_in_folders_and_a_lone_folder_joins_its_parent(void **state)
{
	const char *tree = "tree --by files -n 0 --exclude main|marked";

	assert_string_equal(column(tree, "display"),
			    "src/ shop/ tax/ vat.cpp shop::vat cart.cpp shop::Cart::add "
			    "shop::Cart::clear db/sql/ open.cpp db::open db::close "
			    "/usr/include/c++/12/ vector lib::grow ");
	assert_string_equal(column("tree --by files --filter grow", "kind"),
			    "folder file function ");
	assert_string_equal(column("tree --by files --filter close", "path"),
			    "src/ src/db/sql/ src/db/sql/open.cpp src/db/sql/open.cpp ");
	assert_string_equal(column("tree --by files --depth 1", "functions"), "5 1 2 1 ");
}

static void group_still_gives_a_flat_list_of_files(void **state)
{
	assert_string_equal(column("tree --group --filter vat", "display"),
			    "src/shop/tax/vat.cpp shop::vat ");
	assert_string_equal(column("tree --group --filter vat", "kind"), "scope function ");
}

static void info_gives_the_counters_that_ran(void **state)
{
	const char *info = run_pgoview("info" SHOP).out;

	assert_contains(info, "5 of 19 (26.3%)");
	assert_lacks(info, "sparse");
}

static void what_cannot_be_narrowed_is_refused(void **state)
{
	assert_contains(run_pgoview("top --ran no" SAMPLES).err, "--ran needs counters");
	assert_contains(run_pgoview("tree --ran no" SHOP SHOP).err, "--ran needs one profile");
	assert_contains(run_pgoview("tree --depth 0" SHOP).err, "--depth must be at least 1");
	screen_start(SAMPLES);
	screen_keys("u");
	assert_screen_has("Only a counter profile lists");
}

static void u_steps_through_what_did_not_run_what_did_and_all(void **state)
{
	screen_start(SHOP);
	screen_keys("u");
	assert_screen_saved("ran-no-functions");
	screen_keys("<Enter>");
	assert_screen_has("no count recorded");
	screen_keys("<Esc>2");
	assert_screen_saved("ran-no-tree");
	screen_keys("u");
	assert_screen_has("5 functions");
	assert_screen_lacks("db");
	screen_keys("uo/shop<Enter>n");
	assert_screen_saved("ran-files");
}

static void a_comparison_is_not_narrowed(void **state)
{
	screen_start("--ran no" SHOP);
	screen_keys("ctests/ran/shop.proftext<Enter>2");
	assert_screen_has("lib");
	screen_keys("c<Enter>");
	assert_screen_lacks("lib ");
	assert_screen_has("4 functions");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(functions_without_a_count_come_largest_first),
		cmocka_unit_test(a_marked_function_ran_and_each_record_is_judged_alone),
		cmocka_unit_test(depth_1_is_a_table_of_namespaces),
		cmocka_unit_test(the_depth_applies_before_the_limit),
		cmocka_unit_test(a_tree_of_what_did_not_run_goes_by_size),
		cmocka_unit_test(files_lie_in_folders_and_a_lone_folder_joins_its_parent),
		cmocka_unit_test(group_still_gives_a_flat_list_of_files),
		cmocka_unit_test(info_gives_the_counters_that_ran),
		cmocka_unit_test_teardown(what_cannot_be_narrowed_is_refused, screen_stop),
		cmocka_unit_test_teardown(u_steps_through_what_did_not_run_what_did_and_all,
					  screen_stop),
		cmocka_unit_test_teardown(a_comparison_is_not_narrowed, screen_stop),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
