/* The table of an outline. */
#ifndef PGO_UI_VIEWS_TREES_COLUMNS_H
#define PGO_UI_VIEWS_TREES_COLUMNS_H

#include "ui/views/trees/outline.h"

/* A table's data. Its items are the outline's rows or, for sorting, the tree's nodes. */
struct outline_source {
	const struct outline *outline;
	bool of_nodes;
	const uint64_t *chosen;
};

/* Add it to the view's document, with its columns but as yet no rows. NULL on failure. */
struct table *outline_table(struct view *view, const struct outline *outline, struct job *job);

#endif
