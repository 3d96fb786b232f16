/* The order that a table's columns give to siblings. */
#ifndef PGO_UI_VIEWS_TREES_ORDER_H
#define PGO_UI_VIEWS_TREES_ORDER_H

#include "ui/views/trees/columns.h"

/* Arrange the outline's siblings as the table's `sort` says. `chosen` is a bitset of the only nodes
 * that will be shown, or NULL. */
bool outline_sort(struct outline *outline, const struct table *table, const uint64_t *chosen,
		  struct job *job);

#endif
