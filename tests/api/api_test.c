/* Expected figures are llvm-profdata's. */
#include <stdio.h>
#include <unistd.h>

#include "tests/support/test.h"

#define GUID_OF_MAIN UINT64_C(0xdb956436e78dd5fa)
#define COUNTERS "tests/fixtures/counters/"
#define SAMPLES "tests/fixtures/samples/"

static struct pgo_profile *open_profile(const char *path)
{
	struct pgo_error error = { .code = PGO_ERR_IO };
	struct pgo_profile *profile = pgo_profile_open(path, &error);

	assert_string_equal(error.message, "");
	assert_int_equal(error.code, PGO_OK);
	require(profile);
	return profile;
}

static struct pgo_profile *open_text(const char *text)
{
	char path[] = "/tmp/pgoview-XXXXXX";
	int fd = mkstemp(path);

	require(fd >= 0 && dprintf(fd, "%s", text) > 0 && !close(fd));

	struct pgo_profile *profile = open_profile(path);

	unlink(path);
	return profile;
}

static size_t only_record(struct pgo_profile *profile, enum pgo_data data, const char *name)
{
	const size_t *records;

	require(pgo_find_name(profile, data, name, &records, NULL) == 1);
	return records[0];
}

static void check_name(struct pgo_name name, const char *expected)
{
	struct text text = { name.text, name.length };

	assert_text_equal(text, expected);
}

static void a_failure_gives_a_code_and_a_message(void **state)
{
	struct pgo_error error;

	assert_null(pgo_profile_open("no/such/file", NULL));
	assert_null(pgo_profile_open("no/such/file", &error));
	assert_int_equal(error.code, PGO_ERR_IO);
	assert_string_equal(error.message, "No such file or directory");
	assert_null(pgo_profile_open_with_binary("examples/sheet.prof", "no/such/file", &error));
	assert_int_not_equal(error.code, PGO_OK);
	pgo_profile_free(NULL);
}

static void counters_are_found_by_name_in_each_data_set(void **state)
{
	struct pgo_profile *profile = open_profile(COUNTERS "v13-cs.profdata");
	size_t record = only_record(profile, PGO_COUNTS, "_ZN4shop15legacy_roundingEj");
	uint64_t count = 0;

	assert_int_equal(pgo_record_hash(profile, PGO_COUNTS, record), 0x0209aa3e1d398548);
	assert_int_equal(pgo_record_weight(profile, PGO_COUNTS, record), 1896 + 1000);
	assert_true(pgo_counter_at(profile, PGO_COUNTS, record, 1, &count));
	assert_int_equal(count, 1000);
	assert_false(pgo_counter_at(profile, PGO_COUNTS, record, 2, &count));

	record = only_record(profile, PGO_CS_COUNTS, "main");
	assert_int_equal(pgo_record_hash(profile, PGO_CS_COUNTS, record), 0x1e49cc4c601a3d13);
	assert_int_equal(pgo_record_name(profile, PGO_CS_COUNTS, record).guid, GUID_OF_MAIN);
	check_name(pgo_record_name(profile, PGO_CS_COUNTS, record), "main");
	assert_null(pgo_profile_warning(profile, 0));
	pgo_profile_free(profile);
}

static void a_name_with_two_hashes_has_two_records(void **state)
{
	struct pgo_profile *profile = open_text(":ir\nf\n1\n1\n5\n\ng\n1\n1\n6\n\nf\n2\n1\n7\n");
	const size_t *records;

	require(pgo_find_name(profile, PGO_COUNTS, "f", &records, NULL) == 2);
	assert_true(records[0] < records[1]);
	assert_int_equal(pgo_record_weight(profile, PGO_COUNTS, records[0]) +
				 pgo_record_weight(profile, PGO_COUNTS, records[1]),
			 5 + 7);
	pgo_profile_free(profile);
}

static void a_missing_function_is_reported_with_its_name_and_guid(void **state)
{
	struct pgo_profile *profile = open_profile(COUNTERS "v13-ir.profdata");
	struct pgo_error error;
	const size_t *records;

	for (enum pgo_data data = PGO_COUNTS; data <= PGO_TRACES; data++) {
		assert_int_equal(pgo_find_name(profile, data, "absent", &records, &error), 0);
		assert_int_equal(error.code, PGO_ERR_NOT_FOUND);
		assert_string_equal(error.message, "no function absent (GUID 0xabeb87bf941767e5)");
	}
	assert_int_equal(pgo_find_guid(profile, PGO_COUNTS, 7, &records, &error), 0);
	assert_string_equal(error.message, "no function with GUID 0x0000000000000007");
	pgo_profile_free(profile);
}

static void sample_frames_come_depth_first_with_their_lines(void **state)
{
	struct pgo_profile *profile =
		open_text("first:1:1\n 1: 1\n"
			  "main:90:1\n 1: 10\n 2.3: outer:50\n"
			  "  4: inner:20\n   5.6: 20\n 7: last:30\n  1: 30\n");
	size_t record = only_record(profile, PGO_SAMPLES, "main");
	struct pgo_frame frame;
	struct pgo_line line;

	assert_int_equal(pgo_record_weight(profile, PGO_SAMPLES, record), 90);
	require(pgo_frame_at(profile, PGO_SAMPLES, record, 0, &frame));
	assert_false(frame.inlined);
	assert_int_equal(frame.descendants, 3);
	require(pgo_frame_at(profile, PGO_SAMPLES, record, 1, &frame));
	check_name(frame.name, "outer");
	assert_true(frame.inlined);
	assert_int_equal(frame.total, 50);
	assert_int_equal(frame.descendants, 1);
	assert_int_equal(frame.location.offset, 2);
	assert_int_equal(frame.location.discriminator, 3);
	assert_false(pgo_frame_at(profile, PGO_SAMPLES, record, 4, &frame));
	require(pgo_sample_line_at(profile, record, 2, 0, &line));
	assert_int_equal(line.location.offset, 5);
	assert_int_equal(line.location.discriminator, 6);
	assert_int_equal(line.count, 20);
	assert_false(pgo_sample_line_at(profile, record, 2, 1, &line));
	pgo_profile_free(profile);
}

static void a_calling_context_comes_outermost_first(void **state)
{
	struct pgo_profile *profile =
		open_text("[main:3 @ mid:4.1 @ leaf]:9:1\n 1: 9\n !CFGChecksum: 77\n");
	size_t record = only_record(profile, PGO_SAMPLES, "leaf");
	struct pgo_frame caller;

	assert_int_equal(pgo_record_hash(profile, PGO_SAMPLES, record), 77);
	require(pgo_sample_caller_at(profile, record, 1, &caller));
	check_name(caller.name, "mid");
	assert_int_equal(caller.location.offset, 4);
	assert_false(pgo_sample_caller_at(profile, record, 2, &caller));
	pgo_profile_free(profile);
}

static void heap_contexts_are_found_through_any_frame(void **state)
{
	struct pgo_profile *profile =
		open_profile("tests/fixtures/heap/indexed-v4-llvm22-full.profdata");
	const size_t *records;
	uint64_t allocations = 0, bytes = 0, value = 0;
	struct pgo_frame frame;

	assert_int_equal(pgo_record_count(profile, PGO_HEAP), 27);
	for (size_t i = 0; pgo_heap_field(profile, i, "alloc_count", &value); i++) {
		allocations += value;
		bytes += pgo_record_weight(profile, PGO_HEAP, i);
	}
	assert_int_equal(allocations, 14118);
	assert_int_equal(bytes, 841761);
	assert_false(pgo_heap_field(profile, 0, "no_such_field", &value));
	assert_int_equal(pgo_find_name(profile, PGO_HEAP, "main", &records, NULL), 27);

	size_t count = pgo_find_guid(profile, PGO_HEAP, 0x0158f0140c1b7d42, &records, NULL), i = 0;

	while (i < count && pgo_heap_field(profile, records[i], "total_access_count", &value) &&
	       value != 4008)
		i++;
	require(i < count && pgo_frame_at(profile, PGO_HEAP, records[i], 2, &frame));
	assert_null(frame.name.text);
	assert_int_equal(frame.name.guid, 0x849ee9afa3ae1132);
	assert_int_equal(frame.location.offset, 1);
	assert_int_equal(frame.location.discriminator, 34);
	assert_true(frame.inlined);
	pgo_profile_free(profile);
}

static void traces_keep_their_order_and_weight(void **state)
{
	struct pgo_profile *profile = open_profile(COUNTERS "v13-temporal.profdata");
	const size_t *records;
	struct pgo_frame entry;

	assert_int_equal(pgo_record_count(profile, PGO_TRACES), 4);
	assert_int_equal(pgo_record_weight(profile, PGO_TRACES, 2), 5);
	require(pgo_frame_at(profile, PGO_TRACES, 3, 1, &entry));
	check_name(entry.name, "parse_mode");
	assert_false(pgo_frame_at(profile, PGO_TRACES, 3, 2, &entry));
	assert_int_equal(pgo_find_name(profile, PGO_TRACES, "main", &records, NULL), 4);
	pgo_profile_free(profile);
}

static void what_is_out_of_range_gives_nothing(void **state)
{
	struct pgo_profile *profile = open_profile("tests/fixtures/heap/mixed-v4-llvm22.profdata");
	struct pgo_frame frame;
	struct pgo_target target;
	uint64_t value;

	for (enum pgo_data data = PGO_COUNTS; data <= PGO_TRACES + 1; data++) {
		size_t past = pgo_record_count(profile, data);

		assert_int_equal(pgo_record_name(profile, data, past).guid, 0);
		assert_int_equal(pgo_record_hash(profile, data, past), 0);
		assert_int_equal(pgo_record_weight(profile, data, past), 0);
		assert_false(pgo_counter_at(profile, data, past, 0, &value));
		assert_false(pgo_frame_at(profile, data, past, 0, &frame));
		assert_int_equal(pgo_indirect_call_count(profile, data, past), 0);
		assert_false(pgo_indirect_target_at(profile, data, past, 0, 0, &target));
	}
	assert_false(pgo_counter_at(profile, PGO_HEAP, 0, 0, &value));
	assert_false(pgo_frame_at(profile, PGO_COUNTS, 0, 0, &frame));
	assert_false(pgo_heap_field(profile, 0, "max_size", &value));
	pgo_profile_free(profile);
}

static void the_version_macro_is_that_of_the_package(void **state)
{
	struct buffer configure = read_file("configure.ac");
	char expected[64];

	snprintf(expected, sizeof expected, "AC_INIT([pgoview], [%d.%d.%d]",
		 PGOVIEW_VERSION / 10000, PGOVIEW_VERSION / 100 % 100, PGOVIEW_VERSION % 100);
	assert_contains(buffer_string(&configure), expected);
	buffer_free(&configure);
}

static uint64_t weight_of(struct pgo_profile *profile, const char *name)
{
	return pgo_record_weight(profile, PGO_COUNTS, only_record(profile, PGO_COUNTS, name));
}

static void a_profile_from_memory_keeps_its_own_copy(void **state)
{
	struct buffer file = read_file(COUNTERS "v13-ir.profdata");
	struct pgo_error error;

	assert_null(pgo_profile_open_memory(file.at, file.len / 2, NULL, &error));
	assert_int_equal(error.code, PGO_ERR_TRUNCATED);
	assert_null(pgo_profile_open_memory(NULL, 0, NULL, &error));
	assert_int_equal(error.code, PGO_ERR_TRUNCATED);
	assert_null(pgo_profile_open_memory("\1\2 not a profile", 16, NULL, &error));
	assert_int_equal(error.code, PGO_ERR_FORMAT);
	assert_null(pgo_profile_open_memory(file.at, file.len, "no/such/file", NULL));

	struct pgo_profile *profile = pgo_profile_open_memory(file.at, file.len, NULL, &error);

	require(profile);
	assert_int_equal(error.code, PGO_OK);
	memset(file.at, 0, file.len);
	buffer_free(&file);
	assert_int_equal(pgo_record_count(profile, PGO_COUNTS), 49);
	assert_int_equal(weight_of(profile, "_ZN4shop15legacy_roundingEj"), 1896 + 1000);
	pgo_profile_free(profile);
}

static void several_paths_are_added_up(void **state)
{
	const char *paths[] = { COUNTERS "v13-ir.profdata", COUNTERS "v13-cs.profdata",
				SAMPLES "tiny.txt", "no/such/file" };
	struct pgo_error error;

	for (size_t count = 2; count <= 3; count++) {
		struct pgo_profile *profile = pgo_profile_open_merged(paths, count, NULL, &error);

		require(profile);
		assert_int_equal(error.code, PGO_OK);
		assert_int_equal(weight_of(profile, "_ZN4shop15legacy_roundingEj"), 3792 + 2000);
		if (count == 2)
			assert_null(pgo_profile_warning(profile, 0));
		else
			assert_contains(pgo_profile_warning(profile, 0), "tiny.txt");
		pgo_profile_free(profile);
	}
	assert_null(pgo_profile_open_merged(paths, 4, NULL, &error));
	assert_int_equal(error.code, PGO_ERR_IO);
	assert_contains(error.message, "no/such/file");
	assert_null(pgo_profile_open_merged(NULL, 0, NULL, &error));
	assert_int_equal(error.code, PGO_ERR_IO);
	assert_null(pgo_profile_open_merged(NULL, 0, NULL, NULL));
	assert_null(pgo_profile_open_merged(paths, 2, "no/such/file", NULL));
}

#ifdef HAVE_LIBDW
/* The file holds only GUIDs, and this test program has a function called main. */
static void the_program_names_guids_however_the_profile_is_opened(void **state)
{
	const char *paths[] = { SAMPLES "tiny-md5.prof", SAMPLES "tiny-md5.prof" };
	struct buffer file = read_file(paths[0]);
	struct pgo_profile *profiles[] = {
		pgo_profile_open_memory(file.at, file.len, "/proc/self/exe", NULL),
		pgo_profile_open_merged(paths, 2, "/proc/self/exe", NULL),
	};

	for (size_t i = 0; i < COUNT_OF(profiles); i++) {
		require(profiles[i]);

		size_t record = only_record(profiles[i], PGO_SAMPLES, "main");

		check_name(pgo_record_name(profiles[i], PGO_SAMPLES, record), "main");
		assert_int_equal(pgo_record_weight(profiles[i], PGO_SAMPLES, record),
				 9000 * (i + 1));
		pgo_profile_free(profiles[i]);
	}
	buffer_free(&file);
}
#endif

static uint32_t flags_of(struct buffer file)
{
	struct pgo_profile *profile = pgo_profile_open_memory(file.at, file.len, NULL, NULL);

	require(profile);

	uint32_t flags = pgo_profile_flags(profile);

	pgo_profile_free(profile);
	buffer_free(&file);
	return flags;
}

static void flags_tell_how_a_profile_was_made(void **state)
{
	static const struct {
		const char *path;
		uint32_t flags;
	} cases[] = {
		{ COUNTERS "v13-tiny-frontend.profdata", 0 },
		{ COUNTERS "v13-tiny-ir.profdata", PGO_FLAG_IR },
		{ COUNTERS "v13-tiny-entry-first.profdata", PGO_FLAG_IR | PGO_FLAG_ENTRY_FIRST },
		{ COUNTERS "v13-tiny-loop-entries.profdata", PGO_FLAG_IR | PGO_FLAG_LOOP_ENTRIES },
		{ COUNTERS "raw-v10-cov-frontend.profraw", PGO_FLAG_COVERAGE },
		{ COUNTERS "raw-v10-temporal-cov-entry.profraw",
		  PGO_FLAG_IR | PGO_FLAG_COVERAGE | PGO_FLAG_ENTRY_ONLY },
		{ SAMPLES "tiny-ext.prof", 0 },
		{ SAMPLES "tiny-zlib.prof", PGO_FLAG_PARTIAL },
		{ SAMPLES "cs-preinlined.prof", PGO_FLAG_PROBES | PGO_FLAG_PREINLINED },
		{ SAMPLES "tiny-cs.prof",
		  PGO_FLAG_PROBES | PGO_FLAG_PREINLINED | PGO_FLAG_CONTEXTS },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_int_equal(flags_of(read_file(cases[i].path)), cases[i].flags);

	struct buffer file = read_file(SAMPLES "tiny-ext.prof");

	/* llvm-profdata shows this bit of the summary section's flags as fs-discriminator. */
	file.at[30] |= 4;
	assert_int_equal(flags_of(file), PGO_FLAG_FS_DISCRIMINATORS);
}

/* The figures are those of the 99% line of `llvm-profdata show --detailed-summary`. */
static void the_hot_threshold_is_the_compilers(void **state)
{
	static const struct {
		const char *path;
		enum pgo_data data;
		uint64_t count;
	} cases[] = {
		{ COUNTERS "v13-cs.profdata", PGO_COUNTS, 250 },
		{ COUNTERS "v13-cs.profdata", PGO_CS_COUNTS, 179 },
		{ "examples/sheet.prof", PGO_SAMPLES, 96 },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct pgo_profile *profile = open_profile(cases[i].path);
		uint64_t count = 0;

		assert_true(pgo_hot_threshold(profile, cases[i].data, &count, NULL));
		assert_int_equal(count, cases[i].count);
		pgo_profile_free(profile);
	}
}

static void without_counts_there_is_no_hot_threshold(void **state)
{
	struct pgo_profile *idle = open_text(":ir\nf\n1\n2\n0\n0\n");
	struct pgo_profile *traces = open_profile(COUNTERS "v13-temporal.profdata");
	struct pgo_error error;
	uint64_t count = 7;

	for (enum pgo_data data = PGO_COUNTS; data <= PGO_TRACES + 1; data++) {
		assert_false(pgo_hot_threshold(idle, data, &count, &error));
		assert_int_equal(error.code, PGO_ERR_NOT_FOUND);
	}
	assert_false(pgo_hot_threshold(traces, PGO_TRACES, &count, NULL));
	assert_int_equal(count, 7);
	pgo_profile_free(idle);
	pgo_profile_free(traces);
}

static void an_indirect_call_lists_its_targets(void **state)
{
	static const struct {
		const char *name;
		uint64_t count;
	} expected[] = {
		{ "shop.cpp;_ZN4shopL8tax_homeEi", 822 },
		{ "shop.cpp;_ZN4shopL10tax_abroadEi", 126 },
		{ "_ZN4shop10tax_exemptEi", 33 },
		{ NULL, 19 },
	};
	struct pgo_profile *profile = open_profile(COUNTERS "v13-ir.profdata");
	size_t record = only_record(
		profile, PGO_COUNTS,
		"_ZN4shop6settleERKSt6vectorINS_5OrderESaIS1_EEiRKSt8functionIFvRKS1_EE");
	struct pgo_target target;

	assert_int_equal(pgo_indirect_call_count(profile, PGO_COUNTS, record), 6);
	for (size_t i = 0; i < COUNT_OF(expected); i++) {
		require(pgo_indirect_target_at(profile, PGO_COUNTS, record, 2, i, &target));
		assert_int_equal(target.count, expected[i].count);
		if (expected[i].name)
			check_name(target.name, expected[i].name);
		else
			assert_null(target.name.text);
	}
	assert_false(pgo_indirect_target_at(profile, PGO_COUNTS, record, 2, 4, &target));
	/* Call 0 never ran. */
	assert_false(pgo_indirect_target_at(profile, PGO_COUNTS, record, 0, 0, &target));
	assert_false(pgo_indirect_target_at(profile, PGO_COUNTS, record, 6, 0, &target));
	record = only_record(profile, PGO_COUNTS, "_ZN4shop15legacy_roundingEj");
	assert_int_equal(pgo_indirect_call_count(profile, PGO_COUNTS, record), 0);
	pgo_profile_free(profile);
}

static void a_sample_line_lists_its_targets(void **state)
{
	struct pgo_profile *profile = open_text("main:90:1\n 1: 10 direct:10\n 2: inner:80\n"
						"  1: 30\n  4: 50 left:35 right:15\n");
	struct pgo_target target;

	require(pgo_sample_target_at(profile, 0, 0, 0, 0, &target));
	check_name(target.name, "direct");
	assert_int_equal(target.count, 10);
	require(pgo_sample_target_at(profile, 0, 1, 1, 1, &target));
	check_name(target.name, "right");
	assert_int_equal(target.count, 15);
	assert_false(pgo_sample_target_at(profile, 0, 1, 1, 2, &target));
	assert_false(pgo_sample_target_at(profile, 0, 1, 0, 0, &target));
	assert_false(pgo_sample_target_at(profile, 0, 0, 2, 0, &target));
	assert_false(pgo_sample_target_at(profile, 0, 2, 0, 0, &target));
	assert_false(pgo_sample_target_at(profile, 1, 0, 0, 0, &target));
	assert_int_equal(pgo_indirect_call_count(profile, PGO_SAMPLES, 0), 0);
	pgo_profile_free(profile);
}

/* The symbols are spelt as by llvm-cxxfilt, c++filt (D) and llvm-undname (MSVC), less the parts
 * that libpgoview(3) says are left out. */
static void names_are_demangled(void **state)
{
	static const char *const cases[][2] = {
		{ "_ZN4shop15legacy_roundingEj", "shop::legacy_rounding(unsigned int)" },
		{ "shop.cpp;_ZN4shopL8tax_homeEi.cold",
		  "shop.cpp;shop::tax_home(int) [clone .cold]" },
		{ "_RNvNtCs1234_7mycrate3foo3bar", "mycrate::foo::bar" },
		{ "_ZN4core3fmt5write17h0123456789abcdefE", "core::fmt::write" },
		{ "_D3foo3barFiZv", "foo.bar(int)" },
		{ "?f@ns@@YAHH@Z", "ns::f(...)" },
		{ "main", "main" },
		{ "_ZN3foo", "_ZN3foo" },
		{ "", "" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		char unterminated[64];

		snprintf(unterminated, sizeof unterminated, "%s and more", cases[i][0]);

		char *text = pgo_demangle(unterminated, strlen(cases[i][0]));

		require(text);
		assert_string_equal(text, cases[i][1]);
		free(text);
	}
	assert_null(pgo_demangle(NULL, 0));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_failure_gives_a_code_and_a_message),
		cmocka_unit_test(counters_are_found_by_name_in_each_data_set),
		cmocka_unit_test(a_name_with_two_hashes_has_two_records),
		cmocka_unit_test(a_missing_function_is_reported_with_its_name_and_guid),
		cmocka_unit_test(sample_frames_come_depth_first_with_their_lines),
		cmocka_unit_test(a_calling_context_comes_outermost_first),
		cmocka_unit_test(heap_contexts_are_found_through_any_frame),
		cmocka_unit_test(traces_keep_their_order_and_weight),
		cmocka_unit_test(what_is_out_of_range_gives_nothing),
		cmocka_unit_test(the_version_macro_is_that_of_the_package),
		cmocka_unit_test(a_profile_from_memory_keeps_its_own_copy),
		cmocka_unit_test(several_paths_are_added_up),
#ifdef HAVE_LIBDW
		cmocka_unit_test(the_program_names_guids_however_the_profile_is_opened),
#endif
		cmocka_unit_test(flags_tell_how_a_profile_was_made),
		cmocka_unit_test(the_hot_threshold_is_the_compilers),
		cmocka_unit_test(without_counts_there_is_no_hot_threshold),
		cmocka_unit_test(an_indirect_call_lists_its_targets),
		cmocka_unit_test(a_sample_line_lists_its_targets),
		cmocka_unit_test(names_are_demangled),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
