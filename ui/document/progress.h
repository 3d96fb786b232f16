/* A progress bar, and a timer that says when to redraw it. */
#ifndef PGO_UI_DOCUMENT_PROGRESS_H
#define PGO_UI_DOCUMENT_PROGRESS_H

#include "ui/document/line.h"

enum {
	SLOW_WORK_MS = 200,
	REDRAW_MS = 80,
};

/* A timer for something that is repeated, such as a redraw. `shown` is set once it was due. */
struct pace {
	int64_t next;
	bool shown;
};

void pace_start(struct pace *pace, int quiet_ms);
bool pace_is_due(struct pace *pace, int every_ms);

void line_progress(struct line *line, const char *activity, uint64_t done, uint64_t total);

#endif
