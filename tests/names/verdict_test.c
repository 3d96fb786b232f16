/* Verdicts, explosive names, suggestions, and the Names tab. */
#include "tests/support/screen.h"

#include "src/analysis/names/suggest.h"
#include "src/names/symbols/demangle.h"

#define BAD_NAMES "tests/fixtures/samples/bad-names.txt"

static void for_each_valid_symbol(void (*check)(struct text symbol, uint64_t *seed))
{
	struct buffer file = read_file("tests/names/valid-symbols.txt");
	uint64_t seed = 1;
	size_t count = 0;

	for (struct text rest = buffer_text(&file); rest.len;) {
		struct text line = text_slice(rest, 0, text_find(rest, '\n'));

		rest = text_from(rest, line.len + 1);
		if (line.at[0] != '#') {
			check(line, &seed);
			count++;
		}
	}
	assert_true(count > 50);
	buffer_free(&file);
}

static void check_recognised(struct text symbol, uint64_t *seed)
{
	struct name_parts parts = name_split(symbol);
	struct buffer scratch = { 0 };

	if (!has_grammar(&parts) || recognise(&parts, NULL).flaw || name_judge(symbol).verdict ||
	    text_equal(name_in_form(symbol, NAME_SHORT, &scratch), symbol))
		fail_msg("%.*s", TEXT_ARG(symbol));
	buffer_free(&scratch);
}

static void what_compilers_write_is_recognised(void **state)
{
	for_each_valid_symbol(check_recognised);
}

/* In memory of its own size, so that a sanitizer sees a read past its end. */
static void check_damage(struct text symbol, uint64_t *seed)
{
	struct buffer scratch = { 0 };

	for (size_t len = 1; len <= symbol.len; len++) {
		char *copy = malloc(len);

		require(copy);
		memcpy(copy, symbol.at, len);
		if (len % 2)
			copy[random_below(seed, len)] = symbol.at[random_below(seed, symbol.len)];

		struct text name = { copy, len };
		struct judgement judgement = name_judge(name);

		assert_true(judgement.offset <= len);
		assert_int_equal(!verdict_is_bad(judgement.verdict), !judgement.reason);
		assert_true(name_in_form(name, NAME_SHORT, &scratch).len);
		assert_true(name_in_form(name, NAME_FULL, &scratch).len);
		name_salvage(name, &scratch);
		free(copy);
	}
	buffer_free(&scratch);
}

static void cut_and_changed_names_are_judged_and_shown(void **state)
{
	for_each_valid_symbol(check_damage);
}

static void other_languages_and_decorations_are_no_faults(void **state)
{
	static const char *const names[] = {
		"main",
		"a.c;f.llvm.12",
		"C:\\Program Files (x86)\\a.c:f",
		"\1_f",
		"a.c;\1_f",
		"_f@4",
		"@f@4",
		"café",
		"_RC4_set_key",
		"_RNG_init",
		"Z3_mk_or",
		"operator",
		"operator_table",
		"?f@a@@QEAAJH@Z",
		"?f@@YAXXZ.cold",
		"??@0123456789abcdef0123456789abcdef@",
		"$s4main3runyyF",
		"_D3std5stdio5writeFZv",
		"-[C(Cat) a:b:]",
		"__14-[C a:]_block_invoke",
		"___Z1fv_block_invoke_2",
		"_Z1fv.sse4.2.2",
		"_Z1fv.arch_x86-64-v3",
		"_ZGVdN8v_cosf",
		"** External Symbol **",
		"15822663052811949562",
		".omp_outlined.",
		"main.(*T).run",
		"_ZL6strlenPKcU17pass_object_size0",
		"_Z1fUa9enable_ifIXLb1EEEv",
	};

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (verdict_is_bad(name_judge(text_of(names[i])).verdict))
			fail_msg("%s", names[i]);
}

/* A bar marks the offset. */
static void each_fault_has_its_reason_and_place(void **state)
{
	static const char *const cases[][2] = {
		{ "_ZN4llvm6detail|9PassMod", "broken truncated" },
		{ "a.cc;_ZN1a1f|", "broken truncated" },
		{ "_ZN1a1fEP|.cold", "broken truncated" },
		{ "_Z1fIiEv|", "broken truncated" },
		{ "_Z|", "broken truncated" },
		{ "_Z|99999999999999999999999a", "broken truncated" },
		{ "_RNvC1a|", "broken truncated" },
		{ "?f@a@@QEAA|", "broken truncated" },
		{ "?f@@YAXH@|", "broken truncated" },
		{ "??$f@$0BA|", "broken truncated" },
		{ "??@0123|", "broken truncated" },
		{ "?f@|1@YAXXZ", "broken damaged" },
		{ "?f@@YAXH|0@Z", "broken damaged" },
		{ "?f|+@@YAXXZ", "broken damaged" },
		{ "?f@@YAX_|z@Z", "unrecognised damaged" },
		{ "?f@@YAXXZ|?g@@YAXXZ", "broken trailing-junk" },
		{ "-[C a:|", "broken truncated" },
		{ "_ZGVdN8v|", "broken truncated" },
		{ "_ZN1a1fE|S1_", "broken damaged" },
		{ "_RNvM|B9_h1f", "broken damaged" },
		{ "_RNv|B_1f", "broken damaged" },
		{ "_ZN1a|+1fEv", "broken damaged" },
		{ "_Z1fD|qv", "unrecognised damaged" },
		{ "_Z1f|T_", "unrecognised damaged" },
		{ "_ZN3geo2v22pjIJicEEEDT|EDpT_", "unrecognised damaged" },
		{ "|ZN1a1fEv", "unrecognised damaged" },
		{ "_Z3foov|+0x1c", "broken trailing-junk" },
		{ "_Z3foov|_Z3barv", "broken trailing-junk" },
		{ "_Z3fooi|E", "broken trailing-junk" },
		{ "_Z3foov|:12", "broken trailing-junk" },
		{ "_Z3foov.cold| ", "broken trailing-junk" },
		{ "_RNvC1a1f|()", "broken trailing-junk" },
		{ "?f@@YAXXZ|+0x1c", "broken trailing-junk" },
		{ "main|+0x1c", "broken trailing-junk" },
		{ "llvm|::Foo::bar(int)", "broken demangled" },
		{ "a.c:f|(int)", "broken demangled" },
		{ "operator|()", "broken unmangled" },
		{ "|~Foo", "broken unmangled" },
		{ "get|<std::pair<int, int> >", "broken unmangled" },
		{ "_Z3f|\33ov", "broken control-bytes" },
		{ "a_name_of_some_length|\177", "broken control-bytes" },
		{ "f|\302\233", "broken control-bytes" },
		{ "f|\1", "broken control-bytes" },
		{ "caf|\351", "broken invalid-utf8" },
		{ "a.c;|", "broken empty" },
		{ "|", "broken empty" },
		{ "7z.c;|4llvm3FooEv", "broken leading-digit" },
		{ "|0x7f15", "broken leading-digit" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const char *bar = strchr(cases[i][0], '|');
		int offset = (int)(bar - cases[i][0]);
		struct buffer name = { 0 }, words = { 0 };

		buffer_printf(&name, "%.*s%s", offset, cases[i][0], bar + 1);

		struct judgement judgement = name_judge(buffer_text(&name));

		buffer_printf(&words, "%s %s", verdict_word(judgement.verdict),
			      judgement.verdict ? reason_word(judgement.reason) : "");
		if (strcmp(buffer_string(&words), cases[i][1]) != 0 ||
		    judgement.offset != (size_t)offset)
			fail_msg("%s: %s at %zu", cases[i][0], buffer_string(&words),
				 judgement.offset);
		buffer_free(&name);
		buffer_free(&words);
	}
}

static void a_bad_name_is_demangled_as_far_as_it_goes(void **state)
{
	static const char *const cases[][2] = {
		{ "_ZN4llvm6detail9PassMod", "llvm::detail::PassMod..." },
		{ "_ZN1a1fEicRN1b", "a::f(int, char, ..." },
		{ "_ZN1a1fEi+0x1c", "a::f(int)" },
		{ "_ZN1a1f", "a::f..." },
		{ "_RNvNtC1a1b5ab", "a::b::ab..." },
		{ "?f@a@@QEAA", "a::f..." },
		{ "a::f(int)", "" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct buffer out = { 0 };

		name_salvage(text_of(cases[i][0]), &out);
		assert_text_equal(buffer_text(&out), cases[i][1]);
		buffer_free(&out);
	}
}

static void repeat(struct buffer *name, const char *part, size_t count)
{
	while (count--)
		buffer_add(name, text_of(part));
}

/* Takes the name. Without the guards, each of these would run for years or overflow the stack. */
static void check_tame(struct buffer *name, enum name_verdict verdict, const char *full)
{
	struct buffer scratch = { 0 };
	struct text text = text_of(buffer_string(name));

	assert_int_equal(name_judge(text).verdict, verdict);
	assert_text_equal(name_in_form(text, NAME_FULL, &scratch), full ? full : text.at);
	name_salvage(text, &scratch);
	assert_true(scratch.len < 100);
	buffer_free(&scratch);
	buffer_free(name);
}

/* P<T, T>, where T is P<T, T> again, 60 deep. */
static void add_doubling_type(struct buffer *name)
{
	static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

	repeat(name, "1PI", 1);
	repeat(name, "S_I", 60);
	repeat(name, "iiE", 1);
	for (size_t i = 0; i < 60; i++)
		buffer_printf(name, "S%s%c_E", i < 36 ? "" : "1", digits[i % 36]);
}

static void explosive_cxx_names_cost_little(void **state)
{
	struct buffer name = { 0 };

	repeat(&name, "_Z1f", 1);
	add_doubling_type(&name);
	check_tame(&name, VERDICT_OK, "f(...)");

	repeat(&name, "_Z1fDp", 1);
	add_doubling_type(&name);
	check_tame(&name, VERDICT_OK, "f(...)");

	repeat(&name, "_Z1fDp", 1);
	add_doubling_type(&name);
	repeat(&name, "+", 1);
	check_tame(&name, VERDICT_BROKEN, NULL);

	repeat(&name, "_ZN1acv", 1);
	repeat(&name, "T_I", 80);
	repeat(&name, "i", 1);
	repeat(&name, "E", 80);
	repeat(&name, "Ev", 1);
	check_tame(&name, VERDICT_OK, "a::operator (type)(...)");

	repeat(&name, "_Z1fIiEv", 1);
	repeat(&name, "1aIRT_E", 1300);
	check_tame(&name, VERDICT_OK, "f(...)");

	repeat(&name, "_Z1f", 1);
	repeat(&name, "1aI", 100000);
	repeat(&name, "i", 1);
	repeat(&name, "E", 100000);
	check_tame(&name, VERDICT_UNRECOGNISED, NULL);
}

static void explosive_rust_names_cost_little(void **state)
{
	static const char digits[] =
		"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
	enum {
		FIRST_TUPLE = sizeof "INvC1a1f" - 1,
		DEPTH = 50
	};
	struct buffer name = { 0 };

	repeat(&name, "_RINvC1a1f", 1);
	repeat(&name, "T", DEPTH);
	repeat(&name, "uuE", 1);
	for (size_t i = DEPTH - 1; i > 0; i--)
		buffer_printf(&name, "B%c_E", digits[FIRST_TUPLE + i - 1]);
	repeat(&name, "E", 1);
	check_tame(&name, VERDICT_OK, "a::f");

	/* A for<...> of billions of lifetimes, in a path that is not even printed. */
	repeat(&name, "_RNvMINvC1a1fFGzzzzzzzzz_EuENtC1a1K1g", 1);
	check_tame(&name, VERDICT_OK, "a::f::K::g");
}

static void the_one_name_that_fits_is_suggested(void **state)
{
	static const char *const valid[] = { "_ZN3geo4areaEi.llvm.1", "_ZN3geo4areaEi",
					     "_ZN3geo4areaEd",        "_ZN3geo9perimeterEv",
					     "_Z3getIiEvT_",          "_RNvMC1aNtB2_3Key3new" };
	static const char *const cases[][2] = {
		{ "_ZN3geo9peri", "_ZN3geo9perimeterEv" },
		{ "_ZN3geo4ar", NULL },
		{ "_ZN3geo9perimterEv", "_ZN3geo9perimeterEv" },
		{ "_ZN7geo9perimeterEv", "_ZN3geo9perimeterEv" },
		{ "_ZN3geo4areaEi+0x10", "_ZN3geo4areaEi" },
		{ "\33[1m_ZN3geo4areaEd\33[0m", "_ZN3geo4areaEd" },
		{ "_ZN3geo4ar\377aEd", "_ZN3geo4areaEd" },
		{ "geo::area(double)", "_ZN3geo4areaEd" },
		{ "geo::area(char)", NULL },
		{ "geo::area", NULL },
		{ "geo::perimeter", "_ZN3geo9perimeterEv" },
		{ "void get<int>(int)", "_Z3getIiEvT_" },
		{ "get<int>", "_Z3getIiEvT_" },
		{ "<a::Key>::new", "_RNvMC1aNtB2_3Key3new" },
		{ "9perimeterEv", "_ZN3geo9perimeterEv" },
		{ "_ZN3geo6vol", "_ZN3geo6volumeEv" }, /* from the binary */
	};
	struct names names = { 0 }, binary = { 0 };
	struct suspect suspects[COUNT_OF(cases)];
	struct job job = { 0 };

	for (size_t i = 0; i < COUNT_OF(valid); i++)
		names_append(&names, text_of(valid[i]), &job);
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		suspects[i] =
			(struct suspect){ names_append(&names, text_of(cases[i][0]), &job), NONE };
	names_append(&binary, TEXT("_ZN3geo6volumeEv"), &job);
	names_append(&binary, TEXT("_ZN3geo9perimeterEv"), &job);

	struct catalog *catalog = catalog_new(&names, &job);

	require(catalog && suggest_names(suspects, COUNT_OF(cases), catalog, &binary, &job));
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		if ((suspects[i].intended == NONE) != !cases[i][1])
			fail_msg("%s", cases[i][0]);
		if (cases[i][1])
			assert_text_equal(names_text(suspects[i].in_binary ? &binary : &names,
						     suspects[i].intended),
					  cases[i][1]);
		assert_int_equal(suspects[i].in_binary, i == COUNT_OF(cases) - 1);
	}
	catalog_free(catalog);
	names_free(&names);
	names_free(&binary);
}

static void check_fails_on_broken_names_only(void **state)
{
	assert_int_equal(run_pgoview("names --check " BAD_NAMES).status, 1);
	assert_int_equal(run_pgoview("names " BAD_NAMES).status, 0);
	assert_int_equal(run_pgoview("names --check examples/sheet.prof").status, 0);

	struct run run = run_pgoview("names --check --filter 4fold " BAD_NAMES);

	assert_int_equal(run.status, 0);
	assert_contains(run.out, "unrecognised");
}

static void the_report_has_a_row_for_each_bad_name(void **state)
{
	const char *csv = run_pgoview("names -n0 --format csv " BAD_NAMES).out;

	assert_contains(csv, ",2900,broken,truncated,21,,_ZN5sheet5Sheet5value,");
	assert_contains(csv, ",0,broken,truncated,16,,_ZN5sheet6Parser3su,"); /* a call target */
	assert_lacks(csv, ",ok,");
	assert_contains(run_pgoview("names -n0 --all --format csv " BAD_NAMES).out,
			",3400,ok,,,,sheet_checksum,");
}

static void the_tab_shows_where_a_name_goes_wrong(void **state)
{
	screen_start(BAD_NAMES);
	screen_keys("6jj");
	assert_screen_saved("names");
	screen_keys("a/load<Enter>");
	assert_selected("ok");
	screen_keys("<Enter>");
	assert_screen_saved("name-page");
}

static void a_name_leads_to_its_places(void **state)
{
	screen_start(BAD_NAMES);
	screen_keys("6/Parser3<Enter><Enter>G");
	assert_selected("called from");
	assert_selected("main");
	screen_keys("<Enter>");
	assert_screen_has("Self 5.6%");
	screen_keys("<Esc><Esc>");
	assert_selected("truncated");
}

static void a_caret_stands_under_its_byte_in_any_locale(void **state)
{
	screen_start_ascii(BAD_NAMES);
	screen_keys("6/5Sheet5valueEi.\\[<Enter>");
	assert_screen_has("\n\\x1b[31m_ZN5sheet5Sheet5valueEi\\x1b[0m\n^ broken: control-bytes\n");
	screen_start("tests/fixtures/names/long.prof");
	screen_keys("6");
	assert_screen_saved("names-long");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(what_compilers_write_is_recognised),
		cmocka_unit_test(cut_and_changed_names_are_judged_and_shown),
		cmocka_unit_test(other_languages_and_decorations_are_no_faults),
		cmocka_unit_test(each_fault_has_its_reason_and_place),
		cmocka_unit_test(a_bad_name_is_demangled_as_far_as_it_goes),
		cmocka_unit_test(explosive_cxx_names_cost_little),
		cmocka_unit_test(explosive_rust_names_cost_little),
		cmocka_unit_test(the_one_name_that_fits_is_suggested),
		cmocka_unit_test(check_fails_on_broken_names_only),
		cmocka_unit_test(the_report_has_a_row_for_each_bad_name),
		cmocka_unit_test_teardown(the_tab_shows_where_a_name_goes_wrong, screen_stop),
		cmocka_unit_test_teardown(a_name_leads_to_its_places, screen_stop),
		cmocka_unit_test_teardown(a_caret_stands_under_its_byte_in_any_locale, screen_stop),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
