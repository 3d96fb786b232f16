/* Reads mappings that are put together here byte by byte, from LLVM's CoverageMappingFormat.rst.
 * Given the folder that small_programs.sh fills, it tests the screens of those programs instead. */
#include <stdio.h>

#include "formats/coverage/lcov_write.h"
#include "formats/coverage/read.h"
#include "tests/support/screen.h"

#define COUNTER(index) ((index) << 2 | 1)
#define DIFFERENCE(index) ((index) << 2 | 2)
#define SUM(index) ((index) << 2 | 3)
#define EXPANSION(part) ((part) << 3 | 4)
#define BRANCH (4 << 3)
#define NUMBERS(...) \
	(struct numbers) \
	{ \
		(const uint64_t[]){ __VA_ARGS__ }, \
			sizeof((const uint64_t[]){ __VA_ARGS__ }) / sizeof(uint64_t) \
	}
/* A function has one file, number 1 of its unit, and then its expressions and regions. */
#define ONE_FILE 1, 1
#define PLAIN_FUNCTION NUMBERS(ONE_FILE, 0, 1, COUNTER(0), 3, 1, 1, 2)

struct numbers {
	const uint64_t *at;
	size_t count;
};

struct variant {
	uint32_t version; /* 7 if it is 0 */
	bool big_endian;
	size_t cut; /* bytes off the end of the functions' section */
	const char *compilers;
};

static void add_fixed(struct buffer *out, uint64_t value, size_t size, struct variant variant)
{
	buffer_le(out, variant.big_endian ? __builtin_bswap64(value) >> (64 - 8 * size) : value,
		  size);
}

/* Returns the tracefile, or else the error, for a function f with the counters 5000000000 and 3. */
static const char *exported(struct numbers numbers, struct variant variant)
{
	static struct buffer result;
	const struct text paths = TEXT("\2\17\0\4/src\11x/../f\n.c");
	struct pgo_profile *profile = load_text(TEXT("f\n7\n2\n5000000000\n3\n"));
	struct buffer units = { 0 }, functions = { 0 }, encoded = { 0 };
	struct job job = { 0 };
	struct output output = { .job = &job };

	add_fixed(&units, 0, 4, variant);
	add_fixed(&units, paths.len, 4, variant);
	add_fixed(&units, 0, 4, variant);
	add_fixed(&units, (variant.version ? variant.version : 7) - 1, 4, variant);
	buffer_add(&units, paths);
	for (size_t i = 0; i < numbers.count; i++)
		buffer_uleb(&encoded, numbers.at[i]);
	add_fixed(&functions, guid_of(TEXT("f")), 8, variant);
	add_fixed(&functions, encoded.len, 4, variant);
	add_fixed(&functions, 7, 8, variant);
	add_fixed(&functions, guid_of(paths), 8, variant);
	buffer_add(&functions, buffer_text(&encoded));
	functions.len -= variant.cut;

	struct mapping_sections sections = { "program", buffer_text(&units),
					     buffer_text(&functions), TEXT("\1\0f"),
					     text_of(variant.compilers ? variant.compilers : "") };
	struct coverage *coverage = read_coverage_sections(&sections, 1, profile, 0, &job);
	uint64_t files =
		coverage && coverage->functions.len ? 1 << coverage->functions.at->file : 0;

	result.len = 0;
	if (coverage && write_lcov(&output, coverage, &files))
		buffer_add(&result, buffer_text(&output.bytes));
	else
		buffer_add(&result, text_of(job.error.message));
	coverage_free(coverage);
	profile_free(profile);
	buffer_free(&output.bytes);
	buffer_free(&units);
	buffer_free(&functions);
	buffer_free(&encoded);
	return buffer_string(&result);
}

static const char *exported_plainly(struct numbers numbers)
{
	return exported(numbers, (struct variant){ 0 });
}

static void each_version_and_byte_order_is_read(void **state)
{
	static const char lines[] = "FN:3,f\nFNDA:5000000000,f\nFNF:1\nFNH:1\n"
				    "DA:3,5000000000\nDA:4,5000000000\nBRF:0\n";

	for (uint32_t version = 4; version <= 7; version++) {
		const char *out =
			exported(PLAIN_FUNCTION, (struct variant){ version, version % 2 });

		/* The line break in the path must not end the record. */
		assert_contains(out, version < 6 ? "SF:x/../f?.c\n" : "SF:/src/f?.c\n");
		assert_contains(out, lines);
	}
	assert_contains(exported(PLAIN_FUNCTION, (struct variant){ 3 }),
			"version is 3, which is too old");
	assert_contains(
		exported(PLAIN_FUNCTION, (struct variant){ 8, true }),
		"cannot read the coverage mapping of program: its version is 8, which is too new");
}

static void a_branch_keeps_a_count_of_more_than_32_bits(void **state)
{
	assert_contains(
		exported_plainly(NUMBERS(ONE_FILE, 1, COUNTER(0), COUNTER(1), 2, COUNTER(0), 3, 1,
					 1, 2, BRANCH, DIFFERENCE(0), COUNTER(1), 0, 5, 0, 9)),
		"BRDA:3,0,0,4999999997\nBRDA:3,0,1,3\n");
}

/* Two branches start at one place, which llvm-cov adds up from release 21 on. */
static void the_compiler_chooses_the_rules(void **state)
{
	static const char apart[] = "BRDA:3,1,2,3\n", added[] = "BRDA:3,0,0,6\n";
	static const struct {
		struct variant variant;
		const char *expected;
	} cases[] = {
		{ { 6 }, apart },
		{ { 7 }, added },
		{ { 7, .compilers = "GCC 12 Debian clang version 20.1.8" }, apart },
		{ { 7, .compilers = "clang version 14.0.6 clang version 21.1.0" }, added },
		{ { 7, .compilers = "clang version 19.1.7 rustc version 1.95.0" }, added },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_contains(
			exported(NUMBERS(ONE_FILE, 0, 3, COUNTER(0), 3, 1, 1, 2, BRANCH, COUNTER(1),
					 0, 0, 5, 0, 9, BRANCH, COUNTER(1), 0, 0, 5, 0, 9),
				 cases[i].variant),
			cases[i].expected);
}

static void deep_expressions_need_no_deep_stack(void **state)
{
	const uint64_t depth = 300000, region[] = { 1, SUM(depth - 1), 3, 1, 0, 2 };
	VEC(uint64_t) numbers = { 0 };

	require(vec_push(&numbers, 1) && vec_push(&numbers, 1) && vec_push(&numbers, depth));
	for (uint64_t i = 0; i < depth; i++)
		require(vec_push(&numbers, i ? SUM(i - 1) : 0) && vec_push(&numbers, COUNTER(1)));
	for (size_t i = 0; i < COUNT_OF(region); i++)
		require(vec_push(&numbers, region[i]));
	assert_contains(exported_plainly((struct numbers){ numbers.at, numbers.len }),
			"DA:3,900000\n");
	vec_free(&numbers);
}

static void damage_is_named(void **state)
{
	const struct {
		struct numbers numbers;
		const char *message;
	} cases[] = {
		{ NUMBERS(1, 2, 0, 0),
		  "regions of f are damaged: a file is not in its unit's list" },
		{ NUMBERS(ONE_FILE, 0, 0), "there are none" },
		{ NUMBERS(ONE_FILE, 0, 1, SUM(0), 3, 1, 1, 2), "an expression is missing" },
		{ NUMBERS(ONE_FILE, 1, SUM(0), 0, 1, SUM(0), 3, 1, 1, 2), "contains itself" },
		{ NUMBERS(ONE_FILE, 0, 1, 7 << 3, 3, 1, 1, 2), "of an unknown kind" },
		{ NUMBERS(ONE_FILE, 0, 1, COUNTER(0), 3, 9, 0, 2), "ends before it starts" },
		{ NUMBERS(ONE_FILE, 0, 1, COUNTER(0), UINT64_C(1) << 32, 1, 1, 2), "too large" },
		{ NUMBERS(ONE_FILE, 0, 1, EXPANSION(1), 3, 1, 1, 2),
		  "macro's regions are missing" },
		{ NUMBERS(ONE_FILE, 0, 1, EXPANSION(0), 3, 1, 1, 2), "expands to itself" },
		{ NUMBERS(ONE_FILE, 0, 1, COUNTER(0), 3, 1, 4000000000, 2), "pass the limit" },
		{ NUMBERS(2, 1, 1, 0, 1, EXPANSION(1), 3, 1, 0, 2, 1, COUNTER(0), 9, 1, 4000000000,
			  2),
		  "pass the limit" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_contains(exported_plainly(cases[i].numbers), cases[i].message);
	/* The record has a header of 28 bytes and 9 more. */
	for (size_t cut = 1; cut < 37; cut++)
		assert_contains(exported(PLAIN_FUNCTION, (struct variant){ .cut = cut }),
				"cannot read the coverage mapping of program: ");
}

static void a_function_with_too_few_counters_is_left_out(void **state)
{
	assert_string_equal(exported_plainly(NUMBERS(ONE_FILE, 0, 1, COUNTER(2), 3, 1, 1, 2)), "");
}

static const char *folder;

static void open_page(const char *program, const char *profile, const char *options)
{
	char arguments[1024];

	snprintf(arguments, sizeof arguments, "%s/%s --binary %s/%s %s", folder, profile, folder,
		 program, options);
	screen_start(arguments);
	screen_keys("<Enter>");
}

#define SOURCES "--source-dir tests/coverage/programs "

static void the_page_has_lines_branches_and_code_that_did_not_run(void **state)
{
	open_page("c", "c.profraw", SOURCES "--filter ^parse$");
	assert_selected("for (; *text; text++)");
	assert_screen_saved("coverage-page");
	screen_keys("G");
	assert_screen_saved("coverage-page-end");
	screen_keys("g");
	assert_screen_has("Lines that ran 12 of 15  Branch outcomes taken 10 of 15");
}

static void marks_stay_readable_on_a_narrow_screen(void **state)
{
	open_page("c", "c.profraw", SOURCES "--filter ^parse$");
	screen_resize(50, 24);
	screen_keys("G");
	assert_screen_saved("coverage-page-narrow");
}

static void a_template_has_the_counts_of_all_instances_too(void **state)
{
	open_page("cpp", "cpp.profraw", SOURCES "--filter _Z5limitIdET_S0_S0_");
	assert_screen_saved("coverage-template");
}

static void a_count_below_zero_is_unknown(void **state)
{
	open_page("c", "c.profraw", SOURCES "--filter retry");
	assert_screen_saved("coverage-negative");
}

static void the_counts_need_no_source_file(void **state)
{
	open_page("c", "c.profraw", "--filter ^parse$");
	assert_screen_saved("coverage-no-source");
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_version_and_byte_order_is_read),
		cmocka_unit_test(a_branch_keeps_a_count_of_more_than_32_bits),
		cmocka_unit_test(the_compiler_chooses_the_rules),
		cmocka_unit_test(deep_expressions_need_no_deep_stack),
		cmocka_unit_test(damage_is_named),
		cmocka_unit_test(a_function_with_too_few_counters_is_left_out),
	};
	const struct CMUnitTest screens[] = {
		cmocka_unit_test(the_page_has_lines_branches_and_code_that_did_not_run),
		cmocka_unit_test(marks_stay_readable_on_a_narrow_screen),
		cmocka_unit_test(a_template_has_the_counts_of_all_instances_too),
		cmocka_unit_test(a_count_below_zero_is_unknown),
		cmocka_unit_test(the_counts_need_no_source_file),
	};

	if ((folder = argv[1]))
		return cmocka_run_group_tests(screens, NULL, screen_stop);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
