/* The table of an outline, and the order that its columns give to siblings. */
#ifndef PGO_UI_TREES_COLUMNS_H
#define PGO_UI_TREES_COLUMNS_H

#include "ui/views/trees/outline.h"

/* Add it to the view's document, with its columns but as yet no rows. NULL on failure. */
struct table *outline_table(struct view *view, const struct outline *outline, struct job *job);

/* Arrange the outline's siblings as the table's `sort` says. `chosen` is a bitset of the only nodes
 * that will be shown, or NULL. */
bool outline_sort(struct outline *outline, const struct table *table, const uint64_t *chosen,
		  struct job *job);

#endif
