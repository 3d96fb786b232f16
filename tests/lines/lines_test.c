/* For source, the binary is this program, which has tests/fixtures/source/collatz.c in it. */
#include <stdio.h>

#include "src/analysis/hot_lines.h"
#include "tests/support/screen.h"
#include "ui/browser/browser.h"

#define COLLATZ "tests/fixtures/source/collatz.txt"
#define COLLATZ_HEAP "tests/fixtures/source/collatz.yaml"
#define SOURCE_DIR " --source-dir tests/fixtures/source"
#define WITH_SOURCE " --binary /proc/self/exe" SOURCE_DIR
#define SHOP "tests/fixtures/counters/v13-vtable.profdata"

/* Returns the lines of a text profile as "name+offset=count ", in the order that they are met. */
static const char *counted(const char *text, const char *fold)
{
	static char listed[400];
	struct job job = { 0 };
	struct pgo_profile *profile = load_text(text_of(text));
	struct study *study = study_new(profile, NULL, &job);
	struct query query = { DATA_SETS, .patterns[PATTERN_FOLD] = fold };
	struct hot_lines lines = { 0 };
	int len = 0;

	require(study && study_ask(study, &query, &job));
	require(hot_lines_update(&lines, study, NULL, &job));
	listed[0] = '\0';
	for (size_t i = 0; i < lines.counts.rows.len; i++) {
		const struct line_count *row = &lines.counts.rows.at[i];

		len += snprintf(listed + len, sizeof listed - len, "%.*s+%u=%u ",
				TEXT_ARG(names_text(&profile->names, row->name)), row->offset,
				(unsigned)row->count);
	}
	hot_lines_free(&lines);
	study_free(study);
	profile_free(profile);
	return listed;
}

static const char copies[] =
	"f:100:1\n 1: 5\n 2: 0\n 3: g:50\n  1: 10\n  1.1: 7\n  2: h:9\n   4: 3\n"
	"g:60:1\n 1: 2\n 1.1: 20\n";

static void a_line_adds_up_its_copies_and_takes_its_busiest_discriminator(void **state)
{
	assert_string_equal(counted(copies, NULL), "f+1=5 g+1=27 h+4=3 ");
}

static void a_folded_copy_adds_its_lines_to_the_line_that_calls_it(void **state)
{
	assert_string_equal(counted(copies, "^h$"), "f+1=5 g+1=27 g+2=3 ");
	assert_string_equal(counted(copies, "^[gh]$"), "f+1=5 g+1=20 f+3=13 ");
	assert_string_equal(counted("[f:3 @ g:2 @ h]:9:1\n 1: 9\n", "^[gh]$"), "f+3=9 ");
}

static void a_duplicated_frame_is_not_counted_twice(void **state)
{
	assert_string_equal(
		counted("f:9:1\n 1: g:9\n  2: 9\n  !Attributes: 4\ng:9:1\n 2: 9\n", NULL),
		"g+2=9 ");
}

static void the_spellings_of_a_path_are_one_file(void **state)
{
	static const char *const cases[][3] = {
		{ "/a/b", "./c.h", "/a/b/c.h" },   { "/a/x", "../b//c.h", "/a/b/c.h" },
		{ "/y", "/a/b/c.h", "/a/b/c.h" },  { "/a", "../c.h", "/c.h" },
		{ ".", "../../c.h", "../../c.h" }, { "b", "../c.h", "c.h" },
	};
	struct source_paths table = { 0 };

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct source_place place = { text_of(cases[i][1]), text_of(cases[i][0]) };
		uint32_t id = source_paths_add(&table, place, &(struct job){ 0 });

		assert_text_equal(names_text(&table.paths, id), cases[i][2]);
	}
	assert_int_equal(table.places.len, 4);
	source_paths_free(&table);
}

static void without_a_binary_a_line_is_an_offset(void **state)
{
	const char *out = run_pgoview("lines -n 1 --format json " COLLATZ).out;

	assert_contains(out, "\"count\":1000,");
	assert_contains(out,
			"\"offset\":4,\"file\":null,\"line\":null,\"name\":\"collatz_length\"");
	assert_contains(out, "\"text\":null");
}

static void a_heap_line_weighs_what_it_allocates(void **state)
{
	assert_contains(run_pgoview("lines --format csv " COLLATZ_HEAP).out,
			"\n3072,0.75,2,,,note_odd,");
	assert_contains(run_pgoview("lines --format csv --metric count " COLLATZ_HEAP).out,
			"\n30,");
	assert_contains(run_pgoview("lines --format csv --fold odd|step " COLLATZ_HEAP).out,
			"\n3072,0.75,5,,,collatz_length,");
}

static void a_filter_keeps_the_shares(void **state)
{
	assert_contains(run_pgoview("lines --format csv --exclude odd " COLLATZ_HEAP).out,
			"text\n1024,0.25,2,,,collatz_length,");
}

static void data_without_lines_is_refused_with_the_reason(void **state)
{
	struct run run = run_pgoview("lines " SHOP);

	assert_int_equal(run.status, 2);
	assert_contains(run.err, "--binary");
	run = run_pgoview("lines tests/fixtures/samples/cs-preinlined-dup-zlib.prof");
	assert_int_equal(run.status, 2);
	assert_contains(run.err, "pseudo probes");
}

static void a_counter_page_opens_on_its_largest_counters(void **state)
{
	screen_start("tests/fixtures/counters/three-counters.proftext");
	screen_keys("<Enter>");
	assert_selected("900");
	assert_screen_has("the hash identifies");
	assert_screen_has("B binary");
	assert_screen_lacks("e edit");
	assert_screen_lacks("Enter follow");
	assert_screen_lacks("a copies");
}

static void data_reports_keep_the_order_of_the_counters(void **state)
{
	const char *out = run_pgoview("show -n 1 --format json "
				      "tests/fixtures/counters/three-counters.proftext f")
				  .out;

	assert_contains(out, "\"counter\":0,\"count\":5,");
	assert_contains(out, "\"file\":null,\"line\":null}");
}

#ifdef HAVE_LIBDW
static void a_binary_gives_each_line_its_file_and_text(void **state)
{
	assert_contains(run_pgoview("lines -n 1 --format json " COLLATZ WITH_SOURCE).out,
			"collatz.c\",\"line\":23,\"name\":\"collatz_length\"");
	assert_contains(run_pgoview("lines -n 1 --format json " COLLATZ WITH_SOURCE).out,
			"\"text\":\"\\twhile (n > 1) {\"");
	assert_contains(
		run_pgoview("lines -n 1 --sort line --format json " COLLATZ WITH_SOURCE).out,
		"\"line\":8,");
	assert_contains(run_pgoview("lines -n 1 --format json " COLLATZ_HEAP WITH_SOURCE).out,
			"\"line\":8,");
}

static void the_list_opens_a_function_at_the_chosen_line(void **state)
{
	screen_start(COLLATZ WITH_SOURCE);
	screen_keys("L");
	assert_screen_saved("lines");
	screen_keys("j<Enter>");
	assert_selected("length++;");
	assert_screen_has("return length;");
	screen_keys("<Esc>/note<Enter>");
	assert_selected("collatz.c:8");
}

static void a_key_attaches_the_binary_and_keeps_the_open_pages(void **state)
{
	screen_start(COLLATZ SOURCE_DIR);
	screen_keys("Lj<Enter>");
	assert_screen_lacks("length++;");
	screen_keys("B/no/such/program<Enter>");
	assert_screen_has("cannot open /no/such/program");
	screen_keys("B/proc/self/exe<Enter>");
	assert_screen_has("length++;");
	screen_keys("<Esc>");
	assert_selected("collatz.c:25");
	screen_keys("R");
	assert_selected("collatz.c:25");
}

static void a_second_binary_is_added_or_replaces_the_others(void **state)
{
	screen_start(COLLATZ WITH_SOURCE);
	screen_keys("B/bin/sh<Enter>");
	assert_screen_has("already in use");
	screen_keys("<Enter>L");
	assert_int_equal(screen_browser()->session->shown->binaries.len, 2);
	assert_selected("collatz.c:23");
	screen_keys("B/bin/sh<Enter><Down><Enter>");
	assert_int_equal(screen_browser()->session->shown->binaries.len, 1);
	assert_screen_lacks("collatz.c:23");
}

static void both_sides_get_the_attached_binary(void **state)
{
	screen_start(COLLATZ " " COLLATZ SOURCE_DIR);
	screen_keys("B/proc/self/exe<Enter>xL");
	assert_selected("collatz.c:23");
}
#endif

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_line_adds_up_its_copies_and_takes_its_busiest_discriminator),
		cmocka_unit_test(a_folded_copy_adds_its_lines_to_the_line_that_calls_it),
		cmocka_unit_test(a_duplicated_frame_is_not_counted_twice),
		cmocka_unit_test(the_spellings_of_a_path_are_one_file),
		cmocka_unit_test(without_a_binary_a_line_is_an_offset),
		cmocka_unit_test(a_heap_line_weighs_what_it_allocates),
		cmocka_unit_test(a_filter_keeps_the_shares),
		cmocka_unit_test(data_without_lines_is_refused_with_the_reason),
		cmocka_unit_test_teardown(a_counter_page_opens_on_its_largest_counters,
					  screen_stop),
		cmocka_unit_test(data_reports_keep_the_order_of_the_counters),
#ifdef HAVE_LIBDW
		cmocka_unit_test(a_binary_gives_each_line_its_file_and_text),
		cmocka_unit_test_teardown(the_list_opens_a_function_at_the_chosen_line,
					  screen_stop),
		cmocka_unit_test_teardown(a_key_attaches_the_binary_and_keeps_the_open_pages,
					  screen_stop),
		cmocka_unit_test_teardown(a_second_binary_is_added_or_replaces_the_others,
					  screen_stop),
		cmocka_unit_test_teardown(both_sides_get_the_attached_binary, screen_stop),
#endif
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
