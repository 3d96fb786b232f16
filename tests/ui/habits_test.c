/* The keys that users of less, htop and tig expect, and colours that can be read. */
#include <curses.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/support/screen.h"
#include "ui/browser/browser.h"
#include "ui/browser/terminal/terminal.h"

#define SHEET "--by inlining examples/sheet.prof"

static size_t cursor_row(void)
{
	const struct browser *browser = screen_browser();

	return (*vec_last(&browser->stacks[browser->tab]))->cursor.row;
}

static void press(int code)
{
	screen_press((struct key){ code });
}

static void paging_keys_are_those_of_less(void **state)
{
	screen_start("tests/fixtures/counters/diff-base.profdata");
	screen_resize(80, 9);
	screen_keys(" ");

	size_t page = cursor_row();

	assert_true(page >= 2);
	screen_keys("b");
	assert_int_equal(cursor_row(), 0);
	press(CONTROL('d'));
	assert_int_equal(cursor_row(), page / 2);
	press(CONTROL('u'));
	assert_int_equal(cursor_row(), 0);
}

static void function_keys_are_those_of_htop(void **state)
{
	screen_start(SHEET);
	press(PRESS_F3);
	screen_keys("eval");
	assert_screen_has("Filter: eval");
	press(PRESS_F3);
	assert_int_equal(cursor_row(), 1);
	screen_keys("<Enter>");
	press(PRESS_F1);
	assert_screen_has("Exploring");
	press(PRESS_F10);
	assert_true(screen_browser()->quit);
}

static void q_leaves_a_page_before_it_quits(void **state)
{
	screen_start(SHEET);
	screen_keys("<Enter>?q");
	assert_screen_lacks("Exploring");
	assert_screen_has("Esc back");
	screen_keys("q");
	assert_screen_lacks("Esc back");
	assert_false(screen_browser()->quit);
	screen_keys("q");
	assert_true(screen_browser()->quit);
}

static void a_slash_searches_the_text_of_a_page(void **state)
{
	screen_start(SHEET);
	screen_keys("?/zoom (in|out)<Enter>");
	assert_selected("Zoom in.");
	screen_keys("n");
	assert_selected("Zoom out.");
	screen_keys("n");
	assert_selected("Zoom in.");
	screen_keys("N/no such text<Enter>");
	assert_screen_has("Nothing on this page matches.");
	assert_selected("Zoom out.");
	screen_keys("q");
	assert_int_equal(screen_browser()->patterns[PATTERN_FILTER].len, 0);
}

static void an_unbound_key_points_to_the_help(void **state)
{
	screen_start(SHEET);
	screen_keys("@");
	assert_screen_has("Press ? for");
	screen_keys("j");
	assert_screen_lacks("Press ? for");
	screen_keys("h");
	assert_screen_has("does nothing here");
	screen_keys("j");
	press(PRESS_OTHER);
	assert_screen_has("Press ? for");
}

static void a_star_opens_and_closes_a_whole_branch(void **state)
{
	screen_start(SHEET);
	screen_keys("2j*");
	assert_screen_has("_Rb_tree::find");
	screen_keys("*l");
	assert_screen_has("std::map::find");
	assert_screen_lacks("_Rb_tree::find");
}

static void write_text(const char *path, const char *text)
{
	FILE *file = fopen(path, "w");

	require(file && fputs(text, file) >= 0 && !fclose(file));
}

/* The new file has another function first, so every name has another id. */
static void reloading_keeps_the_open_branches(void **state)
{
	char path[] = "/tmp/pgoview-reload-XXXXXX", arguments[100];

	close(mkstemp(path));
	write_text(path, "outer:9:1\n 1: middle:8\n  1: inner:7\n   1: 7\n");
	snprintf(arguments, sizeof arguments, "--by inlining %s", path);
	screen_start(arguments);
	screen_keys("2*j");
	write_text(path, "added:50:1\n 1: hidden:40\n  1: 40\n"
			 "outer:9:1\n 1: middle:8\n  1: inner:7\n   1: 7\n");
	screen_keys("R");
	unlink(path);
	assert_screen_has("added");
	assert_screen_lacks("hidden");
	assert_screen_has("inner");
	assert_selected("middle");
}

/* This is the formula of WCAG 2, for channels from 0 to 255. */
static double luminance(const int channels[3])
{
	static const double weights[] = { 0.2126, 0.7152, 0.0722 };
	double sum = 0;

	for (size_t i = 0; i < 3; i++) {
		double part = channels[i] / 255.0;

		sum += weights[i] *
		       (part <= 0.04045 ? part / 12.92 : pow((part + 0.055) / 1.055, 2.4));
	}
	return sum;
}

static int xterm_level(int step)
{
	return step ? 55 + 40 * step : 0;
}

static void check_contrast(const char *type, bool direct)
{
	FILE *nothing = fopen("/dev/null", "r+");

	if (terminal_is_open())
		terminal_close();
	setenv("TERM", type, 1);
	unsetenv("NO_COLOR");
	require(nothing && terminal_open(nothing, nothing, &(struct job){ 0 }));
	for (int role = STYLE_HEADING; role < STYLE_ROLES; role++) {
		int colour, background;

		require(extended_pair_content(role, &colour, &background) == OK);

		int at = colour - 16;
		double light =
			direct ? luminance(
					 (int[]){ colour >> 16, colour >> 8 & 0xff, colour & 0xff })
			       : luminance((int[]){ xterm_level(at / 36), xterm_level(at / 6 % 6),
						    xterm_level(at % 6) });

		assert_true((light + 0.05) / 0.05 >= 3 && 1.05 / (light + 0.05) >= 3);
	}
	terminal_close();
	fclose(nothing);
}

static void colours_can_be_read_on_black_and_on_white(void **state)
{
	check_contrast("xterm-256color", false);
	check_contrast("xterm-direct", true);
}

static void the_users_escape_delay_is_kept(void **state)
{
	setenv("ESCDELAY", "321", 1);
	screen_start(SHEET);
	unsetenv("ESCDELAY");
	assert_int_equal(get_escdelay(), 321);
}

#define SCREEN_TEST(test) cmocka_unit_test_teardown(test, screen_stop)

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCREEN_TEST(paging_keys_are_those_of_less),
		SCREEN_TEST(function_keys_are_those_of_htop),
		SCREEN_TEST(q_leaves_a_page_before_it_quits),
		SCREEN_TEST(a_slash_searches_the_text_of_a_page),
		SCREEN_TEST(an_unbound_key_points_to_the_help),
		SCREEN_TEST(a_star_opens_and_closes_a_whole_branch),
		SCREEN_TEST(reloading_keeps_the_open_branches),
		SCREEN_TEST(colours_can_be_read_on_black_and_on_white),
		SCREEN_TEST(the_users_escape_delay_is_kept),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
