/* Drawing a flame graph, with its roots at the top. */
#ifndef PGO_UI_VIEWS_TREES_FLAME_DRAW_H
#define PGO_UI_VIEWS_TREES_FLAME_DRAW_H

#include "ui/views/trees/flame/boxes.h"

/* The boxes from `first_depth` down, on as many lines as the canvas has. */
void draw_boxes(const struct outline *outline, const struct boxes *boxes, uint32_t selected,
		int first_depth, const struct canvas *canvas);
/* A box's figures, in words. */
void describe_box(const struct outline *outline, const struct box *box, struct line *line);

#endif
