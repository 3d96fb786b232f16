/* The figures are from llvm-profdata-22 show --counts --detailed-summary. */
#include <glob.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/support/screen.h"

#define COUNTERS "tests/fixtures/counters/v13-ir.profdata"

static struct run run_on_text(const char *command, struct text profile)
{
	char path[] = "/tmp/pgoview-test-XXXXXX", arguments[256];
	int file = mkstemp(path);

	require(file >= 0 && write(file, profile.at, profile.len) == (ssize_t)profile.len);
	close(file);
	snprintf(arguments, sizeof arguments, "%s %s", command, path);

	struct run run = run_pgoview(arguments);

	unlink(path);
	assert_int_equal(run.status, 0);
	return run;
}

static void top_has_the_promised_keys(void **state)
{
	struct run run = run_pgoview("top --format json -n 1 " COUNTERS);

	assert_int_equal(run.status, 0);
	assert_contains(run.out, "\"rows\":[{\"self\":65000,\"share\":0.5490977");
	assert_contains(run.out, "\"total\":65000,\"entry\":null,\"counters\":2,"
				 "\"hash\":\"0x0209aa3e1d398548\",\"max\":64000,\"heat\":\"hot\"");
	/* printf _ZN4shop8checksumEPKvm | md5sum, its first 8 bytes reversed */
	assert_contains(run.out,
			"\"name\":\"_ZN4shop8checksumEPKvm\","
			"\"guid\":\"0xf2159827e81fcf10\",\"display\":\"shop::checksum\"}]}");
}

static void info_has_llvms_summary(void **state)
{
	struct run run = run_pgoview("info --format json " COUNTERS);

	assert_contains(run.out, "\"version\":13,");
	assert_contains(run.out, "\"functions\":49,");
	assert_contains(run.out, "\"counts\":223,");
	assert_contains(run.out, "\"sum\":118376,\"max\":64000,");
	assert_contains(run.out, "\"cutoff\":0.99,\"min_count\":250,\"counts\":45,");
	run = run_pgoview("info --format csv examples/sheet.prof");
	assert_contains(run.out, "\nfacts,records,38,");
	assert_contains(run.out, "\nfacts,sum,771182,");
}

static void no_pattern_changes_what_info_says(void **state)
{
	static const char *const commands[] = {
		"info --format json --fold ^std:: examples/sheet.prof",
		"info --format json --filter ^std:: examples/sheet.prof",
		"info --format json --exclude ^std:: examples/sheet.prof",
	};
	char *plain = strdup(run_pgoview("info --format json examples/sheet.prof").out);

	require(plain);
	assert_contains(plain, "\"functions\":333,");
	for (size_t i = 0; i < COUNT_OF(commands); i++)
		assert_string_equal(run_pgoview(commands[i]).out, plain);
	free(plain);
}

static uint64_t json_fact(const char *command, const char *path, const char *key)
{
	char arguments[200];

	snprintf(arguments, sizeof arguments, "%s --format json %s", command, path);

	const char *fact = strstr(run_pgoview(arguments).out, key);

	require(fact);
	return strtoull(fact + strlen(key), NULL, 10);
}

/* Info works these out without the tree that `top` ranks. */
static void info_and_top_agree_about_samples(void **state)
{
	static const char *const keys[] = { "\"functions\":", "\"weight\":" };
	glob_t files;

	require(!glob("tests/fixtures/samples/*", 0, NULL, &files));
	for (size_t i = 0; i < files.gl_pathc; i++)
		for (size_t k = 0; k < COUNT_OF(keys); k++)
			assert_int_equal(json_fact("info", files.gl_pathv[i], keys[k]),
					 json_fact("top", files.gl_pathv[i], keys[k]));
	globfree(&files);
}

/* llvm-profdata 22 puts the cold threshold at 1. It is found only once such a row is shown. */
static void light_rows_are_classed_as_cold(void **state)
{
	static const char *const commands[] = {
		"top --format csv -n 0 " COUNTERS,
		"top --format csv -n 0 --sort heat " COUNTERS,
	};

	for (size_t i = 0; i < COUNT_OF(commands); i++) {
		struct run run = run_pgoview(commands[i]);

		assert_contains(run.out, ",1,cold,");
		assert_lacks(run.out, ",1,warm,");
	}
}

static void a_filter_leaves_the_shares_alone(void **state)
{
	struct run run = run_pgoview(COUNTERS " --filter ^shop::settle$ --format csv");

	assert_contains(run.out, "\n6619,0.0559150");
	assert_lacks(run.out, "checksum");
}

static void any_key_sorts_and_what_is_unknown_comes_last(void **state)
{
	const struct text profile = TEXT(":ir\nb\n1\n1\n5\n\nc\n1\n2\n9\n1\n\na\n1\n1\n7\n");
	const char *const cases[][2] = {
		{ "top", "cab" },
		{ "top --reverse", "bac" },
		{ "top --sort name", "abc" },
		{ "top --sort display --reverse", "cba" },
		{ "top --sort entry", "abc" },
		{ "top --sort entry --reverse", "bac" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const char *line = strchr(run_on_text(cases[i][0], profile).out, '\n');

		for (const char *name = cases[i][1]; *name; name++) {
			require(line && (line = strchr(line + 1, '\n')));
			assert_int_equal(line[-1], *name);
		}
	}
}

static void names_stay_text_in_every_format(void **state)
{
	const struct text profile = TEXT("-[A b:]:18446744073709551615:0\n"
					 "=cmd|\"x\",y:2:0\n"
					 "e\033[2J\xff\xc2\x9b:1:0\n");
	struct run run = run_on_text("top --format csv", profile);

	assert_contains(run.out, "\n18446744073709551615,");
	assert_contains(run.out, ",'-[A b:],");
	assert_contains(run.out, ",\"'=cmd|\"\"x\"\",y\",");
	assert_contains(run.out, ",e\\x1b[2J\\xff\\xc2\\x9b,");
	run = run_on_text("top --format json", profile);
	assert_contains(run.out, "\"self\":18446744073709551615,");
	assert_contains(run.out, "\"name\":\"e\\u001B[2J\\\\xff\\u009b\"");
	assert_contains(run_on_text("top", profile).out, "e\\x1b[2J\\xff\\xc2\\x9b");
}

static void a_mistake_is_one_line_and_status_2(void **state)
{
	const char *const cases[][2] = {
		{ "top", "usage: pgoview top PROFILE" },
		{ "top no-such-file", "no-such-file: No such file" },
		{ "top Makefile.am", "Makefile.am: " },
		{ "diff " COUNTERS, "usage: pgoview diff BASE NEW" },
		{ "diff - -", "only one profile" },
		{ "--frob " COUNTERS, "unknown option --frob" },
		{ COUNTERS " --limit", "--limit needs a value" },
		{ COUNTERS " -n -3", "not '-3'" },
		{ COUNTERS " -n 2x", "not '2x'" },
		{ COUNTERS " --format xml", "text|csv|json" },
		{ COUNTERS " --sort colour", "no column 'colour'; the columns are self, share," },
		{ COUNTERS " --data heap", "holds no heap data" },
		{ COUNTERS " --fail-under 50", "needs two profiles" },
		{ "top --check " COUNTERS, "--check does not apply to top" },
		{ "tpo " COUNTERS, "no such command or file; did you mean 'pgoview top'?" },
		{ "report " COUNTERS, "did you mean 'pgoview top'?" },
		{ "show main examples/sheet.prof", "usage: pgoview show [BASE] PROFILE FUNCTION" },
		{ "frobnicate", "'pgoview help' lists the commands" },
		{ "help expotr", "no such command; did you mean 'pgoview export'?" },
		{ "top --fliter=x " COUNTERS, "unknown option --fliter; did you mean --filter?" },
		{ "top --col 1 " COUNTERS,
		  "is ambiguous; it could be --cold-density or --cold-lifetime" },
		{ "top -binary x " COUNTERS, "did you mean --binary, with two dashes?" },
		{ "merge --spares " COUNTERS, "did you mean --sparse?" },
		{ "show examples/sheet.prof", "usage: pgoview show" },
		{ "show examples/sheet.prof mian", "did you mean main?" },
		{ "show examples/sheet.prof Sheet::val", "did you mean sheet::Sheet::value?" },
		{ "show examples/sheet.prof zebra", "no function is named zebra; 'pgoview top" },
		{ "top --metric count --data counts " COUNTERS, "only to --data heap" },
		{ "export " COUNTERS, "needs --to" },
		{ "top -o /dev/full " COUNTERS, "No space left" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct run run = run_pgoview(cases[i][0]);

		assert_contains(run.err, cases[i][1]);
		assert_ptr_equal(strchr(run.err, '\n'), run.err + strlen(run.err) - 1);
		assert_string_equal(run.out, "");
		assert_int_equal(run.status, 2);
	}
}

/* The headers are those that release 1.0 prints. */
static void new_csv_columns_come_after_the_released_ones(void **state)
{
	static const char *const cases[][2] = {
		{ "show tests/fixtures/compare/targets-base.proftext s1 --format csv",
		  "section,key,value,hash,counter,count,hot,entry,site,share,dominant,name,guid,"
		  "display," },
		{ "info tests/check/cases/ten-samples.prof --format csv",
		  "section,key,value,cutoff,min_count,counts,counts_share," },
		{ "info tests/check/cases/wild-counter.proftext --format csv",
		  "section,key,value,warning,message,cutoff,min_count,counts,counts_share," },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_memory_equal(run_pgoview(cases[i][0]).out, cases[i][1], strlen(cases[i][1]));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(top_has_the_promised_keys),
		cmocka_unit_test(info_has_llvms_summary),
		cmocka_unit_test(no_pattern_changes_what_info_says),
		cmocka_unit_test(info_and_top_agree_about_samples),
		cmocka_unit_test(light_rows_are_classed_as_cold),
		cmocka_unit_test(a_filter_leaves_the_shares_alone),
		cmocka_unit_test(any_key_sorts_and_what_is_unknown_comes_last),
		cmocka_unit_test(names_stay_text_in_every_format),
		cmocka_unit_test(a_mistake_is_one_line_and_status_2),
		cmocka_unit_test(new_csv_columns_come_after_the_released_ones),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
