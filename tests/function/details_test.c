/* Checks the details that each kind of data gives of a function. */
#include "src/analysis/study.h"
#include "src/kinds/counters/counters.h"
#include "tests/support/test.h"

static struct subject {
	struct pgo_profile *profile;
	struct study *study;
	struct function_details details;
	struct job job;
} the;

static int close_profile(void **state)
{
	details_free(&the.details);
	study_free(the.study);
	profile_free(the.profile);
	the = (struct subject){ 0 };
	return 0;
}

static void open_profile(struct pgo_profile *profile)
{
	struct query query = { DATA_SETS, METRIC_BYTES, LLVM_HEAP_THRESHOLDS };

	close_profile(NULL);
	the.profile = profile;
	the.study = study_new(profile, NULL, &the.job);
	require(the.study && study_ask(the.study, &query, &the.job));
}

static const struct function_details *details_of(name_id name, uint32_t copy)
{
	details_free(&the.details);
	require(data_set_describe(study_data(the.study), name, copy, &the.details, &the.job));
	return &the.details;
}

static const struct function_details *details_named(const char *name, uint32_t copy)
{
	return details_of(find_name(the.profile, name), copy);
}

/* Each row as "name@offset how weight/count", with "-" for what is unknown. */
static void assert_rows(const struct relations *table, const char *expected)
{
	struct buffer out = { 0 };

	for (size_t i = 0; i < table->rows.len; i++) {
		const struct relation *row = &table->rows.at[i];

		buffer_add(&out, i ? TEXT(", ") : TEXT(""));
		if (row->key.name != NONE)
			buffer_add(&out, names_text(&the.profile->names, row->key.name));
		buffer_printf(&out, "@%d %s%s%s", location_lines(row->key.site),
			      row->flags & RELATION_INLINED ? "inlined " : "",
			      row->flags & RELATION_CALLED ? "called " : "",
			      row->flags & RELATION_SHOULD_INLINE ? "should " : "");
		if (row->flags & RELATION_HAS_WEIGHT)
			buffer_decimal(&out, row->weight);
		buffer_add(&out, row->flags & RELATION_HAS_WEIGHT ? TEXT("/") : TEXT("-/"));
		if (row->flags & RELATION_HAS_COUNT)
			buffer_decimal(&out, row->count);
		else
			buffer_byte(&out, '-');
	}
	assert_string_equal(buffer_string(&out), expected);
	buffer_free(&out);
}

static void inlined_and_called_uses_stay_apart(void **state)
{
	open_profile(
		load_text(TEXT("a:1000:5\n 1: 5\n 2: 7 f:7\n 2: f:600\n  1: 20\n  65535: 3 g:2\n"
			       "b:500:0\n 4: a:400\n  2: f:300\n   1: 10\n"
			       "f:50:7\n 1: 7\n")));

	const struct function_details *details = details_named("f", NONE);

	assert_rows(&details->tables[DETAIL_CALLERS], "a@2 inlined 900/30, a@2 called -/7");
	assert_rows(&details->tables[DETAIL_HOSTS], "a@2 600/-, b@4 300/-, f@0 50/-");
	assert_rows(&details->tables[DETAIL_LINES], "@-1 -/3, @1 -/37");
	assert_rows(&details->tables[DETAIL_CALLEES], "g@-1 called -/2");
	assert_int_equal(details->head, 7);
	assert_int_equal(details->inlined_copies, 2);

	details = details_named("f", 4);
	assert_rows(&details->tables[DETAIL_LINES], "@1 -/10");
	assert_rows(&details->tables[DETAIL_PATH], "a@2 inlined -/-, b@4 inlined -/-");
	assert_int_equal(details->chosen_total, 300);
}

static void recursion_weighs_once(void **state)
{
	open_profile(load_text(TEXT("f:100:1\n 1: 9\n 2: f:60\n  1: 5\n  2: f:20\n   1: 2\n")));

	const struct function_details *details = details_named("f", NONE);

	assert_int_equal(details->total, 100);
	assert_rows(&details->tables[DETAIL_CALLERS], "f@2 inlined 60/7");
	assert_rows(&details->tables[DETAIL_HOSTS], "f@0 100/-");
	assert_rows(&details->tables[DETAIL_LINE_WEIGHTS], "@2 inlined 60/7");
}

static void contexts_weigh_on_their_callers(void **state)
{
	open_profile(load_text(TEXT("[main]:10:1\n 1: 1\n 3: 4 f:4\n"
				    "[main:3 @ f]:100:4\n 1: 4\n"
				    "[main:3 @ f:2 @ g]:1000:40\n 1: 40\n !Attributes: 1\n"
				    "[other:1 @ f:2 @ g]:7:1\n 1: 1\n")));

	const struct function_details *details = details_named("f", NONE);

	assert_rows(&details->tables[DETAIL_CALLERS], "main@3 called 1100/4, other@1 7/-");
	assert_rows(&details->tables[DETAIL_HOSTS], "main@3 1100/-, other@0 7/-");
	assert_rows(&details->tables[DETAIL_CALLEES], "g@2 inlined called 1007/41");

	details = details_named("f", 1);
	assert_rows(&details->tables[DETAIL_CALLEES], "g@2 inlined 1000/40");
	assert_int_equal(details->chosen_total, 1100);
}

static void preinlined_frames_say_what_was_not_inlined(void **state)
{
	open_profile(load_text(TEXT("a:90:1\n 1: f:50\n  1: 5\n  !Attributes: 2\n"
				    " 2: f:30\n  1: 3\n  !Attributes: 7\n"
				    "f:30:3\n 1: 3\n")));

	const struct function_details *details = details_named("f", NONE);

	assert_rows(&details->tables[DETAIL_CALLERS],
		    "a@1 called should 50/5, a@2 inlined should -/3");
	assert_rows(&details->tables[DETAIL_LINES], "@1 -/8");
	assert_int_equal(details->total, 80);
}

static void heap_has_callers_callees_and_allocations(void **state)
{
	open_profile(load_file("tests/fixtures/source/collatz.yaml"));

	const struct function_details *details = details_named("collatz_length", NONE);

	assert_rows(&details->tables[DETAIL_CALLERS],
		    "collatz_longest@5 called 3072/-, collatz_longest@2 called 1024/-");
	assert_rows(&details->tables[DETAIL_CALLEES], "collatz_step@5 inlined 3072/-, @2 1024/-");
}

/* Also checks that no row is heavier than the total. */
static uint64_t sum_weights(const struct relations *table, uint64_t total)
{
	uint64_t sum = 0;

	for (size_t i = 0; i < table->rows.len; i++) {
		assert_true(table->rows.at[i].weight <= total);
		sum += table->rows.at[i].weight;
	}
	return sum;
}

/* The ranking is worked out independently, from the frame tree. */
static void totals_agree_with_the_function_list(void **state)
{
	static const char *const paths[] = {
		"examples/sheet.prof",
		"tests/fixtures/samples/cs-probe-md5.prof",
		"tests/fixtures/heap/indexed-v4-llvm22-full.profdata",
	};

	for (size_t i = 0; i < COUNT_OF(paths); i++) {
		open_profile(load_file(paths[i]));

		const struct ranking *ranking = study_ranking(the.study, false, &the.job);

		require(ranking && ranking->rows.len);
		for (size_t r = 0; r < ranking->rows.len; r++) {
			const struct function_details *details =
				details_of(ranking->rows.at[r].name, NONE);

			assert_int_equal(details->total, ranking->rows.at[r].total);
			sum_weights(&details->tables[DETAIL_CALLERS], details->total);
			sum_weights(&details->tables[DETAIL_LINE_WEIGHTS], details->total);
			if (!profile_has(the.profile, DATA_SAMPLES))
				continue;
			assert_int_equal(
				sum_weights(&details->tables[DETAIL_HOSTS], details->total),
				details->total);
			assert_int_equal(details->chosen_self, ranking->rows.at[r].self);
		}
	}
}

static void indirect_callers_fall_by_count(void **state)
{
	open_profile(load_text(
		TEXT(":ir\na\n1\n1\n9\n1\n0\n2\n0\n2\ng:1\nf:4\n\n"
		     "b\n2\n1\n9\n1\n0\n1\n2\ng:21\nf:79\n\nf\n3\n1\n83\n\ng\n3\n1\n22\n")));

	const struct relations *table = &details_named("f", NONE)->tables[DETAIL_INDIRECT_CALLERS];
	const struct relation *callers = table->rows.at;

	require(table->rows.len == 2);
	assert_int_equal(callers[0].key.name, find_name(the.profile, "b"));
	assert_int_equal(callers[0].site_total, 100);
	assert_false(relation_dominates(&callers[0]));
	assert_int_equal(callers[1].key.site.offset, 1);
	assert_true(relation_dominates(&callers[1]));
}

/* InstrProfGetRangeRepValue() of LLVM's InstrProfData.inc, as a rule on sizes. */
static uint64_t bucket_of(uint64_t size)
{
	uint64_t power = 1;

	while (power * 2 <= size)
		power *= 2;
	if (size >= 513)
		return 513;
	return size <= 8 || size == power ? size : power + 1;
}

static void buckets_cover_the_sizes_that_llvm_puts_in_them(void **state)
{
	for (uint64_t size = 0; size < 2000; size++) {
		uint64_t end = memop_bucket_end(bucket_of(size), false);

		assert_true(size <= end);
		assert_int_equal(size == end, bucket_of(size + 1) != bucket_of(size));
	}
	assert_int_equal(memop_bucket_end(9, true), 8191);
	assert_int_equal(memop_bucket_end(8192, true), UINT64_MAX);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(inlined_and_called_uses_stay_apart),
		cmocka_unit_test(recursion_weighs_once),
		cmocka_unit_test(contexts_weigh_on_their_callers),
		cmocka_unit_test(preinlined_frames_say_what_was_not_inlined),
		cmocka_unit_test(heap_has_callers_callees_and_allocations),
		cmocka_unit_test(totals_agree_with_the_function_list),
		cmocka_unit_test(indirect_callers_fall_by_count),
		cmocka_unit_test(buckets_cover_the_sizes_that_llvm_puts_in_them),
	};

	return cmocka_run_group_tests(tests, NULL, close_profile);
}
