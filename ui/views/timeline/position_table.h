/* A table of functions with their places in the traces. */
#ifndef PGO_UI_VIEWS_TIMELINE_POSITION_TABLE_H
#define PGO_UI_VIEWS_TIMELINE_POSITION_TABLE_H

#include "src/analysis/timeline/timeline.h"
#include "ui/views/view.h"

/* The entries of one trace or, if that is NULL, every function by its median. */
bool add_position_table(struct view *view, struct study *study, const struct timeline *timeline,
			const struct trace *trace, struct job *job);

/* How many of the traces contain a function, such as "3/4". Unknown if `positions` is NULL. */
struct cell seen_cell(const struct row *row, const struct trace_positions *positions,
		      const struct trace_set *set);
int seen_width(const struct trace_set *set);

#endif
