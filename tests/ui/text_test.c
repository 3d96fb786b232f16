#include <locale.h>

#include "tests/support/test.h"
#include "ui/document/figures.h"
#include "ui/document/name_text.h"

static struct line line;

static int free_line(void **state)
{
	line_free(&line);
	return 0;
}

static const char *drawn(const char *locale, struct text text, int width)
{
	require(setlocale(LC_CTYPE, locale));
	line_reset(&line, width);
	line_add(&line, STYLE_PLAIN, text);
	return buffer_string(&line.bytes);
}

static const char *shortened(const char *name, int width)
{
	require(setlocale(LC_CTYPE, "C.UTF-8"));
	line_reset(&line, NO_LIMIT);
	line_name(&line, STYLE_PLAIN, text_of(name), width, NULL);
	return buffer_string(&line.bytes);
}

static void what_a_terminal_would_obey_is_escaped(void **state)
{
	assert_string_equal(drawn("C.UTF-8", TEXT("a\033[2J\0\n"), 80), "a\\x1b[2J\\x00\\x0a");
	assert_string_equal(drawn("C.UTF-8", TEXT("\xc2\x9b"), 80), "\\xc2\\x9b");
	assert_string_equal(drawn("C.UTF-8", TEXT("\xe2\x80\x8f"), 80), "\\xe2\\x80\\x8f");
	assert_string_equal(drawn("C.UTF-8", TEXT("\xc0\xaf\xed\xa0\x80\xe2\x82"), 80),
			    "\\xc0\\xaf\\xed\\xa0\\x80\\xe2\\x82");
	assert_string_equal(drawn("C.UTF-8", TEXT("größe"), 80), "größe");
	assert_string_equal(drawn("C", TEXT("ö"), 80), "\\xc3\\xb6");
}

static void lines_are_clipped_by_cells_and_never_inside_a_character(void **state)
{
	assert_string_equal(drawn("C.UTF-8", TEXT("日本語"), 5), "日本");
	assert_int_equal(line.width, 4);
	assert_string_equal(drawn("C.UTF-8", TEXT("ab\001"), 5), "ab");
}

static const char *shortened_in_ascii(const char *name, int width)
{
	require(setlocale(LC_CTYPE, "C"));
	line_reset(&line, NO_LIMIT);
	line_name(&line, STYLE_PLAIN, text_of(name), width, NULL);
	return buffer_string(&line.bytes);
}

static void the_ascii_ellipsis_takes_two_cells(void **state)
{
	const char *name = "sheet::Parser::parse";

	assert_string_equal(shortened_in_ascii(name, 17), "..::Parser::parse");
	assert_string_equal(shortened_in_ascii(name, 16), "..::parse");
	assert_string_equal(shortened_in_ascii("count_inversions", 10), "coun..ions");
	for (int width = 0; width <= (int)strlen(name); width++)
		assert_true((int)strlen(shortened_in_ascii(name, width)) <= width);
}

static void a_name_loses_its_outer_scopes_first_and_its_end_last(void **state)
{
	assert_string_equal(shortened("art::gc::Heap::Trim", 19), "art::gc::Heap::Trim");
	assert_string_equal(shortened("art::gc::Heap::Trim", 18), "…::gc::Heap::Trim");
	assert_string_equal(shortened("art::gc::Heap::Trim", 12), "…::Trim");
	assert_string_equal(shortened("a::f<b::c>", 9), "…::f…::c>");
	assert_string_equal(shortened("abcdefghijklmnop", 7), "abc…nop");
	for (int width = 0; width < 30; width++) {
		shortened("日本::語\001語::abcdefghijklmnop", width);
		assert_in_range(line.width, 0, width);
	}
}

static const char *scrolled(const char *locale, const char *text, int first, int width)
{
	struct line whole = { .limit = NO_LIMIT };

	require(setlocale(LC_CTYPE, locale));
	line_puts(&whole, STYLE_PLAIN, "a");
	line_puts(&whole, STYLE_WARNING, text);
	line_reset(&line, width);
	line_append_from(&line, &whole, first);
	line_free(&whole);
	return buffer_string(&line.bytes);
}

static void a_scrolled_line_marks_each_end_that_is_cut(void **state)
{
	assert_string_equal(scrolled("C.UTF-8", "bcdefgh", 0, 8), "abcdefgh");
	assert_string_equal(scrolled("C.UTF-8", "bcdefgh", 0, 7), "abcdef…");
	assert_string_equal(scrolled("C.UTF-8", "bcdefgh", 2, 6), "…defgh");
	assert_string_equal(scrolled("C.UTF-8", "bcdefgh", 2, 5), "…def…");
	assert_string_equal(scrolled("C.UTF-8", "bcdefgh", 16, 5), "…");
	assert_string_equal(scrolled("C.UTF-8", "日本語", 0, 5), "a日…");
	assert_string_equal(scrolled("C", "bcdefgh", 1, 6), "..de..");
}

static void figures_never_round_to_something_untrue(void **state)
{
	assert_string_equal(figure_count(UINT64_MAX).text, "18,446,744,073,709,551,615");
	assert_string_equal(figure_count(1005).text, "1,005");
	assert_string_equal(figure_compact(999999).text, "1.00M");
	assert_string_equal(figure_compact(UINT64_MAX).text, "18.4E");
	assert_string_equal(figure_bytes(841761).text, "822 KiB");
	assert_string_equal(figure_milliseconds(212000).text, "212 s");
	assert_string_equal(figure_milliseconds(0.0004).text, "<0.1 ms");
	assert_string_equal(figure_share(0).text, "0.0%");
	assert_string_equal(figure_share(1e-9).text, "<0.1%");
	assert_string_equal(figure_share(0.99999).text, ">99.9%");
	assert_string_equal(figure_share(1).text, "100.0%");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(what_a_terminal_would_obey_is_escaped),
		cmocka_unit_test(lines_are_clipped_by_cells_and_never_inside_a_character),
		cmocka_unit_test(the_ascii_ellipsis_takes_two_cells),
		cmocka_unit_test(a_name_loses_its_outer_scopes_first_and_its_end_last),
		cmocka_unit_test(a_scrolled_line_marks_each_end_that_is_cut),
		cmocka_unit_test(figures_never_round_to_something_untrue),
	};

	return cmocka_run_group_tests(tests, NULL, free_line);
}
