/* A grid lays out some rows of a table in columns, for the screen or a text report. */
#ifndef PGO_UI_DOCUMENT_GRID_H
#define PGO_UI_DOCUMENT_GRID_H

#include "ui/document/cell_format.h"
#include "ui/document/row_labels.h"

struct grid_column {
	const struct column *column;
	int gap, width, bar;
};

struct grid {
	const struct table *table;
	const struct cell_format *cell_format;
	bool measured;
	VEC(struct grid_column) columns;
	struct row_labels labels;
	struct line cell;
	struct line unscrolled; /* a cell of a column that scrolls, from its start */
};

/* With a width of NO_LIMIT nothing is left out, and each column is as wide as its rows need.
 * Close it even after a failure. */
bool grid_open(struct grid *grid, const struct table *table, const struct cell_format *cell_format,
	       size_t first, size_t count, int width, struct job *job);
void grid_close(struct grid *grid);

void grid_header(struct grid *grid, struct line *line);
void grid_row(struct grid *grid, size_t position, struct line *line);
/* Returns the column that covers position `x` of a line, or NULL. */
const struct column *grid_column_at(const struct grid *grid, int x);

#endif
