/* The lines and the breadcrumb that show a frame's place in its tree. */
#ifndef PGO_UI_VIEWS_TREES_GUIDES_H
#define PGO_UI_VIEWS_TREES_GUIDES_H

#include "ui/views/trees/outline.h"

/* The lines and the marker before a row's name, in a column of `width` cells. */
void draw_guides(const struct outline *outline, struct entry entry, struct line *line, int width);
/* The path to a node, or as much of its end as fits. */
void draw_breadcrumb(const struct shown_tree *shown, uint32_t node, struct line *line, int width);

#endif
