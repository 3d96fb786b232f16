/* One trace, in order. Traces are numbered from 1. */
#ifndef PGO_UI_VIEWS_TIMELINE_TRACE_H
#define PGO_UI_VIEWS_TIMELINE_TRACE_H

#include "src/analysis/timeline/timeline.h"
#include "ui/views/view.h"

/* A link to its page. With one profile, the side is the new one. */
struct link trace_link(enum side_index side, size_t number);
bool add_trace(struct view *view, struct study *study, const struct timeline *timeline,
	       size_t number, struct job *job);

#endif
