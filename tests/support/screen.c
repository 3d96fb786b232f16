#include "tests/support/screen.h"

#include <curses.h>
#include <locale.h>

#include "tests/support/words.h"
#include "ui/browser/browser.h"
#include "ui/browser/terminal/terminal.h"
#include "ui/cli/options.h"

static struct {
	bool started;
	struct words words;
	struct session session;
	struct browser browser;
	FILE *in, *out;
	struct buffer text;
} screen;

int screen_stop(void **state)
{
	if (screen.started)
		browser_stop(&screen.browser);
	session_close(&screen.session);
	buffer_free(&screen.text);
	memset(&screen.browser, 0, sizeof screen.browser);
	memset(&screen.session, 0, sizeof screen.session);
	screen.started = false;
	return 0;
}

static void close_terminal(void)
{
	if (terminal_is_open())
		terminal_close();
}

static void start(const char *arguments, const char *locale, const char *no_colour)
{
	struct invocation invocation;
	struct job job = { 0 };

	screen_stop(NULL);
	close_terminal();
	require(setlocale(LC_CTYPE, locale));
	setenv("TERM", "xterm-256color", 1);
	setenv("NO_COLOR", no_colour, 1);
	if (!screen.in) {
		screen.in = fopen("/dev/null", "r");
		screen.out = fopen("/dev/null", "w");
		atexit(close_terminal);
	}
	split_words(arguments, &screen.words);
	screen.session.browsing = true;
	require(parse_arguments(screen.words.count, screen.words.at, &invocation, &job));
	screen.session.settings = invocation.settings;
	screen.started = session_open(&screen.session, &job) &&
			 terminal_open(screen.in, screen.out, &job) &&
			 browser_start(&screen.browser, &screen.session, &job);
	assert_string_equal(job.error.message, "");
	screen_resize(80, 24);
}

void screen_start(const char *arguments)
{
	start(arguments, "C.UTF-8", "");
}

void screen_start_ascii(const char *arguments)
{
	start(arguments, "C", "1");
}

void screen_press(struct key key)
{
	browser_press(&screen.browser, key);
	browser_draw(&screen.browser);
}

static int take_key(const char **keys)
{
	static const struct {
		const char *name;
		int code;
	} named[] = {
		{ "<Enter>", PRESS_ENTER },
		{ "<Esc>", PRESS_ESCAPE },
		{ "<Tab>", PRESS_TAB },
		{ "<BackTab>", PRESS_BACK_TAB },
		{ "<Backspace>", PRESS_BACKSPACE },
		{ "<Up>", PRESS_UP },
		{ "<Down>", PRESS_DOWN },
		{ "<Left>", PRESS_LEFT },
		{ "<Right>", PRESS_RIGHT },
		{ "<PgUp>", PRESS_PAGE_UP },
		{ "<PgDn>", PRESS_PAGE_DOWN },
		{ "<Home>", PRESS_HOME },
		{ "<End>", PRESS_END },
	};

	for (size_t i = 0; i < COUNT_OF(named); i++) {
		if (text_starts_with(text_of(*keys), text_of(named[i].name))) {
			*keys += strlen(named[i].name);
			return named[i].code;
		}
	}
	return (unsigned char)*(*keys)++;
}

void screen_keys(const char *keys)
{
	while (*keys)
		screen_press((struct key){ take_key(&keys) });
}

void screen_click(int x, int y)
{
	screen_press((struct key){ PRESS_CLICK, x, y });
}

void screen_resize(int width, int height)
{
	resize_term(height, width);
	screen_press((struct key){ PRESS_RESIZE });
}

const struct browser *screen_browser(void)
{
	return &screen.browser;
}

static void read_line(int y)
{
	wchar_t wide[1024] = { 0 };
	char line[4 * COUNT_OF(wide)];

	mvinnwstr(y, 0, wide, COUNT_OF(wide) - 1);

	size_t len = wcstombs(line, wide, sizeof line);

	require(len < sizeof line);
	while (len && line[len - 1] == ' ')
		len--;
	buffer_add(&screen.text, (struct text){ line, len });
}

const char *screen_text(void)
{
	screen.text.len = 0;
	for (int y = 0; y < getmaxy(stdscr); y++) {
		read_line(y);
		buffer_byte(&screen.text, '\n');
	}
	return buffer_string(&screen.text);
}

const char *screen_selected(void)
{
	int y = screen.browser.layout.cursor_y;

	screen.text.len = 0;
	if (y >= 0 && (mvinch(y, 0) & A_REVERSE))
		read_line(y);
	return buffer_string(&screen.text);
}

void assert_screen_saved(const char *name)
{
	char path[256];

	snprintf(path, sizeof path, "tests/screens/%s.txt", name);
	if (getenv("SAVE_SCREENS")) {
		FILE *file = fopen(path, "w");

		require(file);
		fputs(screen_text(), file);
		fclose(file);
	}

	struct buffer saved = read_file(path);

	assert_text_equal(text_of(screen_text()), buffer_string(&saved));
	buffer_free(&saved);
}
