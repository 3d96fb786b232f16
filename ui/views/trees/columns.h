/* The table that shows an outline, and the order that it gives to the rows. */
#ifndef PGO_UI_VIEWS_TREES_COLUMNS_H
#define PGO_UI_VIEWS_TREES_COLUMNS_H

#include "ui/views/trees/outline.h"

/* Adds the table to the view's document, as yet without rows. Returns NULL on failure. */
struct table *outline_table(struct view *view, const struct outline *outline);
/* Arranges the outline's siblings as the table's `sort` says. `chosen` is a bitset of the only
 * nodes that will be shown, or NULL. */
bool outline_sort(struct outline *outline, const struct table *table, const uint64_t *chosen,
		  struct job *job);

#endif
