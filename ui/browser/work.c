/* Watches a running job: it draws the progress, queues keys, and cancels when one asks for that. */
#include "ui/browser/work.h"

#include <errno.h>
#include <unistd.h>

#include "ui/browser/terminal/terminal.h"

enum {
	/* Work gets this long before it shows progress, or yields to a key. */
	QUIET_MS = 15,
	LISTEN_MS = 2,
	MOST_WAITING_KEYS = 1024,
};

bool work_has_keys(struct browser *browser)
{
	while (browser->keys.len < MOST_WAITING_KEYS && vec_reserve(&browser->keys, 1)) {
		struct key key = terminal_key(false);

		if (key.code == PRESS_NOTHING)
			break;
		if (key.code == PRESS_HANG_UP) {
			browser->quit = true;
			return true;
		}
		browser->keys.at[browser->keys.len++] = key;
	}
	return browser->keys.len > 0;
}

static void drop_keys(struct browser *browser, size_t count)
{
	browser->keys.len -= count;
	memmove(browser->keys.at, browser->keys.at + count,
		browser->keys.len * sizeof *browser->keys.at);
}

struct key work_next_key(struct browser *browser)
{
	if (!browser->keys.len)
		return terminal_key(true);

	struct key key = browser->keys.at[0];

	drop_keys(browser, 1);
	return key;
}

/* Returns the index of a waiting key that cancels, or else the number of keys. A q may also be a
 * letter of a filter that is typed ahead, and an Esc may close that filter's prompt. */
static size_t stopping_key(const struct browser *browser)
{
	for (size_t i = 0; i < browser->keys.len; i++) {
		int code = browser->keys.at[i].code;

		if (code == PRESS_ESCAPE || (code == 'q' && !prompt_is_open(&browser->prompt)))
			return i;
		if (code < PRESS_UP && code != 'j' && code != 'k')
			break;
	}
	return browser->keys.len;
}

void work_drop_escape(struct browser *browser)
{
	size_t at = stopping_key(browser);

	if (at < browser->keys.len)
		drop_keys(browser, at + (browser->keys.at[at].code == PRESS_ESCAPE));
}

static bool should_stop(struct browser *browser)
{
	if (!work_has_keys(browser))
		return false;
	if (browser->quit || browser->stop_keys == STOP_ON_ANY_KEY ||
	    stopping_key(browser) < browser->keys.len)
		return true;

	int code = browser->keys.at[0].code;

	if (browser->stop_keys == STOP_ON_ESCAPE)
		return false;
	return prompt_is_open(&browser->prompt) ? code < PRESS_UP
						: action_replaces_view(action_of(code));
}

static void draw_progress(struct browser *browser, const char *activity, uint64_t done,
			  uint64_t total)
{
	struct line line = { 0 };
	int width, height, caret = -1;

	terminal_size(&width, &height);
	line_reset(&line, width);
	if (prompt_is_open(&browser->prompt)) {
		caret = prompt_draw(&browser->prompt, &line);
		line_puts(&line, STYLE_PLAIN, "   ");
	}
	line_progress(&line, activity, done, total);
	line_puts(&line, STYLE_DIM, "  Esc stops");
	terminal_put(height - 1, &line);
	terminal_show(caret);
	line_free(&line);
}

bool work_open_terminal(struct browser *browser, struct job *job)
{
	if (terminal_is_open())
		return true;
	if (!browser->keyboard)
		browser->keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
	if (!browser->keyboard)
		return job_fail(job, PGO_ERR_IO,
				"/dev/tty: %s; without a keyboard, use pgoview top",
				strerror(errno));
	return terminal_open(browser->keyboard, stdout, job);
}

static bool watch(void *watcher, const char *activity, uint64_t done, uint64_t total)
{
	struct browser *browser = watcher;

	if (!pace_is_due(&browser->listening, LISTEN_MS))
		return true;
	if (browser->stop_keys == STOP_ON_ANY_KEY)
		return !should_stop(browser);
	if (pace_is_due(&browser->pace, REDRAW_MS) &&
	    work_open_terminal(browser, &(struct job){ 0 }))
		draw_progress(browser, activity, done, total);
	return !browser->pace.shown || !terminal_is_open() || !should_stop(browser);
}

struct job work_start(struct browser *browser, enum stop_keys stop_keys)
{
	browser->stop_keys = stop_keys;
	pace_start(&browser->pace, QUIET_MS);
	return (struct job){ .watch = watch, .watcher = browser };
}
