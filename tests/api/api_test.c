/* Expected figures are llvm-profdata's. */
#include <stdio.h>
#include <unistd.h>

#include "tests/support/test.h"

#define GUID_OF_MAIN UINT64_C(0xdb956436e78dd5fa)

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
	struct pgo_profile *profile = open_profile("tests/fixtures/counters/v13-cs.profdata");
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
	struct pgo_profile *profile = open_profile("tests/fixtures/counters/v13-ir.profdata");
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
	struct pgo_profile *profile = open_profile("tests/fixtures/counters/v13-temporal.profdata");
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
	uint64_t value;

	for (enum pgo_data data = PGO_COUNTS; data <= PGO_TRACES + 1; data++) {
		size_t past = pgo_record_count(profile, data);

		assert_int_equal(pgo_record_name(profile, data, past).guid, 0);
		assert_int_equal(pgo_record_hash(profile, data, past), 0);
		assert_int_equal(pgo_record_weight(profile, data, past), 0);
		assert_false(pgo_counter_at(profile, data, past, 0, &value));
		assert_false(pgo_frame_at(profile, data, past, 0, &frame));
	}
	assert_false(pgo_counter_at(profile, PGO_HEAP, 0, 0, &value));
	assert_false(pgo_frame_at(profile, PGO_COUNTS, 0, 0, &frame));
	assert_false(pgo_heap_field(profile, 0, "max_size", &value));
	pgo_profile_free(profile);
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
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
