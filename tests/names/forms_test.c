/* Splitting, short and full names, keys, labels, patterns and looking a name up.
 * The demangled names are what llvm-cxxfilt and c++filt print, shortened by hand. */
#include "tests/support/test.h"

#include "src/base/bitset.h"
#include "src/names/labels.h"
#include "src/names/lookup.h"
#include "src/names/parts.h"
#include "src/names/pattern.h"

#define LEGACY_HASH "17h0123456789abcdefE"

struct table_of_names {
	struct names names;
	struct catalog *catalog;
	struct job job;
};

/* The list ends with NULL; "#f" is the bare GUID of f. */
static void open_names(struct table_of_names *table, const char *const *texts)
{
	*table = (struct table_of_names){ 0 };
	for (; *texts; texts++)
		if (**texts == '#')
			names_append_hashed(&table->names, (struct text){ 0 },
					    guid_of(text_of(*texts + 1)), &table->job);
		else
			names_append(&table->names, text_of(*texts), &table->job);
	table->catalog = catalog_new(&table->names, &table->job);
	require(job_ok(&table->job));
}

static void close_names(struct table_of_names *table)
{
	catalog_free(table->catalog);
	names_free(&table->names);
}

static void a_name_splits_into_file_symbol_and_suffixes(void **state)
{
	static const char *const cases[][4] = {
		{ "dir/a.c;f", "dir/a.c", "f", "" },
		{ "C:\\src\\a.c:f.part.0", "C:\\src\\a.c", "f", ".part.0" },
		{ "a:b.c;f", "a:b.c", "f", "" },
		{ "a.m:-[C(Cat) a:b:].cold", "a.m", "-[C(Cat) a:b:]", ".cold" },
		{ "-[C a:]", NULL, "-[C a:]", "" },
		{ "a::b(int)", NULL, "a::b(int)", "" },
		{ "\1__Z1fv.llvm.12", NULL, "_Z1fv", ".llvm.12" },
		{ "___Z1fv_block_invoke_2", NULL, "_Z1fv", "_block_invoke_2" },
		{ "_ZN8._anon_01fEv.cold", NULL, "_ZN8._anon_01fEv", ".cold" },
		{ "_ZN4a..b" LEGACY_HASH ".llvm.1", NULL, "_ZN4a..b" LEGACY_HASH, ".llvm.1" },
		{ "_GLOBAL__sub_I_a.cpp.cold", NULL, "_GLOBAL__sub_I_a.cpp", ".cold" },
		{ ".omp_outlined.", NULL, ".omp_outlined", "." },
		{ "a.c;", "a.c", "", "" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct name_parts parts = name_split(text_of(cases[i][0]));

		if (cases[i][1])
			assert_text_equal(parts.file, cases[i][1]);
		else
			assert_null(parts.file.at);
		assert_text_equal(parts.symbol, cases[i][2]);
		assert_text_equal(parts.suffixes, cases[i][3]);
	}
}

static void check_forms(const char *const cases[][2], size_t count, enum name_form form)
{
	struct buffer scratch = { 0 };

	for (size_t i = 0; i < count; i++)
		assert_text_equal(name_in_form(text_of(cases[i][0]), form, &scratch), cases[i][1]);
	buffer_free(&scratch);
}

static void short_cxx_names_keep_only_the_scopes(void **state)
{
	static const char *const cases[][2] = {
		{ "_ZNSt3__16vectorIiNS_9allocatorIiEEE9push_backB8ne180000ERKi",
		  "std::vector::push_back" },
		{ "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEED2Ev",
		  "std::basic_string::~basic_string" },
		{ "_ZNSsC1Ev", "std::basic_string::basic_string" },
		{ "_ZNKSs4sizeEv", "std::string::size" },
		{ "_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc", "std::operator<<" },
		{ "_Znwm", "operator new" },
		{ "_ZNK1aIiEcvbEv", "a::operator bool" },
		{ "_ZNK1aIiEcvPKNSt3__16vectorIiEEEv", "a::operator std::vector const*" },
		{ "_ZZN1a1fEiENKUliE0_clEi", "a::f::{lambda#2}::operator()" },
		{ "_ZN12_GLOBAL__N_11fEv", "(anonymous namespace)::f" },
		{ "_ZThn8_N1a1fEv", "non-virtual thunk to a::f" },
		{ "_ZTVN1a1bIiEE", "vtable for a::b" },
		{ "_ZTIPKc", "typeinfo for char const*" },
		{ "dir/a.cc;_ZL1fv.__uniq.12.llvm.34.cold", "f.cold" },
		{ "a.c:f.isra.0", "f" },
		{ "_ZN1a1f", "_ZN1a1f" },
		/* libiberty refuses these. */
		{ "_ZNKSt6ranges8subrangeIPcS1_LNS_13subrange_kindE1EE5beginEvQ8copyableIT_E",
		  "std::ranges::subrange::begin" },
		{ "_ZNH1BIiE4selfIRS0_EEiOT_", "B::self" },
		{ "_Z2ntITnDaLin3EEiv", "nt" },
	};

	check_forms(cases, COUNT_OF(cases), NAME_SHORT);
}

static void short_rust_names_keep_the_module_type_and_trait(void **state)
{
	static const char *const cases[][2] = {
		{ "_RINvXC1aNtC1a3KeyNtC5serde9Serialize9serializeNtC1a1WE",
		  "a::<Key as Serialize>::serialize" },
		{ "_RNvMC1aNtB2_3Key3new", "a::Key::new" },
		{ "_RINvNtC4core3ptr13drop_in_placeNtC1a3KeyE",
		  "core::ptr::drop_in_place<a::Key>" },
		{ "_RNCNvCs12_1a1f0", "a::f::{closure#0}" },
		{ "_RNvMC1aINtB2_3VecFEuE3len", "a::Vec::len" },
		{ "_ZN4core3ptr27drop_in_place$LT$a..Key$GT$" LEGACY_HASH,
		  "core::ptr::drop_in_place<a::Key>" },
		{ "_ZN36_$LT$a..V$LT$T$GT$$u20$as$u20$Eq$GT$2eq" LEGACY_HASH, "a::<V as Eq>::eq" },
		{ "_ZN4core3num20_$LT$impl$u20$u8$GT$3pow" LEGACY_HASH, "core::num::u8::pow" },
		/* libiberty refuses a constant that is a structure. */
		{ "_RINvMC1aNtB3_3Key3getKVNtB3_1PTh1_EE", "a::Key::get" },
	};

	check_forms(cases, COUNT_OF(cases), NAME_SHORT);
}

static void full_names_lose_nothing_that_can_be_read(void **state)
{
	static const char *const cases[][2] = {
		{ "_Z1fIiEvT_", "void f<int>(int)" },
		{ "a.cc;_ZL1fv.cold", "a.cc;f() [clone .cold]" },
		{ "a.c;f.llvm.1", "a.c;f.llvm.1" },
		{ "_Z2ntITnDaLin3EEiv", "nt(...)" },
		{ "_RINvC1a1fhE", "a::f::<u8>" },
		{ "?f@a@@QEAAJH@Z", "a::f(...)" },
		{ "_D3app3maxFiiZi", "app.max(int, int)" },
	};

	check_forms(cases, COUNT_OF(cases), NAME_FULL);
}

static void scopes_end_outside_brackets(void **state)
{
	assert_int_equal(scope_end(TEXT("a<b::c>::d"), 0), 7);
	assert_int_equal(scope_end(TEXT("a::operator<::{lambda#1}"), 3), 12);
	assert_int_equal(scope_end(TEXT("f<fn() -> a::b>::g"), 0), 15);
	assert_int_equal(scope_end(TEXT("a<(1>2), b::c>::d"), 0), 14);
	assert_int_equal(scope_end(TEXT("a<b::"), 0), 5);
}

static void names_match_from_their_step_on(void **state)
{
	static const struct {
		const char *a, *b;
		enum loosening step;
	} cases[] = {
		{ "a.c;f", "a.c:f", LOOSEN_SEPARATOR },
		{ "\1__Z1fv", "_Z1fv", LOOSEN_SEPARATOR },
		{ "x/a.c;f", "y\\a.c;f", LOOSEN_DIRECTORY },
		{ "a.1-cgu.0;_RNvC1a1f", "a.2-cgu.3;_RNvC1a1f", LOOSEN_DIRECTORY },
		{ "f.llvm.1", "f.llvm.22", LOOSEN_CLONE },
		{ "a.c;f", "f.llvm.22", LOOSEN_FILE },
		{ "f.__uniq.1", "f.__uniq.2", LOOSEN_UNIQUE },
		{ "_RNvMCs1_1aNtB2_1K1f", "_RNvMCs234_1aNtB2_1K1f", LOOSEN_RUST_HASH },
		{ "_ZN1f" LEGACY_HASH, "_ZN1f17hfedcba9876543210E", LOOSEN_RUST_HASH },
		{ "f.part.0", "f.cold", LOOSEN_PIECE },
		{ "_Z1fv", "_Z1fi", LOOSEN_SIGNATURE },
		{ "f.resume", "f.destroy", LOOSENINGS },
		{ "__cxx_global_var_init.1", "__cxx_global_var_init.2", LOOSENINGS },
	};
	struct buffer a = { 0 }, b = { 0 };

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		for (enum loosening step = 0; step < LOOSENINGS; step++)
			if (text_equal(name_key(text_of(cases[i].a), step, &a),
				       name_key(text_of(cases[i].b), step, &b)) !=
			    (step >= cases[i].step))
				fail_msg("%s at step %d", cases[i].a, (int)step);
	assert_null(name_key(TEXT("a.c;OUTLINED_FUNCTION_3"), LOOSEN_FILE, &a).at);
	buffer_free(&a);
	buffer_free(&b);
}

static void rows_that_read_alike_get_what_tells_them_apart(void **state)
{
	static const char *const cases[][4] = {
		{ "_ZN1vIN1a1xEE1fEv", "_ZN1vIN1a1yEE1fEv", "v::f <x>", "v::f <y>" },
		{ "_ZN1vIN1a1xEE1fEv", "_ZN1vIN1b1xEE1fEv", "v::f <a::x>", "v::f <b::x>" },
		{ "_Z1fIiLb0EEvv", "_Z1fIiLb1EEvv", "f <false>", "f <true>" },
		{ "_Z1fv", "_Z1fi", "f()", "f(int)" },
		{ "_Z1fic", "_Z1fil", "f(..char)", "f(..long)" },
		{ "_ZN1a1fEv", "_ZNK1a1fEv", "a::f", "a::f const" },
		{ "_ZN1aD1Ev", "_ZN1aD2Ev", "a::~a [D1]", "a::~a [D2]" },
		{ "x/a.c;f", "x/b.c;f", "f [a.c]", "f [b.c]" },
		{ "s/x/a.c;f", "s/y/a.c;f", "f [x/a.c]", "f [y/a.c]" },
		{ "f", "f.llvm.1234567890123", "f", "f [.llvm.123456]" },
		{ "_RINvC1a1fhE", "_RINvC1a1ftE", "a::f <u8>", "a::f <u16>" },
		{ "f", "g", "f", "g" },
		{ "f", "f", "f", "f" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct table_of_names table;
		struct arena arena = { 0 };

		open_names(&table, (const char *[]){ cases[i][0], cases[i][1], NULL });

		struct label labels[] = { { { table.catalog, 0 } },
					  { { table.catalog, 1 } },
					  { { table.catalog, 0 } },
					  { .text = TEXT("f") } };

		require(labels_tell_apart(labels, COUNT_OF(labels), NAME_SHORT, &arena,
					  &table.job));
		assert_text_equal(labels[0].text, cases[i][2]);
		assert_text_equal(labels[1].text, cases[i][3]);
		assert_text_equal(labels[2].text, cases[i][2]);
		assert_text_equal(labels[3].text, "f");
		arena_free(&arena);
		close_names(&table);
	}
}

static void no_two_functions_keep_one_label(void **state)
{
	enum {
		COUNT = 300
	};
	static const char *const types[] = { "i", "c", "N1a1xE", "N1b1xE", "1vIiE", "Lb1E" };
	struct table_of_names table = { 0 };
	struct label labels[COUNT];
	struct arena arena = { 0 };
	uint64_t seed = 7;

	for (size_t i = 0; i < COUNT; i++) {
		struct buffer name = { 0 };

		buffer_printf(&name, "%s_Z1fI", random_below(&seed, 4) ? "" : "a.c;");
		for (size_t count = 1 + random_below(&seed, 7); count--;)
			buffer_add(&name, text_of(types[random_below(&seed, COUNT_OF(types))]));
		buffer_printf(&name, "Ev%s", types[random_below(&seed, 3)]);
		labels[i] = (struct label){ .hash = i, .has_hash = true };
		labels[i].name.id = names_intern(
			&table.names, arena_copy(&arena, buffer_text(&name)), &table.job);
		buffer_free(&name);
	}
	table.catalog = catalog_new(&table.names, &table.job);
	for (size_t i = 0; i < COUNT; i++)
		labels[i].name.catalog = table.catalog;
	for (enum name_form form = 0; form < NAME_FORMS; form++) {
		require(labels_tell_apart(labels, COUNT, form, &arena, &table.job));
		for (size_t i = 0; i < COUNT; i++)
			for (size_t j = 0; j < i; j++)
				if (text_equal(labels[i].text, labels[j].text))
					fail_msg("%.*s twice", TEXT_ARG(labels[i].text));
	}
	arena_free(&arena);
	close_names(&table);
}

static const char *const some_names[] = { "_ZN3geo4AreaEi", "_ZN3geo4areaEd",
					  "a.c;area",       "#_Z6hiddenv",
					  "_ZN3geoclEv",    "größe",
					  "_ZN3geo4areaEi", NULL };

static void a_pattern_matches_the_shown_form_or_a_whole_raw_name(void **state)
{
	static const struct {
		const char *source;
		enum name_form form;
		uint64_t matches;
	} cases[] = {
		{ "area", NAME_SHORT, 0x47 },        { "Area", NAME_SHORT, 0x01 },
		{ "^\\Sea", NAME_SHORT, 0 },         { "^GEO\\S", NAME_SHORT, 0 },
		{ "::\\Srea", NAME_SHORT, 0x43 },    { "::a\\Sea", NAME_SHORT, 0x43 },
		{ "double", NAME_SHORT, 0 },         { "double", NAME_FULL, 0x02 },
		{ "4area", NAME_RAW, 0x43 },         { "_ZN3geo4areaEd", NAME_SHORT, 0x02 },
		{ "_Z6hiddenv", NAME_SHORT, 0x08 },  { "^0x", NAME_RAW, 0x08 },
		{ "operator(", NAME_SHORT, 0x10 },   { "ö.e$", NAME_SHORT, 0x20 },
		{ "(*UTF)gr..e", NAME_SHORT, 0x20 },
	};
	struct table_of_names table;

	open_names(&table, some_names);
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct pattern *pattern = pattern_new(cases[i].source, &table.job);

		require(pattern);

		uint64_t *matches =
			pattern_match_names(pattern, table.catalog, cases[i].form, &table.job);

		require(matches);
		if (*matches != cases[i].matches)
			fail_msg("%s matches %#x", cases[i].source, (unsigned)*matches);
		assert_int_equal(pattern_problem(pattern) != NULL,
				 !strcmp(cases[i].source, "operator("));
		free(matches);
		pattern_free(pattern);
	}
	close_names(&table);
}

static void a_highlight_covers_whole_characters(void **state)
{
	struct job job = { 0 };
	struct pattern *pattern = pattern_new("r.", &job);
	size_t from, to;

	require(pattern && pattern_find(pattern, TEXT("größe"), &from, &to));
	assert_int_equal(from, 1);
	assert_int_equal(to, 4);
	assert_false(pattern_find(pattern, TEXT("sum"), &from, &to));
	pattern_free(pattern);
}

static void endless_backtracking_is_stopped(void **state)
{
	struct table_of_names table;

	open_names(&table,
		   (const char *[]){ "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!", NULL });

	struct pattern *pattern = pattern_new("^(a|aa)+$", &table.job);

	require(pattern);
	assert_null(pattern_match_names(pattern, table.catalog, NAME_RAW, &table.job));
	assert_int_equal(table.job.error.code, PGO_ERR_LIMIT);
	pattern_free(pattern);
	close_names(&table);
}

static void typed_names_are_found_by_the_closest_form(void **state)
{
	static const struct {
		const char *typed;
		uint64_t found;
	} cases[] = {
		{ "_ZN3geo4areaEd", 0x02 },
		{ "_Z6hiddenv", 0x08 },
		{ "geo::area", 0x42 },
		{ "area", 0x04 },
		{ "geo::area(double)", 0x02 },
		{ "Area", 0x01 },
		{ "rea", 0 },
		{ "", 0 },
		/* The GUID of main. */
		{ "0xdb956436e78dd5fa", 0x80 },
		{ "15822663052811949562", 0x80 },
	};
	const char *texts[COUNT_OF(some_names) + 1] = { 0 };
	struct table_of_names table;

	memcpy(texts, some_names, sizeof some_names);
	texts[COUNT_OF(some_names) - 1] = "main";
	open_names(&table, texts);
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		name_list list = { 0 };
		uint64_t found = 0;

		require(catalog_lookup(table.catalog, text_of(cases[i].typed), &list, &table.job));
		for (size_t at = 0; at < list.len; at++)
			bitset_add(&found, list.at[at]);
		if (found != cases[i].found)
			fail_msg("%s finds %#x", cases[i].typed, (unsigned)found);
		vec_free(&list);
	}
	close_names(&table);
}

static bool cancel(void *watcher, const char *activity, uint64_t done, uint64_t total)
{
	return false;
}

static void filling_goes_on_after_a_cancellation(void **state)
{
	enum {
		COUNT = 50000
	};
	struct table_of_names table = { 0 };
	struct job cancelled = { .watch = cancel };

	for (size_t i = 0; i < COUNT; i++)
		names_append(&table.names, i % 2 ? TEXT("_ZN1a1fEv") : TEXT("_ZN1a1gEv"),
			     &table.job);
	table.catalog = catalog_new(&table.names, &table.job);
	require(table.catalog);
	catalog_fill(table.catalog, NAME_SHORT, &cancelled);
	require(catalog_fill(table.catalog, NAME_SHORT, &table.job));
	for (name_id id = 0; id < COUNT; id++)
		require(text_equal(catalog_display(table.catalog, id, NAME_SHORT),
				   id % 2 ? TEXT("a::f") : TEXT("a::g")));
	close_names(&table);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_name_splits_into_file_symbol_and_suffixes),
		cmocka_unit_test(short_cxx_names_keep_only_the_scopes),
		cmocka_unit_test(short_rust_names_keep_the_module_type_and_trait),
		cmocka_unit_test(full_names_lose_nothing_that_can_be_read),
		cmocka_unit_test(scopes_end_outside_brackets),
		cmocka_unit_test(names_match_from_their_step_on),
		cmocka_unit_test(rows_that_read_alike_get_what_tells_them_apart),
		cmocka_unit_test(no_two_functions_keep_one_label),
		cmocka_unit_test(a_pattern_matches_the_shown_form_or_a_whole_raw_name),
		cmocka_unit_test(a_highlight_covers_whole_characters),
		cmocka_unit_test(endless_backtracking_is_stopped),
		cmocka_unit_test(typed_names_are_found_by_the_closest_form),
		cmocka_unit_test(filling_goes_on_after_a_cancellation),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
