/* Prints messages and a progress bar on standard error. */
#include "ui/cli/stderr.h"

#include <stdio.h>
#include <unistd.h>

#include "src/base/number.h"

enum {
	METER_WIDTH = 50,
};

void print_message(const char *format, ...)
{
	struct buffer message = { 0 };
	struct line line = { .limit = NO_LIMIT };
	va_list arguments;

	va_start(arguments, format);
	buffer_vprintf(&message, format, arguments);
	va_end(arguments);
	line_add(&line, STYLE_PLAIN, buffer_text(&message));
	buffer_string(&line.bytes);
	fprintf(stderr, "pgoview: %s\n",
		message.failed || line.bytes.failed ? "out of memory" : line.bytes.at);
	buffer_free(&message);
	line_free(&line);
}

void print_notes(struct text notes)
{
	while (notes.len) {
		size_t len = text_find(notes, '\n');

		print_message("note: %.*s", (int)len, notes.at);
		notes = text_from(notes, MIN(len + 1, notes.len));
	}
}

static bool draw_meter(void *watcher, const char *activity, uint64_t done, uint64_t total)
{
	struct pace *pace = watcher;
	struct line line = { .limit = METER_WIDTH };

	if (!pace_is_due(pace, REDRAW_MS))
		return true;
	line_progress(&line, activity, done, total);
	line_pad_to(&line, METER_WIDTH);
	fprintf(stderr, "\r%s", buffer_string(&line.bytes));
	line_free(&line);
	return true;
}

void meter_start(struct pace *pace, struct job *job)
{
	pace_start(pace, SLOW_WORK_MS);
	if (!isatty(STDERR_FILENO))
		return;
	job->watch = draw_meter;
	job->watcher = pace;
}

void meter_stop(struct pace *pace, struct job *job)
{
	job->watch = NULL;
	if (pace->shown)
		fprintf(stderr, "\r%*s\r", METER_WIDTH, "");
}
