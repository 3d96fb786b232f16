/* A table of functions with their places in the traces. */
#ifndef PGO_UI_PLACINGS_H
#define PGO_UI_PLACINGS_H

#include "src/timeline/timeline.h"
#include "ui/view.h"

/* The entries of one trace or, if that is NULL, every function by its median. */
bool add_placings(struct view *view, struct study *study, const struct timeline *timeline,
		  const struct trace *trace, struct job *job);

/* "3/4", for a column of UNIT_COUNT. Unknown if the placing is NULL. */
struct cell seen_cell(const struct row *row, const struct placing *placing, size_t traces);
/* The cells that the longest position, or the longest seen_cell(), takes. */
int position_width(uint32_t longest);
int seen_width(size_t traces);

#endif
