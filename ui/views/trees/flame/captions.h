/* The words around a flame graph. */
#ifndef PGO_UI_VIEWS_TREES_FLAME_CAPTIONS_H
#define PGO_UI_VIEWS_TREES_FLAME_CAPTIONS_H

#include "ui/views/trees/flame/boxes.h"
#include "ui/views/trees/outline.h"

/* Draws the heading and the document's notes, and returns how many lines they took. */
int draw_preamble(const struct outline *outline, const struct boxes *boxes,
		  const struct canvas *canvas);
/* A box's figures, in words. */
void describe_box(const struct outline *outline, const struct box *box, struct line *line);
/* Says at the right of the line, if there is room, how many rows of the graph are out of sight. */
void add_hidden_rows(int above, int below, struct line *line);

#endif
