/* For source, the binary is this program, which has tests/fixtures/source/collatz.c in it. */
#include "tests/support/screen.h"
#include "ui/browser/browser.h"

#define COLLATZ "tests/fixtures/source/collatz.txt"
#define COLLATZ_HEAP "tests/fixtures/source/collatz.yaml"
#define WITH_SOURCE " --binary /proc/self/exe --source-dir tests/fixtures/source"
#define PREINLINED "tests/fixtures/samples/cs-preinlined.prof"
#define RECALCULATE "_ZN5sheet11recalculateERNS_5SheetEi"
#define SHOP "tests/fixtures/counters/v13-vtable.profdata"

static void a_function_is_found_by_raw_name_shown_name_or_guid(void **state)
{
	static const char name[] = "\"name\":\"_ZN5sheet5Sheet5valueEi\"";

	assert_contains(output_of("show --format json examples/sheet.prof _ZN5sheet5Sheet5valueEi"),
			name);
	assert_contains(output_of("show --format json examples/sheet.prof sheet::Sheet::value"),
			name);
	/* The first 8 bytes of `printf main | md5sum`, little-endian. */
	assert_true(text_starts_with(
		text_of(output_of("show examples/sheet.prof 0xdb956436e78dd5fa")), TEXT("main\n")));
}

static void several_that_fit_are_listed(void **state)
{
	const char *out = output_of("show examples/sheet.prof sheet::Binary::eval");

	assert_contains(out, "3 functions match");
	assert_contains(out, "minus");
}

static void a_missing_function_is_an_error_with_its_guid(void **state)
{
	struct run run = run_pgoview("show " COLLATZ " main");

	assert_int_equal(run.status, 2);
	assert_contains(run.err, "no function is named main");
}

/* The figures are those of llvm-profdata show --counts --ic-targets --memop-sizes --show-vtables.
 */
static void counters_and_value_sites_are_llvms(void **state)
{
	const char *out = output_of("show --format json -n 0 " SHOP " shop::settle");

	assert_contains(out, "\"hash\":\"0x0fe4ab45bc907346\",\"counter\":4,\"count\":1000,");
	assert_contains(out, "\"site\":1,\"count\":866,\"share\":0.866,\"dominant\":true,"
			     "\"name\":\"_ZNK4shop9BulkPrice5priceERKNS_5OrderE\"");
	assert_contains(out, "\"site\":2,\"count\":126,\"share\":0.126,\"dominant\":false,");
	assert_contains(out, "\"dominant\":true,\"name\":\"_ZTVN4shop9BulkPriceE\"");

	out = output_of("show --format json " SHOP
			" _ZNSt6vectorIN4shop5OrderESaIS1_EE17_M_realloc_"
			"insertIJRKS1_EEEvN9__gnu_cxx17__normal_iteratorIPS1_S3_EEDpOT_");
	assert_contains(out, "\"count\":1,\"share\":0.1,\"min_size\":257,\"max_size\":511");
	assert_contains(out, "\"count\":9,\"share\":0.9,\"min_size\":513,\"max_size\":null");
}

static void a_counter_page_leads_to_its_indirect_caller(void **state)
{
	screen_start(SHOP " --filter BulkPrice::price");
	screen_keys("<Enter>");
	assert_screen_saved("page-counters");
	screen_keys("G<Enter>G");
	assert_screen_saved("page-value-sites");
}

static void plain_and_context_sensitive_counters_stay_apart(void **state)
{
	const char *out = output_of("show tests/fixtures/counters/v13-cs.profdata shop::settle");

	assert_contains(out, "hash 0x0");
	assert_lacks(out, "hash 0x1");
	assert_contains(out, "see --data cs-counts");
	out = output_of(
		"show tests/fixtures/counters/v13-cs.profdata shop::settle --data cs-counts");
	assert_contains(out, "hash 0x1");
	assert_lacks(out, "hash 0x0");
}

static void probes_are_not_called_lines(void **state)
{
	const char *out = output_of("show tests/fixtures/samples/cs-preinlined-dup-zlib.prof main");

	assert_contains(out, "Probe");
	assert_contains(out, "Hint");
	assert_lacks(out, "Line");
	assert_lacks(out, "Offset");
}

/* llvm-profdata gives this frame of main the attribute 2, "should be inlined", without 1, "was". */
static void the_tree_and_the_page_agree_on_what_was_inlined(void **state)
{
	const char *out = output_of("tree --format json -n 0 " PREINLINED);
	const char *row = strstr(out, "\"name\":\"" RECALCULATE "\"");

	require(row);
	assert_true(
		text_starts_with(text_of(strstr(row, "\"inlined\":")), TEXT("\"inlined\":false")));
	assert_contains(output_of("show --format json " PREINLINED " " RECALCULATE),
			"\"how\":\"called\",\"should_inline\":true,\"probe\":8,");
}

static void going_back_restores_the_page(void **state)
{
	screen_start(COLLATZ " --filter length");
	screen_keys("<Enter>");
	assert_screen_saved("page-samples");
	screen_keys("jj");
	assert_selected("collatz_step");
	screen_keys("<Enter>");
	assert_selected("collatz_length");
	screen_keys("<Esc>kk");
	assert_screen_saved("page-samples");
}

static void a_key_switches_between_one_copy_and_all(void **state)
{
	screen_start("examples/sheet.prof --filter Reference::eval");
	screen_keys("<Enter>a");
	for (int i = 0; i < 20 && !strstr(screen_selected(), "sheet::wrap"); i++)
		screen_keys("j");
	screen_keys("<Enter>");
	assert_screen_saved("page-one-copy");
	screen_keys("a");
	assert_screen_has("over 4 copies");
	screen_keys("a");
	assert_screen_saved("page-one-copy");
}

static void a_heap_page_has_callers_callees_and_contexts(void **state)
{
	screen_start(COLLATZ_HEAP " --filter length");
	screen_keys("1<Enter>");
	assert_screen_saved("page-heap");
}

#ifdef HAVE_LIBDW
static void source_opens_at_the_hottest_line(void **state)
{
	screen_start(COLLATZ WITH_SOURCE " --filter length");
	screen_keys("<Enter>");
	assert_selected("n = collatz_step(n);");
	assert_screen_has("return length;");
	assert_screen_saved("page-source");
	screen_keys("<Enter>");
	assert_selected("if (n % 2 == 0)");
}

static void source_opens_at_the_call_site_that_the_user_came_through(void **state)
{
	screen_start(COLLATZ WITH_SOURCE " --filter length");
	screen_keys("<Enter>gjjj");
	assert_selected("+2");
	screen_keys("<Enter>");
	assert_selected("best = collatz_length(limit);");
}

static void heap_weights_stand_beside_their_lines(void **state)
{
	const char *out =
		output_of("show --format json " COLLATZ_HEAP " collatz_length" WITH_SOURCE);

	assert_contains(out, "\"weight\":1024,\"line\":21,");
	assert_contains(out, "\"weight\":3072,\"line\":24,");
}
#else
static void a_binary_is_refused_with_what_is_missing(void **state)
{
	assert_contains(run_pgoview("show " COLLATZ " note_odd" WITH_SOURCE).err,
			"without elfutils");
}
#endif

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_function_is_found_by_raw_name_shown_name_or_guid),
		cmocka_unit_test(several_that_fit_are_listed),
		cmocka_unit_test(a_missing_function_is_an_error_with_its_guid),
		cmocka_unit_test(counters_and_value_sites_are_llvms),
		cmocka_unit_test(plain_and_context_sensitive_counters_stay_apart),
		cmocka_unit_test(the_tree_and_the_page_agree_on_what_was_inlined),
		cmocka_unit_test(probes_are_not_called_lines),
		cmocka_unit_test_teardown(a_counter_page_leads_to_its_indirect_caller, screen_stop),
		cmocka_unit_test_teardown(going_back_restores_the_page, screen_stop),
		cmocka_unit_test_teardown(a_key_switches_between_one_copy_and_all, screen_stop),
		cmocka_unit_test_teardown(a_heap_page_has_callers_callees_and_contexts,
					  screen_stop),
#ifdef HAVE_LIBDW
		cmocka_unit_test_teardown(source_opens_at_the_hottest_line, screen_stop),
		cmocka_unit_test_teardown(source_opens_at_the_call_site_that_the_user_came_through,
					  screen_stop),
		cmocka_unit_test(heap_weights_stand_beside_their_lines),
#else
		cmocka_unit_test(a_binary_is_refused_with_what_is_missing),
#endif
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
