/* The reports and screens of calls. The figures are worked out by hand from the fixtures. */
#include "tests/support/screen.h"

/* main calls parse and render. parse and expression call each other. copy, which weighs 4,000, is
 * called 10 times by parse and 30 times by draw, which is inlined into render. Nothing calls idle.
 */
#define GRAPH " tests/fixtures/samples/call-graph.txt"
#define CONTEXTS " tests/fixtures/samples/recursive-contexts.txt"
#define SCOPES " tests/fixtures/counters/scopes-base.proftext"
#define INDIRECT " tests/fixtures/counters/indirect-calls.proftext"
#define FOLDED "export --to folded --by calls"

static void weight_is_divided_by_call_counts(void **state)
{
	const char *out = output_of(FOLDED GRAPH);

	assert_contains(out, "main;parse;copy 1000\n");
	assert_contains(out, "main;render;draw;copy 3000\n");
	assert_contains(out, "main;parse 500\n");
	assert_contains(out, "main;parse;expression 200\n");
	assert_contains(out, "idle 200\n");
	assert_contains(output_of(FOLDED " --invert" GRAPH), "copy;draw;render;main 3000\n");
}

static void reports_go_by_inlining_unless_told(void **state)
{
	assert_contains(output_of("export --to folded" GRAPH), "\ncopy 4000\n");
	assert_lacks(output_of("tree" GRAPH), "Estimated");
	assert_lacks(output_of("top --format json" GRAPH), "inclusive");
}

static void the_report_says_what_is_estimated_and_recursive(void **state)
{
	const char *out = output_of("tree --by calls --hot-path" GRAPH);

	assert_contains(out,
			"Estimated from call counts. No caller is known for 5.0% of the weight.");
	assert_contains(out, "copy");
	assert_lacks(out, "parse");
	assert_contains(output_of("tree --by calls --filter expression" GRAPH), "recursive");
}

static void folding_follows_the_chosen_tree(void **state)
{
	assert_contains(output_of(FOLDED " --fold copy" GRAPH), "main;parse 1500\n");
	assert_contains(output_of("top --by calls --fold copy -n 1" GRAPH), "3,600");
	assert_contains(output_of("top --fold copy -n 1" GRAPH), "4,000");
}

static void contexts_keep_their_callers_and_lose_their_recursion(void **state)
{
	const char *out = output_of(FOLDED CONTEXTS);

	assert_contains(out, "main;walk 50\n");
	assert_contains(out, "main;log 40\n");
	assert_contains(output_of("tree --by calls" CONTEXTS), "Recursive calls are collapsed");
}

static void a_context_without_a_record_is_not_said_to_be_called(void **state)
{
	assert_contains(output_of("tree --format json" CONTEXTS), "\"inlined\":null");
	assert_lacks(output_of("tree --format json" GRAPH), "\"inlined\":null");
}

static void a_tree_that_the_profile_lacks_is_an_error(void **state)
{
	struct run run = run_pgoview("tree --by scopes" GRAPH);

	assert_int_equal(run.status, 2);
	assert_contains(run.err, "--by scopes needs a counter profile");
	run = run_pgoview("tree --by inlining" SCOPES);
	assert_int_equal(run.status, 2);
	assert_contains(run.err, "--binary");
	assert_int_equal(run_pgoview("export --to text --by calls" GRAPH).status, 2);
}

static void call_sites_name_their_caller_and_host(void **state)
{
	const char *out = output_of("calls --format json --filter copy -n 1" GRAPH);

	assert_contains(out, "\"count\":20,\"exact\":true,\"how\":\"called\",\"offset\":1,");
	assert_contains(out, "\"file\":null,\"line\":null,\"caller\":\"draw\"");
	assert_contains(out, "\"callee\":\"copy\"");
	assert_contains(out, "\"host\":\"render\"");
	assert_contains(output_of("calls --format json -n 1" GRAPH),
			"\"count\":30,\"exact\":false,\"how\":\"inlined\"");
}

/* The call target says 5 and the context's head says 3, of the same calls. */
static void a_context_and_its_call_target_are_one_row(void **state)
{
	const char *out = output_of("calls --format json --filter main" CONTEXTS);

	assert_contains(out, "\"count\":5,");
	assert_lacks(out, "\"count\":3,");
}

/* The counts are those of the value site in the text profile. */
static void counters_have_their_indirect_calls(void **state)
{
	const char *out = output_of("calls --format json" INDIRECT);

	assert_contains(out, "\"count\":30,\"exact\":true,\"how\":\"indirect\"");
	assert_contains(out, "Only indirect calls are recorded.");
	assert_contains(output_of(FOLDED INDIRECT), "dispatch;handler 300\n");
	assert_contains(output_of(FOLDED INDIRECT), "retry;handler 100\n");
	assert_contains(output_of("top --by calls --fold handler --format json -n 1" INDIRECT),
			"\"self\":330,");
}

static void the_page_weighs_callers_and_callees(void **state)
{
	const char *out = output_of("show --format json" GRAPH " copy");

	assert_contains(out, "\"inclusive\":2000,\"count\":20,");
	assert_contains(out, "\"inclusive\":1000,\"count\":10,");
	out = output_of("show --format json" GRAPH " main");
	assert_contains(out, "\"inclusive\":5800");
	assert_contains(out, "\"inclusive\":1700,");
	assert_contains(out, "\"inclusive\":4000,");
}

static void functions_sort_by_their_inclusive_total(void **state)
{
	const char *out = output_of("top --sort inclusive --format json -n 1" GRAPH);

	assert_contains(out, "\"inclusive\":5800,");
	assert_contains(out, "\"name\":\"main\"");
	assert_contains(output_of("top --sort inclusive --group --format json -n 1" GRAPH),
			"\"inclusive\":5800,");
	screen_start(GRAPH);
	screen_keys(">>>>");
	assert_screen_has("~Incl.▼");
	assert_selected("96.7%");
}

static void the_browser_starts_on_calls_and_a_key_cycles(void **state)
{
	screen_start(GRAPH);
	screen_keys("2H");
	assert_selected("copy");
	assert_screen_saved("tree-calls");
	screen_keys("t");
	assert_screen_has("By inlining");
	assert_selected("copy");
	screen_keys("t");
	assert_screen_has("By calls");
	screen_start(SCOPES);
	screen_keys("2");
	assert_screen_has("By scopes");
	screen_keys("t");
	assert_screen_has("By files");
	screen_keys("t");
	assert_screen_has("By scopes");
}

static void the_browser_stays_on_inlining_without_callers(void **state)
{
	screen_start("tests/fixtures/samples/saturated.txt");
	screen_keys("2");
	assert_screen_has("By inlining");
}

static void a_key_shows_the_real_callers(void **state)
{
	screen_start(GRAPH);
	screen_keys("ilj");
	assert_selected("draw");
	assert_selected("75.0%");
}

static void a_key_lists_the_call_sites(void **state)
{
	screen_start(GRAPH);
	screen_keys("C");
	assert_screen_saved("calls");
	screen_keys("j<Enter>");
	assert_screen_has("Self 10.0% (600)");
	screen_keys("<Esc><Esc>");
	assert_screen_has("7 functions");
}

static void two_call_trees_are_compared(void **state)
{
	screen_start(GRAPH GRAPH);
	screen_keys("2");
	assert_screen_has("No caller is known for 5.0% (base) and 5.0% (new).");
	assert_screen_has("By calls");
}

#define SCREEN_TEST(name) cmocka_unit_test_teardown(name, screen_stop)

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(weight_is_divided_by_call_counts),
		cmocka_unit_test(reports_go_by_inlining_unless_told),
		cmocka_unit_test(the_report_says_what_is_estimated_and_recursive),
		cmocka_unit_test(folding_follows_the_chosen_tree),
		cmocka_unit_test(contexts_keep_their_callers_and_lose_their_recursion),
		cmocka_unit_test(a_context_without_a_record_is_not_said_to_be_called),
		cmocka_unit_test(a_tree_that_the_profile_lacks_is_an_error),
		cmocka_unit_test(call_sites_name_their_caller_and_host),
		cmocka_unit_test(a_context_and_its_call_target_are_one_row),
		cmocka_unit_test(counters_have_their_indirect_calls),
		cmocka_unit_test(the_page_weighs_callers_and_callees),
		SCREEN_TEST(functions_sort_by_their_inclusive_total),
		SCREEN_TEST(the_browser_starts_on_calls_and_a_key_cycles),
		SCREEN_TEST(the_browser_stays_on_inlining_without_callers),
		SCREEN_TEST(a_key_shows_the_real_callers),
		SCREEN_TEST(a_key_lists_the_call_sites),
		SCREEN_TEST(two_call_trees_are_compared),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
