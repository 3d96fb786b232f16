/* Watches a running job: it draws the progress, queues keys, and cancels when one asks for that. */
#include "ui/browser/work.h"

#include <errno.h>
#include <unistd.h>

#include "ui/browser/terminal/terminal.h"

enum {
	/* Work gets this long before it shows progress, or yields to a key. */
	QUIET_MS = 15,
	LISTEN_MS = 2,
};

bool work_has_keys(struct browser *browser)
{
	while (browser->keys.len < MOST_WAITING_KEYS) {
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

/* Returns what the key after this one will be typed into. */
static enum prompt_kind prompt_after(enum prompt_kind open, int code)
{
	enum action action = action_of(code);

	if (open == PROMPT_CLOSED)
		return action == ACTION_WRITE         ? PROMPT_MENU
		       : action_asks_for_text(action) ? PROMPT_TEXT
						      : PROMPT_CLOSED;
	/* The only menu is that of `w`, which goes on to ask for a path. */
	if (open == PROMPT_MENU && (code == PRESS_ENTER || (code >= '1' && code <= '9')))
		return PROMPT_PATH;
	if (open == PROMPT_MENU && action_may_quit(action))
		return PROMPT_CLOSED;
	return code == PRESS_ENTER || open == PROMPT_YES_OR_NO ? PROMPT_CLOSED : open;
}

/* Returns the index of the first waiting key that cancels, or else the number of keys. Esc always
 * cancels, and so does a q that is not a letter in a prompt. */
static size_t stopping_key(const struct browser *browser)
{
	enum prompt_kind open = browser->prompt.question.kind;

	for (size_t i = 0; i < browser->keys.len; i++) {
		int code = browser->keys.at[i].code;

		if (code == PRESS_ESCAPE ||
		    (action_may_quit(action_of(code)) && open == PROMPT_CLOSED))
			return i;
		open = prompt_after(open, code);
	}
	return browser->keys.len;
}

bool work_has_stopping_key(const struct browser *browser)
{
	return stopping_key(browser) < browser->keys.len;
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
	    work_has_stopping_key(browser))
		return true;

	int code = browser->keys.at[0].code;

	if (browser->stop_keys == STOP_ON_ESCAPE)
		return false;
	return prompt_is_open(&browser->prompt) ? code < PRESS_UP
						: action_replaces_view(action_of(code));
}

/* A key that cancels may come after any number of others. So when the queue is full, each new key
 * takes the last place in turn. The loop is bounded, since the keys may never end. */
static bool finds_stopping_key(struct browser *browser)
{
	for (size_t i = 0; i < MOST_WAITING_KEYS; i++) {
		if (should_stop(browser))
			return true;
		if (browser->keys.len < MOST_WAITING_KEYS)
			break;
		browser->keys.len--;
	}
	return false;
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
	return !browser->pace.shown || !terminal_is_open() || !finds_stopping_key(browser);
}

struct job work_start(struct browser *browser, enum stop_keys stop_keys)
{
	browser->stop_keys = stop_keys;
	pace_start(&browser->pace, QUIET_MS);
	return (struct job){ .watch = watch, .watcher = browser };
}
