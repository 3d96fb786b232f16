#include "src/analysis/timeline/timeline.h"
#include "tests/support/screen.h"
#include "ui/views/timeline/axis.h"

#define TEMPORAL "tests/fixtures/counters/v13-temporal.profdata"
#define BASE "tests/fixtures/counters/startup-base.proftext"
#define NEW "tests/fixtures/counters/startup-new.proftext"
/* BASE as llvm-profdata indexes it: `legacy` has no record, so only its GUID is left. */
#define UNNAMED "tests/fixtures/counters/startup-unnamed.profdata"

enum {
	MOST_TRACES = 6,
	FUNCTIONS = 7,
};

struct model {
	size_t traces;
	unsigned weights[MOST_TRACES];
	uint32_t positions[MOST_TRACES][FUNCTIONS];
};

static struct pgo_profile *random_traces(uint64_t seed, struct model *model)
{
	struct buffer text = { 0 };

	model->traces = 1 + random_below(&seed, MOST_TRACES);
	memset(model->positions, 0xff, sizeof model->positions);
	buffer_printf(&text, ":ir\n:temporal_prof_traces\n%zu\n9\n", model->traces);
	for (size_t trace = 0; trace < model->traces; trace++) {
		model->weights[trace] = (unsigned)random_below(&seed, 4);
		buffer_printf(&text, "%u\n", model->weights[trace]);
		for (uint32_t at = 0, count = 1 + (uint32_t)random_below(&seed, 8); at < count;
		     at++) {
			unsigned function = (unsigned)random_below(&seed, FUNCTIONS);

			model->positions[trace][function] =
				MIN(model->positions[trace][function], at);
			buffer_printf(&text, "%u_,", function);
		}
		buffer_byte(&text, '\n');
	}

	struct pgo_profile *profile = load_text(buffer_text(&text));

	buffer_free(&text);
	return profile;
}

static int by_value(const void *a, const void *b)
{
	return compare_numbers(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* Write each position as often as its trace weighs, and take the middle one. */
static struct trace_positions expected_positions(const struct model *model, size_t function)
{
	struct trace_positions positions = { .first = NONE };
	uint32_t weighted[MOST_TRACES * 4], plain[MOST_TRACES];
	size_t count = 0;

	for (size_t trace = 0; trace < model->traces; trace++) {
		uint32_t position = model->positions[trace][function];

		if (position == NONE)
			continue;
		positions.first = MIN(positions.first, position);
		positions.last = MAX(positions.last, position);
		plain[positions.seen++] = position;
		for (unsigned i = 0; i < model->weights[trace]; i++)
			weighted[count++] = position;
	}
	require(positions.seen);
	qsort(weighted, count, sizeof *weighted, by_value);
	qsort(plain, positions.seen, sizeof *plain, by_value);
	positions.median = count ? weighted[(count - 1) / 2] : plain[(positions.seen - 1) / 2];
	return positions;
}

static void medians_agree_with_sorting(void **state)
{
	for (uint64_t seed = 1; seed <= 300; seed++) {
		struct model model;
		struct pgo_profile *profile = random_traces(seed, &model);
		struct timeline timeline;

		require(timeline_build(&timeline, profile, &(struct job){ 0 }));
		assert_int_equal(timeline.functions.len, names_count(&profile->names));
		for (size_t i = 0; i < timeline.functions.len; i++) {
			const struct trace_positions *positions = &timeline.functions.at[i];
			struct trace_positions expected = expected_positions(
				&model,
				(size_t)(names_text(&profile->names, positions->name).at[0] - '0'));

			assert_int_equal(positions->first, expected.first);
			assert_int_equal(positions->median, expected.median);
			assert_int_equal(positions->last, expected.last);
			assert_int_equal(positions->seen, expected.seen);
			assert_true(!i || positions[-1].median <= positions->median);
			assert_ptr_equal(timeline_find(&timeline, positions->name), positions);
		}
		timeline_free(&timeline);
		profile_free(profile);
	}
}

static void a_position_lies_in_the_cell_that_shows_it(void **state)
{
	for (uint32_t span = 1; span < 40; span++)
		for (int cells = 1; cells < 20; cells++)
			for (uint32_t position = 5; position < 5 + span; position++) {
				struct axis axis = { 5, span, cells };
				int cell = axis_cell(&axis, position);

				assert_in_range(cell, 0, cells - 1);
				assert_true(axis_position(&axis, cell) == position ||
					    (axis_position(&axis, cell) < position &&
					     position < axis_position(&axis, cell + 1)));
			}
}

static void the_report_gives_places_and_totals(void **state)
{
	struct run run = run_pgoview("traces " BASE " --format json");

	assert_contains(run.out, "\"traces\":2,\"stream_size\":2,\"unnamed\":0");
	assert_contains(run.out, "{\"median\":2,\"first\":1,\"last\":2,\"range\":1,\"seen\":2,"
				 "\"count\":5,\"name\":\"a.c;setup\"");
	assert_contains(run.out, "\"count\":null,\"name\":\"legacy\"");
	assert_contains(run_pgoview("traces " TEMPORAL).out, "4 traces, sampled from 6");
	assert_contains(run_pgoview("traces " UNNAMED).out, "2 entries have no function name");
}

static void one_trace_is_listed_in_its_own_order(void **state)
{
	struct run run = run_pgoview("traces " BASE " --trace 1 --format csv");

	require(strstr(run.out, "parse"));
	assert_true(strstr(run.out, "a.c;setup") < strstr(run.out, "parse"));
	assert_contains(run_pgoview("traces " TEMPORAL " --trace 3").out, "trace 3, weight 5");
	run = run_pgoview("traces " TEMPORAL " --trace 5");
	assert_int_equal(run.status, 2);
	assert_contains(run.err, "there is no trace 5");
}

static void a_profile_without_traces_names_the_flag(void **state)
{
	assert_contains(run_pgoview("traces examples/sheet.prof").err,
			"-pgo-temporal-instrumentation");
	assert_contains(run_pgoview("traces examples/sheet.prof " NEW).err,
			"The base profile has no");
}

static void the_order_file_has_each_symbol_once_by_median(void **state)
{
	assert_string_equal(run_pgoview("export --to order " BASE).out,
			    "main\nparse\nsetup\nlegacy\nserve\n");
	assert_string_equal(run_pgoview("export --to order --exclude parse -n 2 " BASE).out,
			    "main\nsetup\n");

	struct run run = run_pgoview("export --to order " UNNAMED);

	assert_string_equal(run.out, "main\nparse\nsetup\nserve\n");
	assert_contains(run.err, "left out 1 function with no name");
}

static void two_start_ups_say_what_entered_and_left(void **state)
{
	const char *json = run_pgoview("traces " BASE " " NEW " --format json").out;

	assert_contains(json,
			"{\"base\":null,\"base_seen\":null,\"new\":1,\"new_seen\":12,"
			"\"delta\":null,\"status\":\"new\",\"match\":null,\"name\":\"warm_up\"");
	assert_contains(json, "\"status\":\"gone\",\"match\":null,\"name\":\"legacy\"");
	assert_contains(
		json, "\"delta\":-2,\"status\":\"changed\",\"match\":\"exact\",\"name\":\"serve\"");
	assert_contains(json, "\"delta\":1,\"status\":\"changed\",\"match\":\"loose\"");
	assert_contains(run_pgoview("traces " BASE " " NEW " --match exact").out,
			"2 entered the traces, 2 left them, 2 moved");
	screen_start(BASE " " NEW);
	screen_keys("5jjj");
	assert_screen_saved("timeline-paired");
	screen_keys("ss");
	assert_selected("warm_up");
	screen_keys("x");
	assert_screen_has("base  12 traces, sampled from 30");
	assert_selected("legacy");
	assert_screen_lacks("moved   ");
}

static void a_function_borrows_its_name_from_the_other_profile(void **state)
{
	assert_lacks(run_pgoview("traces " UNNAMED).out, "legacy");
	assert_contains(run_pgoview("traces " BASE " " UNNAMED).out, "same     legacy\n");
	assert_contains(run_pgoview("traces " UNNAMED " " BASE).out, "same     legacy\n");
	assert_contains(run_pgoview("traces --format json " BASE " " UNNAMED).out,
			"\"name\":\"legacy\"");
	screen_start(BASE " " UNNAMED);
	screen_keys("5z");
	assert_screen_lacks("0x");
	screen_keys("aj<Enter>");
	assert_screen_has("new  startup-unnamed.profdata");
	assert_screen_has("legacy");
	/* The filter finds the borrowed name on the trace's page, and lights it in the lane. */
	screen_keys("/legacy<Enter>");
	assert_selected("legacy");
	screen_start_ascii(BASE " " UNNAMED " --filter ^(main|legacy)$");
	screen_keys("5");
	assert_screen_has("new   1  weight 1  @main     |setup    |parse    #legacy");
}

static void the_tab_marks_the_selection_in_every_lane(void **state)
{
	screen_start(TEMPORAL);
	screen_keys("5gjjjjjjj");
	assert_selected("shop::settle");
	assert_screen_saved("timeline");
	screen_keys("z");
	assert_screen_saved("timeline-zoomed");
	screen_keys("<Enter>");
	assert_screen_has("Counter");
}

static void it_reads_in_ascii_with_matches_lit(void **state)
{
	screen_start_ascii(TEMPORAL);
	screen_keys("5gjjjjjjj");
	assert_screen_saved("timeline-ascii");
	screen_keys("/price<Enter>");
	assert_screen_saved("timeline-ascii-filtered");
}

static void the_axis_pans_zooms_and_follows_the_cursor(void **state)
{
	screen_start(TEMPORAL);
	screen_keys("5gz");
	assert_screen_has("◆main");
	screen_keys("ll");
	assert_screen_has("◀▌next_random");
	screen_keys("G");
	assert_screen_has("◆shop::count_where");
	screen_keys("g++");
	assert_screen_lacks("▌parse_mode");
	screen_keys("-");
	assert_screen_has("▌parse_mode");
	screen_keys("<Esc>");
	assert_screen_has("0 ─────────── 10");
}

static void lanes_scroll_and_open_their_trace(void **state)
{
	screen_start(NEW);
	screen_keys("5");
	assert_screen_lacks("trace 12");
	screen_keys("aG");
	assert_screen_has("trace 12");
	assert_screen_lacks("trace  1 ");
	screen_keys("k<Enter>");
	assert_screen_has("trace 11, weight 1, 6 functions");
	screen_keys("<Esc>jj<Enter>");
	assert_screen_has("Counter");
}

static void a_click_selects_a_function_or_a_lane(void **state)
{
	screen_start(BASE);
	screen_keys("5");
	screen_click(31, 3);
	assert_selected("setup");
	screen_click(31, 4);
	assert_selected("parse");
	screen_click(2, 4);
	screen_keys("<Enter>");
	assert_screen_has("trace 2, weight 2");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(medians_agree_with_sorting),
		cmocka_unit_test(a_position_lies_in_the_cell_that_shows_it),
		cmocka_unit_test(the_report_gives_places_and_totals),
		cmocka_unit_test(one_trace_is_listed_in_its_own_order),
		cmocka_unit_test(a_profile_without_traces_names_the_flag),
		cmocka_unit_test(the_order_file_has_each_symbol_once_by_median),
		cmocka_unit_test(two_start_ups_say_what_entered_and_left),
		cmocka_unit_test(a_function_borrows_its_name_from_the_other_profile),
		cmocka_unit_test(the_tab_marks_the_selection_in_every_lane),
		cmocka_unit_test(it_reads_in_ascii_with_matches_lit),
		cmocka_unit_test(the_axis_pans_zooms_and_follows_the_cursor),
		cmocka_unit_test(lanes_scroll_and_open_their_trace),
		cmocka_unit_test(a_click_selects_a_function_or_a_lane),
	};

	return cmocka_run_group_tests(tests, NULL, screen_stop);
}
