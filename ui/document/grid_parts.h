/* Works through the rows of a long report on all cores, where its table allows that. */
#ifndef PGO_UI_DOCUMENT_GRID_PARTS_H
#define PGO_UI_DOCUMENT_GRID_PARTS_H

#include "src/base/parallel.h"
#include "ui/document/grid.h"

enum {
	ROWS_PER_PART = 4096,
};

/* `grid` is for this call alone. It stands for the rows from position `first` up to `end`. */
typedef bool grid_part_visitor(struct grid *grid, size_t first, size_t end,
			       const struct task *task);

/* Visits `count` rows from position `first`, in parts of ROWS_PER_PART. */
bool grid_visit_parts(struct grid *grid, size_t first, size_t count, grid_part_visitor *visit,
		      void *context, const char *activity, struct job *job);

#endif
