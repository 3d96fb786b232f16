/* Drawing a flame graph, with its roots at the top. */
#ifndef PGO_UI_VIEWS_TREES_FLAME_DRAW_H
#define PGO_UI_VIEWS_TREES_FLAME_DRAW_H

#include "ui/views/trees/flame/labels.h"
#include "ui/views/trees/outline.h"

/* Measures the names of a tree in the cells of the terminal. */
struct lettering screen_lettering(const struct shown_tree *shown);

/* Call it after each layout. It may search the whole tree, which is too slow for each drawing. */
void mark_matches(struct boxes *boxes, const struct shown_tree *shown);
/* The boxes from `first_depth` down, on as many lines as the canvas has. */
void draw_boxes(const struct outline *outline, const struct boxes *boxes, uint32_t selected,
		int first_depth, const struct canvas *canvas);

#endif
