/* Draws one trace along an axis. Each function has its scope's colour and, if it fits, its name. */
#ifndef PGO_UI_VIEWS_TIMELINE_STRIP_H
#define PGO_UI_VIEWS_TIMELINE_STRIP_H

#include "src/analysis/name_source.h"
#include "src/analysis/study.h"
#include "ui/views/timeline/axis.h"

struct strip {
	struct study *study;
	const struct name_source *names;
	const struct matches *matches;
	const struct trace *trace;
	name_id selected; /* or NONE */
};

void strip_draw(const struct strip *strip, const struct axis *axis, struct line *line);
/* The function that a cell shows, or NONE. */
name_id strip_name_at(const struct strip *strip, const struct axis *axis, int cell);

#endif
