/* Times and draws the progress of slow work. */
#include "ui/document/progress.h"

#include <time.h>

#include "src/base/number.h"
#include "ui/document/figures.h"

enum {
	BAR_WIDTH = 16,
};

static int64_t milliseconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void pace_start(struct pace *pace, int quiet_ms)
{
	*pace = (struct pace){ milliseconds() + quiet_ms };
}

bool pace_is_due(struct pace *pace, int every_ms)
{
	int64_t now = milliseconds();

	if (now < pace->next)
		return false;
	*pace = (struct pace){ now + every_ms, true };
	return true;
}

void line_progress(struct line *line, const char *activity, uint64_t done, uint64_t total)
{
	double share = MIN(share_of(done, total), 1);

	line_printf(line, STYLE_BOLD, "%s%s ", activity, glyph("…", "..."));
	if (!total) {
		line_puts(line, STYLE_PLAIN, done ? figure_compact(done).text : "");
		return;
	}
	line_puts(line, STYLE_DIM, "[");
	line_bar(line, STYLE_BAR, share, BAR_WIDTH);
	line_puts(line, STYLE_DIM, "]");
	line_printf(line, STYLE_PLAIN, " %3.0f%%", share * 100);
}
