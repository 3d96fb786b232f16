/* The figures are those of the .json fixtures, which come from llvm-profdata. */
#include "tests/support/screen.h"

#define FIXTURES "tests/fixtures/heap/"
#define NAMED FIXTURES "yaml-names-data-access.yaml"
#define INLINED FIXTURES "library-frames.yaml"
#define MIXED FIXTURES "mixed-v4-llvm22.profdata"
#define UNNAMED FIXTURES "indexed-v4-llvm22-full.profdata"
#define PAIR FIXTURES "diff-base.profdata " FIXTURES "diff-new.profdata"

static const char *report(const char *arguments)
{
	struct run run = run_pgoview(arguments);

	assert_string_equal(run.err, "");
	assert_int_equal(run.status, 0);
	return run.out;
}

static void the_tab_gives_totals_and_marks_the_mixed_site(void **state)
{
	screen_start(MIXED);
	screen_keys("4j");
	assert_screen_has("27 contexts, 14,118 allocations, 841,761 bytes");
	assert_screen_has(
		"store::acquire_buffer is cold when called through store::Store::load_archive");
	assert_screen_has("store::checksum");
	assert_selected("cold");
	assert_selected("± ");
	assert_screen_saved("heap-tab");
	screen_resize(200, 24);
	assert_selected("[mixed] store::acquire_buffer");
}

static void a_context_page_leads_to_each_function_and_back(void **state)
{
	screen_start(NAMED);
	screen_keys("4jj<Enter>");
	assert_screen_has("cold: lifetime 200 s ≥ 200 s, density 0.049 < 0.05");
	assert_screen_has("[split] main");
	assert_screen_saved("heap-context");
	screen_keys("j<Enter>");
	assert_screen_has("store::Store::load_archive(int)");
	screen_keys("<Esc><Esc>");
	assert_selected("40.0 KiB");
}

static void the_preview_says_which_figure_missed_its_threshold(void **state)
{
	screen_start_ascii(NAMED);
	screen_keys("4");
	assert_screen_has("notcold: lifetime 199.9999 s < 200 s, density 0 < 0.05");
	screen_keys("j");
	assert_screen_has("notcold: lifetime 200 s >= 200 s, density 0.05 >= 0.05");
	screen_keys("G");
	assert_screen_has("hot: density 1000.01 > 1000");
}

static void grouping_gives_sites_and_where_they_part(void **state)
{
	screen_start(NAMED);
	screen_keys("4o");
	assert_screen_has("called through main +5:7,");
	assert_selected("mixed");
	assert_screen_has("1 site by bytes");
	screen_keys("<Enter>");
	assert_screen_has("contexts split at 4 callers");
	assert_screen_saved("heap-site");
}

static void library_frames_neither_name_a_row_nor_fill_its_page(void **state)
{
	screen_start(INLINED);
	screen_keys("4");
	assert_selected("store::tokenize");
	screen_keys("<Enter>");
	assert_screen_has("[2 more library frames] std::vector::push_back");
	assert_screen_lacks("allocate");
	screen_keys("a");
	assert_screen_has("std::__new_allocator::allocate");
	assert_contains(report("allocs --format csv " INLINED), "alloc::raw_vec::finish_grow");
	assert_contains(report("allocs " INLINED), "\nwords::count ");
	assert_contains(report("allocs " INLINED), "\ncore::Engine::run ");
	assert_contains(report("allocs --fold tokenize -n 1 " INLINED), "\nmain ");
}

static void the_metric_key_skips_what_the_schema_lacks(void **state)
{
	screen_start(MIXED);
	screen_keys("4d");
	assert_screen_has("by count");
	screen_keys("d");
	assert_screen_has("by cold-bytes");
	assert_selected("192 KiB");
	screen_keys("d");
	assert_screen_has("by bytes");
}

static void patterns_choose_whole_stacks(void **state)
{
	screen_start(NAMED);
	screen_keys("4/serve<Enter>");
	assert_screen_has("2 contexts, 0.4% of bytes");
	assert_contains(report("allocs --group --exclude serve --format json " NAMED),
			"\"total_size\":245760");
	assert_contains(report("allocs --filter _ZN5store14acquire_bufferEm -n 1 " FIXTURES
			       "indexed-v3-llvm22.profdata"),
			"(2 more;");
}

static void only_the_schemas_fields_are_shown(void **state)
{
	assert_lacks(report("allocs " MIXED), "Accesses");
	assert_lacks(report("allocs -n 0 --format json " MIXED), "min_size");
	assert_contains(report("allocs " FIXTURES "indexed-v4-llvm22-full.profdata"), "Accesses");
	assert_contains(report("allocs " FIXTURES "indexed-v0-llvm15.profdata"),
			"cannot be classed");
	assert_contains(report("allocs -n 0 --format json " FIXTURES "indexed-v0-llvm15.profdata"),
			"\"class\":null");
}

static void thresholds_are_options(void **state)
{
	assert_contains(report("allocs --format json " NAMED), "\"cold_size\":40960");
	assert_contains(report("allocs --format json --cold-density 0.06 " NAMED),
			"\"cold_size\":122880");
	assert_contains(report("allocs --format json --cold-lifetime 199 " NAMED),
			"\"cold_size\":163840");
	assert_contains(report("allocs --cold-lifetime 201 " NAMED),
			"No context lives long enough");
	assert_lacks(report("allocs " NAMED), "No context lives long enough");
	assert_lacks(report("allocs --hot-density 1001 " NAMED), " hot ");
}

static void two_profiles_align_by_stack(void **state)
{
	screen_start(PAIR);
	screen_keys("4");
	assert_screen_has("25 contexts in both (3 changed), 2 gone, 6 new");
	assert_screen_saved("heap-paired");
	screen_keys("<Enter>");
	assert_screen_has("10,800 blocks");
	screen_keys("<Esc>x");
	assert_screen_has("25 contexts in both (3 changed), 6 gone, 2 new");
	screen_keys("s");
	assert_screen_lacks(" same ");
	assert_contains(report("allocs --status gone -n 1 " PAIR), "(1 more;");
}

static void the_status_line_counts_the_contexts_that_are_shown(void **state)
{
	screen_start(PAIR);
	screen_keys("4");
	assert_screen_has("33 contexts by bytes");
	screen_keys("s");
	assert_screen_has("2 of 33 contexts by bytes: gone");
	screen_keys("s");
	assert_screen_has("6 of 33 contexts by bytes: new");
	screen_keys("sss/no_such_function<Enter>");
	assert_screen_has("0 of 33 contexts by bytes");
}

static void a_frame_borrows_its_name_from_the_other_profile(void **state)
{
	assert_lacks(report("allocs " UNNAMED), "store::acquire_buffer");
	assert_contains(report("allocs " MIXED " " UNNAMED), "store::acquire_buffer");
	/* Only the base has this context, and only the new side has the name. */
	assert_contains(report("allocs --filter grow --status gone " FIXTURES
			       "routes-hashed.yaml " FIXTURES "routes.yaml"),
			"\ngrow ");
}

static void contexts_of_one_site_read_differently(void **state)
{
	const char *text = report("allocs " FIXTURES "routes.yaml");

	assert_contains(text, "grow          read < main ");
	assert_contains(text, "grow          read < serve ");
	assert_contains(text, "grow          write < main +3:1 ");
	assert_contains(text, "grow          write < main +4:1 ");
}

static void a_folded_wrapper_joins_its_own_sites(void **state)
{
	const char *json =
		report("allocs --fold grow --group --format json " FIXTURES "routes.yaml");

	/* `read` reaches both of the wrapper's allocations from one call. */
	assert_contains(json, "\"weight\":1300,");
	assert_contains(json, "\"weight\":300,");
	assert_contains(report("allocs --fold grow --filter grow --group " FIXTURES "routes.yaml"),
			"\nwrite ");
	screen_start(FIXTURES "routes.yaml --fold grow --group");
	screen_keys("4<Enter>");
	assert_screen_has("an allocation site with 3 contexts");
}

static void a_change_of_class_or_signature_is_marked(void **state)
{
	const char *pair = "allocs " INLINED " " FIXTURES "library-frames-new.yaml";

	assert_contains(report(pair), "1 context in both (1 changed), 2 gone, 0 new");
	assert_contains(report(pair), "cold] ");
	assert_contains(
		report("allocs --format json " INLINED " " FIXTURES "library-frames-new.yaml"),
		"\"match\":\"loose\"");
	assert_contains(
		report("allocs --match exact " INLINED " " FIXTURES "library-frames-new.yaml"),
		"0 contexts in both (0 changed), 3 gone, 1 new");
}

static void no_heap_is_an_error_and_an_empty_one_is_not(void **state)
{
	struct run run = run_pgoview("allocs examples/sheet.prof");

	assert_int_equal(run.status, 2);
	assert_contains(run.err, "-fmemory-profile");
	run = run_pgoview("allocs " FIXTURES "indexed-v4-empty.profdata");
	assert_int_equal(run.status, 0);
	assert_contains(run.out, "has no contexts");
	assert_contains(run.err, "The heap profile is empty");
}

static void a_frame_opens_the_heap_page_although_the_tabs_show_counters(void **state)
{
	screen_start(MIXED);
	screen_keys("4j<Enter><Enter>");
	assert_screen_has("store::acquire_buffer");
	assert_screen_has("3 contexts through this function; shares are of the whole profile");
	screen_keys("<Enter>");
	assert_screen_has("store::Store::load_archive(int)");
	assert_screen_has("2 contexts through this function");
	screen_keys("1<Enter>");
	assert_screen_has("3 counters, hash");
	screen_start(MIXED " " MIXED);
	screen_keys("4/load_archive<Enter><Enter><Enter>");
	assert_screen_has("Callees, by weight");
	assert_screen_lacks("hash 0x");
}

static void data_accesses_are_noted(void **state)
{
	assert_contains(
		report("allocs " FIXTURES "indexed-v4-data-access.profdata"),
		"3 symbols accessed, 4 known to be cold. Most accesses: crc32_table (48,211), "
		"literal 0x18a92 (200), crash_reserve (12).");
	assert_lacks(report("allocs " MIXED), "Global data");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_teardown(the_tab_gives_totals_and_marks_the_mixed_site,
					  screen_stop),
		cmocka_unit_test_teardown(a_context_page_leads_to_each_function_and_back,
					  screen_stop),
		cmocka_unit_test_teardown(the_preview_says_which_figure_missed_its_threshold,
					  screen_stop),
		cmocka_unit_test_teardown(grouping_gives_sites_and_where_they_part, screen_stop),
		cmocka_unit_test_teardown(library_frames_neither_name_a_row_nor_fill_its_page,
					  screen_stop),
		cmocka_unit_test_teardown(the_metric_key_skips_what_the_schema_lacks, screen_stop),
		cmocka_unit_test_teardown(patterns_choose_whole_stacks, screen_stop),
		cmocka_unit_test_teardown(only_the_schemas_fields_are_shown, screen_stop),
		cmocka_unit_test_teardown(thresholds_are_options, screen_stop),
		cmocka_unit_test_teardown(two_profiles_align_by_stack, screen_stop),
		cmocka_unit_test_teardown(the_status_line_counts_the_contexts_that_are_shown,
					  screen_stop),
		cmocka_unit_test(contexts_of_one_site_read_differently),
		cmocka_unit_test_teardown(a_folded_wrapper_joins_its_own_sites, screen_stop),
		cmocka_unit_test(a_frame_borrows_its_name_from_the_other_profile),
		cmocka_unit_test_teardown(a_change_of_class_or_signature_is_marked, screen_stop),
		cmocka_unit_test_teardown(no_heap_is_an_error_and_an_empty_one_is_not, screen_stop),
		cmocka_unit_test_teardown(
			a_frame_opens_the_heap_page_although_the_tabs_show_counters, screen_stop),
		cmocka_unit_test_teardown(data_accesses_are_noted, screen_stop),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
