/* A table of functions with their places in the traces. */
#ifndef PGO_UI_VIEWS_TIMELINE_POSITION_TABLE_H
#define PGO_UI_VIEWS_TIMELINE_POSITION_TABLE_H

#include "src/analysis/timeline/timeline.h"
#include "ui/views/view.h"

/* The entries of one trace or, if that is NULL, every function by its median. */
bool add_position_table(struct view *view, struct study *study, const struct timeline *timeline,
			const struct trace *trace, struct job *job);

/* "3/4", for a column of UNIT_COUNT. Unknown if the placing is NULL. */
struct cell seen_cell(const struct row *row, const struct trace_positions *positions,
		      size_t traces);
/* The cells that the longest position, or the longest seen_cell(), takes. */
int position_width(uint32_t longest);
int seen_width(size_t traces);

#endif
