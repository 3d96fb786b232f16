/* A stretch of the first-call order, spread over some cells of the screen. */
#ifndef PGO_UI_VIEWS_TIMELINE_AXIS_H
#define PGO_UI_VIEWS_TIMELINE_AXIS_H

#include "src/analysis/timeline/timeline.h"
#include "ui/document/line.h"

/* The span and the cells are at least 1. */
struct axis {
	uint32_t start, span;
	int cells;
};

/* The first position in a cell, which may be one past the last. */
static inline uint32_t axis_position(const struct axis *axis, int cell)
{
	return axis->start + (uint32_t)((uint64_t)cell * axis->span / (uint64_t)axis->cells);
}

static inline bool axis_shows(const struct axis *axis, uint32_t position)
{
	return position >= axis->start && position - axis->start < axis->span;
}

/* The first cell of a position: -1 if it lies before the axis, `cells` if after. */
int axis_cell(const struct axis *axis, uint32_t position);

/* Both fill at most the axis's cells. */
void axis_draw_ruler(const struct axis *axis, struct line *line);
/* From the function's first position to its last, with a dot at the median. */
void axis_draw_range(const struct axis *axis, const struct trace_positions *positions,
		     struct line *line);
/* The sign for something that lies beyond one end of the axis. */
const char *axis_arrow(bool before);

#endif
