/* The .txt fixtures are what llvm-profdata 22 prints for the files of the same stem. */
#include <md5.h>

#include "formats/writer.h"
#include "src/base/limits.h"
#include "tests/support/test.h"

#define FIXTURE(name) "tests/fixtures/samples/" name

/* Frees the profile. */
static struct buffer as_text(struct pgo_profile *profile)
{
	struct job job = { 0 };
	struct output output = { profile, DATA_SAMPLES, .job = &job };

	assert_true(write_sample_text(&output));
	buffer_free(&output.notes);
	profile_free(profile);
	return output.bytes;
}

static void check_reads_as(struct text input, const char *expected)
{
	struct buffer text = as_text(load_text(input));

	assert_string_equal(buffer_string(&text), expected);
	buffer_free(&text);
}

static void check_error(struct text input, enum pgo_status code, const char *part)
{
	struct pgo_error error = load_error(input);

	assert_contains(error.message, part);
	assert_int_equal(error.code, code);
}

static void each_layout_reads_as_llvm_prints_it(void **state)
{
	static const struct {
		const char *file, *text;
		unsigned flags;
	} cases[] = {
		{ FIXTURE("tiny.txt"), FIXTURE("tiny.txt") },
		{ FIXTURE("tiny-binary.prof"), FIXTURE("tiny.txt") },
		{ FIXTURE("tiny-ext.prof"), FIXTURE("tiny.txt") },
		{ FIXTURE("tiny-split.prof"), FIXTURE("tiny.txt"), SAMPLES_SPLIT_LAYOUT },
		{ FIXTURE("tiny-zlib.prof"), FIXTURE("tiny.txt"),
		  SAMPLES_COMPRESSED | SAMPLES_PARTIAL },
		{ FIXTURE("tiny-md5.prof"), FIXTURE("tiny-md5.txt"), SAMPLES_MD5 },
		{ FIXTURE("tiny-md5.txt"), FIXTURE("tiny-md5.txt"), SAMPLES_MD5 },
		{ FIXTURE("tiny-compact.prof"), FIXTURE("tiny-md5.txt"), SAMPLES_MD5 },
		{ FIXTURE("tiny-cs.prof"), FIXTURE("tiny-cs.txt"),
		  SAMPLES_CONTEXT_SENSITIVE | SAMPLES_PROBES | SAMPLES_PREINLINED },
		{ FIXTURE("tiny-cs.txt"), FIXTURE("tiny-cs.txt"),
		  SAMPLES_CONTEXT_SENSITIVE | SAMPLES_PROBES | SAMPLES_PREINLINED },
		{ FIXTURE("tiny-probe.prof"), FIXTURE("tiny-probe.txt"),
		  SAMPLES_PROBES | SAMPLES_PREINLINED },
		{ FIXTURE("tiny-vtable.prof"), FIXTURE("tiny-vtable.txt") },
		{ FIXTURE("tiny-gcov-407.afdo"), FIXTURE("tiny-gcov.txt") },
		{ FIXTURE("tiny-gcov-v2.afdo"), FIXTURE("tiny-gcov.txt") },
		{ FIXTURE("tiny-gcov-v2-padded.afdo"), FIXTURE("tiny-gcov.txt") },
		{ FIXTURE("tiny-gcov-v3.afdo"), FIXTURE("tiny-gcov.txt") },
		{ FIXTURE("syntax.txt"), FIXTURE("syntax-tidy.txt"), SAMPLES_SPLIT_LAYOUT },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct pgo_profile *profile = load_file(cases[i].file);

		assert_int_equal(profile->samples.flags, cases[i].flags);

		struct buffer text = as_text(profile), expected = read_file(cases[i].text);

		assert_string_equal(buffer_string(&text), buffer_string(&expected));
		buffer_free(&text);
		buffer_free(&expected);
	}
}

/* The digests are of llvm-profdata 22's text for the same samples. */
static void layouts_of_other_releases_read_alike(void **state)
{
	static const char *const cases[][3] = {
		{ FIXTURE("ext-md5-uleb-llvm11.prof"), "e589a1e7a35573c794431e41e137a2e4",
		  "LLVM 10 and 11" },
		{ FIXTURE("cs-probe-llvm12.prof"), "dcac7910e43d7d0c26cf9a8032cc665c",
		  "LLVM 12 and 13" },
		{ FIXTURE("cs-probe-llvm13.prof"), "a28885756832ff7b49fbf6007be48ecb",
		  "LLVM 12 and 13" },
		{ FIXTURE("probe-llvm13.prof"), "7c150e5ce79feb02b26da41aa8aaead1",
		  "LLVM 12 and 13" },
		{ FIXTURE("synth-eytzinger.prof"), "e589a1e7a35573c794431e41e137a2e4",
		  "LLVM 14 and later" },
		{ FIXTURE("synth-v105-composite.prof.gz"), "90f49669629436e3a5d3735f7c73b8f1",
		  "LLVM 23 and later" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct pgo_profile *profile = load_file(cases[i][0]);
		char digest[MD5_DIGEST_STRING_LENGTH];

		assert_string_equal(profile->writers, cases[i][2]);

		struct buffer text = as_text(profile);

		assert_string_equal(MD5Data((const uint8_t *)text.at, text.len, digest),
				    cases[i][1]);
		buffer_free(&text);
	}
}

static void the_symbol_list_is_kept(void **state)
{
	struct pgo_profile *profile = load_file(FIXTURE("tiny-zlib.prof"));

	assert_int_equal(profile->samples.symbols.len, 2);
	assert_text_equal(profile->samples.symbols.at[1], "unsampled");
	profile_free(profile);
}

static void a_decimal_name_is_a_guid(void **state)
{
	struct pgo_profile *profile = load_text(TEXT("15822663052811949562:1:0\n 1: 1 42:1\n"));

	assert_null(names_text(&profile->names, 0).at);
	assert_int_equal(names_guid(&profile->names, 0), guid_of(TEXT("main")));
	assert_text_equal(names_text(&profile->names, 1), "42");
	profile_free(profile);

	profile = load_text(TEXT("15822663052811949562:1:0\nmain:1:0\n"));
	assert_text_equal(names_text(&profile->names, 0), "15822663052811949562");
	profile_free(profile);
}

static void edited_text_reads_like_clean_text(void **state)
{
	check_reads_as(TEXT("\xef\xbb\xbf  # note\r\n\r\nf:3:1  \r\n 1: 2 g:2 \r\n \r\n 2: h:1\r\n"
			    "  1: 1"),
		       "f:3:1\n 1: 2 g:2\n 2: h:1\n  1: 1\n");
}

static void context_frames_may_hold_colons(void **state)
{
	struct pgo_profile *profile = load_text(TEXT("[a::b:3.1 @ c::d]:1:0\n"));
	const struct sample_set *set = &profile->samples;

	assert_text_equal(names_text(&profile->names, set->callers.at[0].name), "a::b");
	assert_int_equal(set->callers.at[0].site.discriminator, 1);
	assert_text_equal(names_text(&profile->names, set->frames.at[0].name), "c::d");
	profile_free(profile);
}

static void a_garbled_name_may_span_lines(void **state)
{
	check_reads_as(TEXT("f:2:0\n 1: a\0b\n\0c:2\n  1: 2\n"),
		       "f:2:0\n 1: a\\x00b\\x0a\\x00c:2\n  1: 2\n");
}

static void sums_saturate_with_a_warning(void **state)
{
	struct pgo_profile *profile = load_text(TEXT("f:1:0\n 1: 18446744073709551615\n 1: 1\n"));

	assert_int_equal(sample_line_at(&profile->samples, 0).count, UINT64_MAX);
	assert_string_equal(profile->warnings.at[0].id, "count-overflow");
	profile_free(profile);
}

/* Lines are stored in 8 bytes where their numbers allow. These lie on both sides of each limit. */
static void large_numbers_in_a_line_are_kept(void **state)
{
	static const char text[] =
		"f:9:0\n 1: 4294967295\n 2: 4294967296\n 3.65534: 1\n 3.65535: 2\n"
		" 3.65536: 3\n 4: 4 g:4\n 65535: 5\n";

	check_reads_as(text_of(text), text);
}

static void bad_text_names_the_line_and_the_cause(void **state)
{
	check_error(TEXT("f:1:0\n\t1: 1\n"), PGO_ERR_MALFORMED, "line 2: indented with a tab");
	check_error(TEXT("f:1:0\n 1:25\n"), PGO_ERR_MALFORMED, "line 2: expected OFFSET");
	check_error(TEXT("f:1:0\n 1: 18446744073709551616\n"), PGO_ERR_MALFORMED, "below 2^64");
	check_error(TEXT("f:1:0\n 1: 1 g\n"), PGO_ERR_MALFORMED, "NAME:COUNT");
	check_error(TEXT("f:1:0\n !Colour: 1\n"), PGO_ERR_MALFORMED, "!CFGChecksum");
	check_error(TEXT("f:1\n 1: 1\n"), PGO_ERR_MALFORMED, "line 1: expected NAME:TOTAL:HEAD");
	check_error(TEXT("f:1:0\n 1: 1\n 2: _Z3fo"), PGO_ERR_TRUNCATED, "line 3: cut short");
}

static void lines_are_counted_across_a_long_text(void **state)
{
	struct buffer text = { 0 };

	buffer_add(&text, TEXT("f:1:0\n"));
	for (int line = 2; line < 60000; line++)
		buffer_printf(&text, "#%99d\n", line);
	buffer_add(&text, TEXT("oops\n"));
	check_error(buffer_text(&text), PGO_ERR_MALFORMED, "line 60000: expected");
	buffer_free(&text);
}

static void check_patched(const char *path, size_t offset, char byte, enum pgo_status code,
			  const char *part)
{
	struct buffer file = read_file(path);

	file.at[offset] = byte;
	check_error(buffer_text(&file), code, part);
	buffer_free(&file);
}

static void what_is_newer_is_refused_by_name(void **state)
{
	enum {
		VERSION_BYTE = 9,
		TABLE = 18,
		ENTRY = 32
	};

	check_patched(FIXTURE("tiny-ext.prof"), VERSION_BYTE, 106, PGO_ERR_UNSUPPORTED,
		      "version 106");
	check_patched(FIXTURE("tiny-ext.prof"), TABLE + 4 * ENTRY, 40, PGO_ERR_UNSUPPORTED,
		      "section type 40");
	check_patched(FIXTURE("tiny-ext.prof"), TABLE + ENTRY + 12, 16, PGO_ERR_UNSUPPORTED,
		      "name table");
	check_patched(FIXTURE("tiny-gcov-v3.afdo"), 4, 4, PGO_ERR_UNSUPPORTED, "version 4");
}

static void a_binary_file_cut_between_records_is_cut_short(void **state)
{
	enum {
		LAST_RECORD = 15 + 5
	};
	struct buffer file = read_file(FIXTURE("tiny-binary.prof"));

	check_error(text_slice(buffer_text(&file), 0, file.len - LAST_RECORD), PGO_ERR_TRUNCATED,
		    "2 of the 3 functions");
	buffer_free(&file);
}

static void nesting_stops_at_the_limit(void **state)
{
	struct buffer text = { 0 };

	buffer_add(&text, TEXT("f:1:0\n"));
	for (size_t depth = 1; depth <= LIMIT_DEPTH; depth++) {
		if (depth == LIMIT_DEPTH)
			profile_free(load_text(buffer_text(&text)));
		buffer_repeat(&text, ' ', depth);
		buffer_add(&text, TEXT("1: f:1\n"));
	}
	check_error(buffer_text(&text), PGO_ERR_LIMIT, "4,096");
	buffer_free(&text);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_layout_reads_as_llvm_prints_it),
		cmocka_unit_test(layouts_of_other_releases_read_alike),
		cmocka_unit_test(the_symbol_list_is_kept),
		cmocka_unit_test(a_decimal_name_is_a_guid),
		cmocka_unit_test(edited_text_reads_like_clean_text),
		cmocka_unit_test(context_frames_may_hold_colons),
		cmocka_unit_test(a_garbled_name_may_span_lines),
		cmocka_unit_test(sums_saturate_with_a_warning),
		cmocka_unit_test(large_numbers_in_a_line_are_kept),
		cmocka_unit_test(bad_text_names_the_line_and_the_cause),
		cmocka_unit_test(lines_are_counted_across_a_long_text),
		cmocka_unit_test(what_is_newer_is_refused_by_name),
		cmocka_unit_test(a_binary_file_cut_between_records_is_cut_short),
		cmocka_unit_test(nesting_stops_at_the_limit),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
