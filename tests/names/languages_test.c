/* The names, scopes and verdicts of MSVC, Rust, Objective-C, Swift and D, and the user's demangler.
 * The expected names are those of llvm-undname, c++filt and Swift's documented forms, shortened. */
#include "tests/support/screen.h"

#include "src/names/external/demangler.h"
#include "src/names/pattern.h"

#define HASH "17h0123456789abcdefE"
#define SWIFT "tests/fixtures/names/swift.prof"

struct one_name {
	struct names names;
	struct catalog *catalog;
	struct job job;
};

static void open_name(struct one_name *one, struct text name)
{
	*one = (struct one_name){ 0 };
	names_append(&one->names, name, &one->job);
	one->catalog = catalog_new(&one->names, &one->job);
	require(job_ok(&one->job));
}

static void close_name(struct one_name *one)
{
	catalog_free(one->catalog);
	names_free(&one->names);
}

/* The scopes are listed from the outermost, with a bar after each. */
static void check_name(const char *raw, const char *answer, const char *shown,
		       const char *scope_list)
{
	struct one_name one;
	struct scopes scopes;
	struct buffer list = { 0 };

	open_name(&one, text_of(raw));
	require(!answer || catalog_set_answer(one.catalog, 0, text_of(answer)));
	assert_text_equal(catalog_display(one.catalog, 0, NAME_SHORT), shown ? shown : raw);
	catalog_scopes(one.catalog, 0, &scopes);
	for (size_t i = 0; i < scopes.depth; i++)
		buffer_printf(&list, "%.*s|", (int)scopes.ends[i], scopes.path.at);
	assert_text_equal(buffer_text(&list), scope_list);
	buffer_free(&list);
	close_name(&one);
}

static void msvc_names_have_scopes(void **state)
{
	check_name("a.cpp;?f@Box@geo@@QEAAXXZ.llvm.1", NULL, "geo::Box::f", "geo|geo::Box|");
	check_name("??1?$Box@H@geo@@QEAA@XZ.cold", NULL, "geo::Box::~Box.cold", "geo|geo::Box|");
	check_name("?f@geo@1@YAXXZ", NULL, "geo::geo::f", "geo|geo::geo|");
	check_name("??R<lambda_1>@?0??main@@9@QEBA?A?<auto>@@XZ", NULL,
		   "main::<lambda_1>::operator()", "main|main::<lambda_1>|");
	check_name("??BA@@QEBAP6AHPEAH0@ZXZ", NULL, "A::operator int (__cdecl *)(int *, int *)",
		   "A|");
	check_name("??BA@@QEAAPEBQEBDXZ", NULL, "A::operator char const *const *", "A|");
	check_name("??BA@@QEAAAEAY113HXZ", NULL, "A::operator int (&)[2][4]", "A|");
	check_name("??BA@@QEAAPEQB@@HXZ", NULL, "A::operator int B::*", "A|");
	check_name("??BA@@QEAAP80@EBAXXZXZ", NULL, "A::operator void (__cdecl A::*)(void) const",
		   "A|");
	check_name("??BA@@QEAA?AVs@std@@XZ", NULL, "A::operator class std::s", "A|");
	check_name("??R<lambda_1>@?0???BA@@QEAAHXZ@QEBAHXZ", NULL,
		   "A::operator int::<lambda_1>::operator()",
		   "A|A::operator int|A::operator int::<lambda_1>|");
	check_name("??__Ex@a@@YAXXZ", NULL, "`dynamic initializer for 'a::x''", "");
	check_name("?fin$0@0@f@a@@", NULL, "a::f::fin$0", "a|a::f|");
	check_name("?catch$2@?0?main@4HA", NULL, "main::catch$2", "main|");
	check_name("??@0123456789abcdef0123456789abcdef@", NULL, NULL, "");
}

static void rust_code_belongs_to_the_crate_that_wrote_it(void **state)
{
	static const char *const cases[][2] = {
		/* The path of the impl decides, even against the type and the trait. */
		{ "_RNvXC3ownNtC5other3KeyNtB2_3Sum3sum", "own::<Key as Sum>::sum" },
		{ "_RNvXNtC4core3fmtRNtC3own3KeyNtB2_5Debug3fmt",
		  "core::fmt::<&Key as Debug>::fmt" },
		{ "_RNvMNtC4core5sliceSh3len", "core::slice::[u8]::len" },
		{ "_RNvXNvC3own1__Ahj10_NtC5serde3Ser3ser", "own::<[u8; 16] as Ser>::ser" },
		{ "_ZN3own41_$LT$impl$u20$b..Sum$u20$for$u20$c..K$GT$3sum" HASH,
		  "own::<K as Sum>::sum" },
		/* Without one, the standard library gives way, and a default method is its trait's.
		 */
		{ "_RNvYNtC5alloc3VecNtC3own3Sum3sum", "own::<Vec as Sum>::sum" },
		{ "_RNvYQNtC3own3KeyNtC4core5Write3fmt", "own::<&mut Key as Write>::fmt" },
		{ "_RNvYNtC3own3KeyNtC5serde3Ser3ser", "serde::<Key as Ser>::ser" },
		{ "_ZN39_$LT$own..Key$u20$as$u20$serde..Ser$GT$3ser" HASH,
		  "own::<Key as Ser>::ser" },
		{ "_RNvYNtC5alloc3VecNtC4core5Clone4from", "alloc::<Vec as Clone>::from" },
		{ "_RNvYsNtC4core3Ord3max", "core::<i16 as Ord>::max" },
		{ "_RNSNvYNCNvC3own1f0NtC4core6FnOnce4call6vtable",
		  "own::f::<{closure#0} as FnOnce>::call::{shim:vtable#0}" },
		{ "_ZN42_$LT$alloc..Vec$u20$as$u20$own..m..Sum$GT$3sum" HASH,
		  "own::m::<Vec as Sum>::sum" },
		{ "_ZN32_$LT$Q$u20$as$u20$hash..Same$GT$4same" HASH, "hash::<Q as Same>::same" },
		{ "_ZN26_$LT$dyn$u20$core..Any$GT$2is" HASH, "core::dyn Any::is" },
		{ "_RNvNtC3ownu8gdel_5qa1f", "own::gödel::f" },
		/* The second identifier is sample (B) of RFC 3492. */
		{ "_RNvXNtC3ownu9gre_6ka8iNtC5alloc6StringNtC4core4Fromu24ihqwcrb4cv8a8dqg056pqjye",
		  "own::größe::<String as From>::他们为什么不说中文" },
		{ "_RNvC3ownu12_999999999999", "own::999999999999" },
		{ "_ZN44_$LT$$RF$own..$uc9$$u20$as$u20$core..Sum$GT$3sum" HASH,
		  "own::<&É as Sum>::sum" },
		{ "_ZN3own16_$u4e2d$$u20000$1f" HASH, "own::中𠀀::f" },
		/* What is no escape stays as it is. */
		{ "_ZN3own18a$XY$$u1b$$u110000" HASH, "own::a$XY$$u1b$$u110000" },
	};
	struct buffer scratch = { 0 };

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_text_equal(name_in_form(text_of(cases[i][0]), NAME_SHORT, &scratch),
				  cases[i][1]);
	buffer_free(&scratch);
}

static void objective_c_goes_by_class_and_category(void **state)
{
	check_name("+[Doc(Extras) a::]", NULL, NULL, "Doc|Doc(Extras)|");
	check_name("-[Doc .cxx_destruct]", NULL, NULL, "Doc|");
	check_name("o.m:__9-[Doc(X) a]_block_invoke_2", NULL, "__9-[Doc(X) a]_block_invoke_2",
		   "Doc|Doc(X)|");
	check_name("_i_Doc__add_to_", NULL, NULL, "Doc|");
	check_name("__19_c_Doc_Extras_share_block_invoke", NULL, NULL, "Doc|Doc_Extras|");
	check_name("_c_locale_init_once", NULL, NULL, "");
	check_name("-[Doc", NULL, NULL, "");

	const char *csv = run_pgoview("tree --format csv tests/fixtures/names/objc.proftext").out;

	assert_contains(csv, "\n0,");
	assert_lacks(strstr(csv, "\n0,") + 1, "\n0,");
	assert_contains(strstr(csv, "\n2,"), "-[Doc(Extras) saveTo:]");
}

static void swift_goes_by_module_and_d_is_demangled(void **state)
{
	check_name("_TFe4ShopRxs8HashablerS0_3maxfT_x", NULL, NULL, "Shop|");
	check_name("$s4Shop4CartV3runyyF", NULL, NULL, "Shop|");
	check_name("_$s10Foundation4DateV4ShopE3dueSbyF", NULL, NULL, "Shop|");
	check_name("$sSS4ShopE4trimSSyF", NULL, NULL, "Shop|");
	check_name("$sSa6appendyyxnF", NULL, NULL, "Swift|");
	check_name("_TFV4Shop4Cart3runfT_T_", NULL, NULL, "Shop|");
	check_name("$s9Sho", NULL, NULL, "");
	check_name("_TIFFmalloc", NULL, NULL, "");
	check_name("_D3std6int1286Int1286toHashMxFNaNbNiNfZm.cold", NULL,
		   "std.int128.Int128.toHash.cold", "std|std.int128|std.int128.Int128|");
	check_name("__D3app__T3maxTiZ3maxFiiZi", NULL, "app.max.max", "app|app.max|");
	check_name("_D3std6int1", NULL, NULL, "");
}

static void an_answer_gives_a_short_name_and_scopes(void **state)
{
	const char *run = "$s4Shop4CartV3runyyF", *cart = "Shop|Shop.Cart|";

	check_name(run, "Cart.add(item:)", "Cart.add(item:)", cart);
	check_name(run, "Shop.Cart.run(Swift.Int) throws -> Swift.Int",
		   "Shop.Cart.run(Swift.Int) throws", cart);
	check_name(run, "static Cart.make()", "static Cart.make()", cart);
	check_name(run, "closure #1 in Cart.run()", "closure #1 in Cart.run()", cart);
	check_name(run, "protocol witness for P.f() in conformance Cart",
		   "protocol witness for P.f() in conformance Cart", cart);
	check_name(run, "Shop.Cart.size.getter : Swift.Int", "Shop.Cart.size.getter",
		   "Shop|Shop.Cart|Shop.Cart.size|");
	check_name("newlang_1.cold", "std::list<int> a::B<c::D>::f(int) const", "a::B::f.cold",
		   "a|a::B|");
	check_name("newlang_2", "two words", "two words", "");
	check_name("_ZN1a2ntITnDaLin3EEEiv", "int a::nt<-3>()", "a::nt", "a|");
}

static void what_is_not_checked_is_not_called_ok(void **state)
{
	static const char *const names[] = { "$s4main3runyyF", "$s4main3r", "_D3std5stdio5writeFZv",
					     "_D3std5st", "15822663052811949562" };

	for (size_t i = 0; i < COUNT_OF(names); i++)
		assert_int_equal(name_judge(text_of(names[i])).verdict, VERDICT_UNCHECKED);
	assert_int_equal(name_judge((struct text){ 0 }).verdict, VERDICT_UNCHECKED);
	assert_int_equal(name_judge(TEXT("$s4main\33")).verdict, VERDICT_BROKEN);

	struct run run = run_pgoview("names --check " SWIFT);

	assert_int_equal(run.status, 0);
	assert_contains(run.out, "no bad mangling in 1 checked name");
	assert_contains(run.out, "3 names are not checked");
	assert_contains(run.out, "3 Swift (unchecked), 1 plain");
	assert_contains(run.err, "--demangler 'swift demangle --simplified'");
	assert_contains(run_pgoview("names --all --format csv " SWIFT).out,
			",unchecked,,,,$s4Shop4CartV3r,");
	assert_lacks(run_pgoview("top examples/sheet.prof").err, "Swift");
}

static void the_browser_suggests_a_demangler_and_reports_its_failure(void **state)
{
	screen_start(SWIFT);
	assert_screen_has("try --demangler");
	screen_start("--demangler false " SWIFT);
	assert_screen_has("'false' exited with status 1");
	assert_screen_has("$s4Shop4CartV3runyyF");
	screen_keys("6");
	assert_screen_has("'false' exited with status 1");
}

/* The input is far larger than a pipe holds, so reading and writing must take turns. */
static void check_filter(const char *command, int patience_ms, const char *problem)
{
	struct buffer input = { 0 };
	struct job job = { 0 };
	struct filter filter = { command, patience_ms, .lines = 50000 };

	for (size_t i = 0; i < filter.lines; i++)
		buffer_printf(&input, "symbol_%zu\n", i);
	filter.input = buffer_text(&input);
	assert_true(filter_run(&filter, "", &job));
	assert_string_equal(filter.problem, problem);
	assert_int_equal(text_equal(buffer_text(&filter.output), filter.input) && !*filter.problem,
			 !*problem);
	buffer_free(&filter.output);
	buffer_free(&input);
}

static void a_program_that_misbehaves_is_ended_and_described(void **state)
{
	const int long_ms = 100000;

	check_filter("cat", long_ms, "");
	check_filter(" sed  -e 's/no such/thing/' ", long_ms, "");
	check_filter("head -n 2", long_ms, "returned 2 of 50000 lines");
	check_filter("sed p", long_ms, "returned more lines than the 50000 that it was given");
	check_filter("cat /dev/zero", long_ms, "returned a line of over 1 MiB");
	check_filter("sh -c \"cat; exit 3\"", long_ms, "exited with status 3");
	check_filter("sh -c 'seq 100000 >&2; cat'", long_ms, "");
	check_filter("sh -c 'echo no such tool >&2; echo usage >&2; exit 1'", long_ms,
		     "exited with status 1 and said \"no such tool\"");
	check_filter("sh -c 'kill -9 $$'", long_ms, "was ended by signal 9");
	check_filter("sleep 600", 100, "hung for 0.1 seconds");
	check_filter("sh -c 'exec >&-; sleep 600'", 100, "hung for 0.1 seconds");
	check_filter("", long_ms, "could not be started: No such file or directory");
}

/* POSIX lets a program that is missing be reported in either of these ways. */
static void a_command_is_not_given_to_a_shell(void **state)
{
	struct filter filter = { "cat|cat", 100000, TEXT("f\n"), 1 };

	assert_true(filter_run(&filter, "", &(struct job){ 0 }));
	if (strcmp(filter.problem, "exited with status 127") != 0)
		assert_string_equal(filter.problem,
				    "could not be started: No such file or directory");
	buffer_free(&filter.output);
}

static bool cancel(void *watcher, const char *activity, uint64_t done, uint64_t total)
{
	return false;
}

static void waiting_for_a_program_can_be_cancelled(void **state)
{
	struct job job = { .watch = cancel };
	struct filter filter = { "sleep 600", 600000, TEXT("f\n"), 1 };

	assert_false(filter_run(&filter, "", &job));
	assert_int_equal(job.error.code, PGO_ERR_CANCELLED);
	buffer_free(&filter.output);
}

static void repeat(struct buffer *name, const char *part, size_t count)
{
	while (count--)
		buffer_add(name, text_of(part));
}

static void check_tame(struct buffer *name, enum name_verdict verdict)
{
	struct buffer scratch = { 0 };

	assert_int_equal(name_judge(buffer_text(name)).verdict, verdict);
	for (enum name_form form = 0; form < NAME_FORMS; form++)
		assert_true(name_in_form(buffer_text(name), form, &scratch).len <
			    name->len + (1 << 20));
	buffer_free(&scratch);
	buffer_free(name);
}

/* Without the guards, each of these would run for years, fill the memory or overflow the stack. */
static void explosive_msvc_and_d_names_cost_little(void **state)
{
	struct buffer name = { 0 };

	repeat(&name, "?f@@YAX", 1);
	repeat(&name, "V?$a@", 100000);
	check_tame(&name, VERDICT_UNRECOGNISED);

	repeat(&name, "?a@?0?", 100000);
	check_tame(&name, VERDICT_UNRECOGNISED);

	repeat(&name, "?", 1);
	repeat(&name, "a", 300000);
	repeat(&name, "@", 1);
	repeat(&name, "0", 300000);
	repeat(&name, "@YAXXZ", 1);
	check_tame(&name, VERDICT_OK);

	repeat(&name, "??BA@@QEBAP6AXPEAH", 1);
	for (int level = 0; level < 9; level++) {
		repeat(&name, "P6AX", 1);
		buffer_repeat(&name, '0' + level, 100);
		repeat(&name, "@Z", 1);
	}
	repeat(&name, "@ZXZ", 1);
	check_tame(&name, VERDICT_OK);

	repeat(&name, "_D1aF", 1);
	repeat(&name, "S1aF", 100);
	check_tame(&name, VERDICT_UNCHECKED);

	/* Each associative array refers twice to the one before it. */
	repeat(&name, "_D1aFHiiHQeQg", 1);
	repeat(&name, "HQgQi", 100);
	repeat(&name, "Zv", 1);
	check_tame(&name, VERDICT_UNCHECKED);
}

static void patterns_read_names_as_utf8(void **state)
{
	static const char *const cases[][2] = {
		{ "^caf.$", "café" },   { "caf\\x{e9}", "café" }, { "^\\p{Greek}", "αβ" },
		{ "^\\w{2}$", "αβ" },   { "^\\x{3B1}", "αβ" },    { "^état", "État" },
		{ "^\\p{Lu}", "État" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct buffer command = { 0 };

		buffer_printf(&command,
			      "top --format json --filter %s tests/fixtures/names/accents.prof",
			      cases[i][0]);

		const char *json = run_pgoview(buffer_string(&command)).out;

		assert_contains(json, cases[i][1]);
		assert_lacks(strstr(json, "\"display\"") + 1, "\"display\"");
		buffer_free(&command);
	}
}

static void invalid_bytes_do_not_stop_a_match(void **state)
{
	static const char *const sources[] = { "^caf.+β$", "^caf.x", "β$", "\\p{Greek}|x", "\351" };
	struct job job = { 0 };

	for (size_t i = 0; i < COUNT_OF(sources); i++) {
		struct pattern *pattern = pattern_new(sources[i], &job);
		size_t from, to;

		require(pattern);
		/* A pattern outside ASCII sees characters, and an invalid byte is not one. */
		assert_int_equal(pattern_find(pattern, TEXT("caf\351xβ"), &from, &to), i > 0);
		pattern_free(pattern);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(msvc_names_have_scopes),
		cmocka_unit_test(rust_code_belongs_to_the_crate_that_wrote_it),
		cmocka_unit_test(objective_c_goes_by_class_and_category),
		cmocka_unit_test(swift_goes_by_module_and_d_is_demangled),
		cmocka_unit_test(an_answer_gives_a_short_name_and_scopes),
		cmocka_unit_test(what_is_not_checked_is_not_called_ok),
		cmocka_unit_test(a_program_that_misbehaves_is_ended_and_described),
		cmocka_unit_test(a_command_is_not_given_to_a_shell),
		cmocka_unit_test(waiting_for_a_program_can_be_cancelled),
		cmocka_unit_test(explosive_msvc_and_d_names_cost_little),
		cmocka_unit_test(patterns_read_names_as_utf8),
		cmocka_unit_test(invalid_bytes_do_not_stop_a_match),
		cmocka_unit_test_teardown(the_browser_suggests_a_demangler_and_reports_its_failure,
					  screen_stop),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
