#include <stdio.h>

#include "formats/load.h"
#include "tests/counters/support.h"

/* The expected files are the output of llvm-profdata merge --text --keep-vtable-symbols. */
static void each_layout_reads_as_llvm_reads_it(void **state)
{
	static const char *const cases[][2] = {
		{ "synthetic-v1.profdata", "synthetic-v1" },
		{ "synthetic-v2.profdata", "synthetic-v1" },
		{ "v3-frontend.profdata", "v3-frontend" },
		{ "v4-ir.profdata", "v4-ir" },
		{ "v7-ir.profdata", "raw-v8-clang14" },
		{ "v8-ir.profdata", "raw-v8-clang14" },
		{ "v9-ir.profdata", "raw-v8-clang16" },
		{ "v10-temporal.profdata", "v10-temporal" },
		{ "v11-mcdc.profdata", "raw-v9-mcdc" },
		{ "v11-prev-version.profdata", "v11-prev-version" },
		{ "v12-vtable.profdata", "raw-v10-vtable" },
		{ "v13-vtable.profdata", "raw-v10-vtable" },
		{ "v13-cs.profdata", "v13-cs" },
		{ "v13-mcdc.profdata", "raw-v10-mcdc" },
		{ "v13-tiny-ir.profdata", "raw-v10-plain-names" },
		{ "v13-tiny-frontend.profdata", "synthetic-v1" },
		{ "v13-tiny-entry-first.profdata", "v13-tiny-entry-first" },
		{ "v13-tiny-loop-entries.profdata", "v13-tiny-loop-entries" },
		{ "v13-empty.profdata", "v13-empty" },
		{ "v14-mcdc.profdata", "raw-v10-mcdc" },
		{ "v14-uniform.profdata", "raw-v10-plain-names" },
		{ "text-all-directives.proftext", "text-all-directives" },
		{ "text-fe-crlf.proftext", "text-fe-crlf" },
		{ "raw-v4-clang9.profraw", "raw-v4-clang9" },
		{ "raw-v5-rustc151.profraw", "raw-v5-rustc151" },
		{ "raw-v7-32bit.profraw", "raw-v7-32bit" },
		{ "raw-v8-32bit.profraw", "raw-v8-32bit" },
		{ "raw-v9-mcdc.profraw", "raw-v9-mcdc" },
		{ "raw-v10-plain-names.profraw", "raw-v10-plain-names" },
		{ "raw-v10-32bit.profraw", "raw-v10-plain-names" },
		{ "raw-v10-vtable.profraw", "raw-v10-vtable" },
		{ "raw-v10-concatenated.profraw", "raw-v10-concatenated" },
		{ "raw-v10-temporal-cov.profraw", "raw-v10-temporal-cov" },
		{ "raw-v10-cov-frontend.profraw", "raw-v10-cov-frontend" },
		{ "synthetic-v10-bigendian.profraw", "raw-v10-vtable" },
		{ "synthetic-v10-padded.profraw", "raw-v10-mcdc" },
		{ "raw-v11-mcdc.profraw", "raw-v10-mcdc" },
		{ "synthetic-v11-uniform.profraw", "raw-v10-plain-names" },
	};
	char path[128];

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct job job = { 0 };

		snprintf(path, sizeof path, FIXTURES "%s", cases[i][0]);

		struct output output = { load_file(path), .job = &job };

		snprintf(path, sizeof path, FIXTURES "expected/%s.proftext", cases[i][1]);

		struct buffer expected = read_file(path);

		assert_true(write_counter_text(&output));
		assert_text_equal(buffer_text(&output.bytes), buffer_string(&expected));
		buffer_free(&expected);
		profile_free(output.profile);
		output_free(&output);
	}
}

static void uniform_counters_become_the_bits_that_llvm_stores(void **state)
{
	struct pgo_profile *raw = load_file(FIXTURES "synthetic-v11-uniform.profraw");
	struct pgo_profile *indexed = load_file(FIXTURES "v14-uniform.profdata");
	size_t divergent = 0;

	for (size_t i = 0; i < indexed->counts.records.len; i++) {
		const struct counter_record *stored = &indexed->counts.records.at[i];
		struct text bits = counter_extras_of(&indexed->counts, stored).uniformity;
		const struct counter_record *record = raw->counts.records.at;

		while (names_guid(&raw->names, record->name) !=
		       names_guid(&indexed->names, stored->name))
			record++;
		assert_true(text_equal(counter_extras_of(&raw->counts, record).uniformity, bits));
		divergent += bits.len && bits.at[0] != '\xff';
	}
	assert_true(divergent > 0);
	profile_free(raw);
	profile_free(indexed);
}

static void a_front_end_hash_is_never_context_sensitive(void **state)
{
	struct pgo_profile *front_end = load_text(TEXT("f\n0x1000000000000001\n1\n5\n"));
	struct pgo_profile *ir = load_text(TEXT(":csir\nf\n0x1000000000000001\n1\n5\n"));

	assert_int_equal(profile_first_data(front_end), DATA_COUNTS);
	assert_int_equal(profile_first_data(ir), DATA_CS_COUNTS);
	profile_free(front_end);
	profile_free(ir);
}

static void sums_saturate_and_pseudo_counts_weigh_nothing(void **state)
{
	struct pgo_profile *profile = load_text(TEXT("big\n1\n2\n18446744073709551613\n9\n"
						     "warm\n1\n2\n18446744073709551614\n9\n"));
	const struct counter_record *records = profile->counts.records.at;

	assert_int_equal(records[0].sum, UINT64_MAX);
	assert_int_equal(records[0].max, UINT64_MAX - 2);
	assert_int_equal(records[1].pseudo, PSEUDO_WARM);
	assert_int_equal(records[1].sum, 0);
	profile_free(profile);
}

static void text_as_people_save_it_reads_like_the_clean_file(void **state)
{
	struct pgo_profile *profile = load_text(
		TEXT("\xef\xbb\xbf\r\n:IR \r\n\r\nf  \r\n0x10\r\n2\t\r\n# note\r\n3\r\n4\r\n"
		     "$s4main3fooyyF\r\n1\r\n1\r\n7"));

	assert_brief_text(profile, ":ir $s4main3fooyyF 1 1 7 f 16 2 3 4");
	profile_free(profile);
}

static void bad_text_names_its_line_and_cause(void **state)
{
	static const char *const cases[][2] = {
		{ ":ir\nf\n1\n3\n10\n20\n", "line 6: cut short: a counter should follow" },
		{ ":ir\nf\n", "cut short: the function's hash should follow" },
		{ "f\n1\n99999999999\n1\n", "line 3: cut short: the number of counters is 9999" },
		{ "f\n1\n0\n", "line 3: expected a number of counters above 0" },
		{ "f\n1\n1\n18446744073709551616\n", "line 4: expected a counter" },
		{ "f\n\t1\n\t1\n\t5\n", "line 2: the function's hash is indented with a tab" },
		{ ":ir\n:new\nf\n1\n1\n1\n", "line 2: expected a directive" },
		{ "f\n1\n1\n5\n60\n", "line 5: expected a name or a number of value kinds" },
		{ "f\n1\n1\n5\n1\n3\n1\n0\n", "line 6: expected a further kind of value" },
		{ "f\n1\n1\n5\n1\n1\n1\n1\ng:2\n", "line 9: expected SIZE:COUNT" },
		{ "f\n1\n1\n5\n$1\n256\n", "line 6: expected a bitmap byte" },
		{ "Dear reader,\nthis is\nno profile.\n", "not a profile" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct pgo_error error = load_error(text_of(cases[i][0]));

		assert_contains(error.message, cases[i][1]);
	}
}

static void bad_fields_name_their_cause(void **state)
{
	static const struct {
		const char *path;
		size_t offset, size;
		uint64_t value;
		const char *cause;
	} cases[] = {
		{ FIXTURES "v13-tiny-ir.profdata", 8, 4, 15, "version 15 is too new" },
		{ FIXTURES "v13-tiny-ir.profdata", 12, 1, 1, "unknown flags 0x100000000" },
		{ FIXTURES "v13-tiny-ir.profdata", 24, 8, 1, "the hash type is not MD5" },
		{ FIXTURES "v13-tiny-ir.profdata", 32, 8, 1 << 20, "hash table: cut short" },
		{ FIXTURES "raw-v10-plain-names.profraw", 8, 4, 12, "version 12 is too new" },
		{ FIXTURES "raw-v10-plain-names.profraw", 8, 4, 6, "version 6 is not supported" },
		{ FIXTURES "raw-v10-plain-names.profraw", 24, 8, UINT64_C(1) << 60, "cut short" },
		/* The first record's counter pointer, and then its number of counters. */
		{ FIXTURES "raw-v10-plain-names.profraw", 144, 8, 1 << 30, "of a section of" },
		{ FIXTURES "raw-v10-plain-names.profraw", 176, 4, 0, "has no counters" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct buffer file = read_file(cases[i].path);

		buffer_patch_le(&file, cases[i].offset, cases[i].value, cases[i].size);

		struct pgo_error error = load_error(buffer_text(&file));

		assert_contains(error.message, cases[i].cause);
		buffer_free(&file);
	}
}

static void an_indexed_file_cut_anywhere_says_so(void **state)
{
	static const char *const paths[] = { FIXTURES "synthetic-v1.profdata",
					     FIXTURES "v11-mcdc.profdata",
					     FIXTURES "v14-uniform.profdata" };

	for (size_t i = 0; i < COUNT_OF(paths); i++) {
		struct buffer file = read_file(paths[i]);

		for (size_t len = 1; len < file.len; len++) {
			struct pgo_error error = load_error((struct text){ file.at, len });

			assert_contains(error.message, "cut short");
		}
		buffer_free(&file);
	}
}

static void a_raw_file_cut_before_its_values_is_the_only_cut_that_opens(void **state)
{
	struct buffer file = read_file(FIXTURES "raw-v10-plain-names.profraw");
	size_t opened = 0;

	for (size_t len = 1; len < file.len; len++) {
		struct job job = { 0 };
		struct pgo_profile *profile = profile_load_bytes((struct text){ file.at, len },
								 &(struct load_options){ 0 }, &job);

		if (profile) {
			require(profile->warnings.len == 1);
			assert_contains(profile->warnings.at[0].message.at, "cut short");
			opened++;
		} else {
			assert_contains(job.error.message, "cut short");
		}
		profile_free(profile);
	}
	assert_int_equal(opened, 1);
	buffer_free(&file);
}

/* A version 5 module whose records all claim all its counters. */
static struct buffer raw_module(uint64_t records, uint64_t counters)
{
	const uint64_t header[] = { 0xff6c70726f667281, 5, records, 0, counters, 0, 0, 0, 0, 1 };
	struct buffer file = { 0 };

	for (size_t i = 0; i < COUNT_OF(header); i++)
		buffer_le(&file, header[i], 8);
	for (uint64_t i = 0; i < records; i++) {
		buffer_le(&file, i + 1, 8);
		buffer_repeat(&file, 0, 32);
		buffer_le(&file, counters, 8);
	}
	buffer_repeat(&file, 0, counters * 8);
	return file;
}

static void records_may_share_counters_but_not_without_end(void **state)
{
	struct buffer weak = raw_module(3, 10), greedy = raw_module(2000, 10000);
	struct pgo_profile *profile = load_text(buffer_text(&weak));
	struct pgo_error error = load_error(buffer_text(&greedy));

	assert_int_equal(profile->counts.records.len, 3);
	assert_string_equal(profile->warnings.at[0].id, "missing-names");
	assert_contains(error.message, "claim many times more");
	profile_free(profile);
	buffer_free(&weak);
	buffer_free(&greedy);
}

static void counters_without_records_need_the_binary(void **state)
{
	struct buffer file = raw_module(0, 4);
	struct pgo_error error = load_error(buffer_text(&file));

	assert_int_equal(error.code, PGO_ERR_BINARY);
	assert_contains(error.message, "-profile-correlate; name that program with --binary");
	buffer_free(&file);
}

static void modules_of_different_kinds_are_refused(void **state)
{
	struct buffer file = read_file(FIXTURES "raw-v10-plain-names.profraw");
	struct buffer front_end = read_file(FIXTURES "raw-v9-mcdc.profraw");

	buffer_add(&file, buffer_text(&front_end));

	struct pgo_error error = load_error(buffer_text(&file));

	assert_contains(error.message, "byte 1032, in the header: a further module is front-end");
	buffer_free(&file);
	buffer_free(&front_end);
}

static void entry_coverage_has_no_timestamps(void **state)
{
	struct pgo_profile *profile = load_file(FIXTURES "raw-v10-temporal-cov-entry.profraw");
	struct buffer text = brief_text(profile);
	name_id idle = find_name(profile, "never_called");

	assert_contains(buffer_string(&text), ":temporal_prof_traces 0 0 ");
	for (size_t i = 0; i < profile->counts.records.len; i++) {
		const struct counter_record *record = &profile->counts.records.at[i];

		assert_int_equal(record->count, 1);
		assert_int_equal(record->sum, record->name != idle);
	}
	buffer_free(&text);
	profile_free(profile);
}

static void check_warning(struct pgo_profile *profile, const char *expected)
{
	struct buffer first = warnings_of(profile), second = warnings_of(profile);

	assert_contains(buffer_string(&first), expected);
	assert_contains(buffer_string(&first), "Likely cause: ");
	assert_int_equal(profile->warnings.len, 1);
	assert_string_equal(buffer_string(&second), buffer_string(&first));
	buffer_free(&first);
	buffer_free(&second);
	profile_free(profile);
}

static void each_oddity_gets_one_warning_with_its_cause(void **state)
{
	static const char *const cases[][2] = {
		{ ":ir\n", "nothing-ran: The profile is empty: it holds no functions" },
		{ "f\n1\n1\n0\n", "nothing-ran: Every count in the profile is 0" },
		{ "f:0:0\n 1: 0\n", "nothing-ran: The profile is empty: it holds no samples" },
		{ "f\n1\n1\n72057594037927937\n", "The function f has a count above 2^56" },
		{ "f:1:1\n 1: 72057594037927937\n", "The function f has a count above 2^56" },
		{ "f\n1\n1\n1\nf\n2\n1\n1\nf\n3\n1\n1\n", "The function f has several hashes." },
		{ ":single_byte_coverage\nf\n1\n1\n1\n", "coverage-only: " },
		{ ":csir\nf\n0x1000000000000001\n1\n1\n", "cs-only: The profile is partial" },
		{ "f\n1\n1\n18446744073709551615\n", "pseudo-counts: " },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		check_warning(load_text(text_of(cases[i][0])), cases[i][1]);
	check_warning(load_file(FIXTURES "raw-v10-continuous-novalues.profraw"), "no-value-data: ");
	check_warning(load_file(FIXTURES "v13-two-hashes.profdata"), "several-hashes: ");
}

static void a_sound_profile_gets_no_warning(void **state)
{
	static const char *const paths[] = { FIXTURES "v13-cs.profdata",
					     FIXTURES "raw-v10-vtable.profraw",
					     "examples/sheet.prof" };

	for (size_t i = 0; i < COUNT_OF(paths); i++) {
		struct pgo_profile *profile = load_file(paths[i]);
		struct buffer warnings = warnings_of(profile);

		assert_text_equal(buffer_text(&warnings), "");
		buffer_free(&warnings);
		profile_free(profile);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_layout_reads_as_llvm_reads_it),
		cmocka_unit_test(uniform_counters_become_the_bits_that_llvm_stores),
		cmocka_unit_test(a_front_end_hash_is_never_context_sensitive),
		cmocka_unit_test(sums_saturate_and_pseudo_counts_weigh_nothing),
		cmocka_unit_test(text_as_people_save_it_reads_like_the_clean_file),
		cmocka_unit_test(bad_text_names_its_line_and_cause),
		cmocka_unit_test(bad_fields_name_their_cause),
		cmocka_unit_test(an_indexed_file_cut_anywhere_says_so),
		cmocka_unit_test(a_raw_file_cut_before_its_values_is_the_only_cut_that_opens),
		cmocka_unit_test(records_may_share_counters_but_not_without_end),
		cmocka_unit_test(counters_without_records_need_the_binary),
		cmocka_unit_test(modules_of_different_kinds_are_refused),
		cmocka_unit_test(entry_coverage_has_no_timestamps),
		cmocka_unit_test(each_oddity_gets_one_warning_with_its_cause),
		cmocka_unit_test(a_sound_profile_gets_no_warning),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
