/* Drawing a function's name. */
#ifndef PGO_UI_NAME_TEXT_H
#define PGO_UI_NAME_TEXT_H

#include "src/names/pattern.h"
#include "ui/document/line.h"

/* In at most `width` cells: outer scopes go first, and the end of the name last.
 * `highlight` may be NULL. */
void line_name(struct line *line, unsigned style, struct text shown, int width,
	       struct pattern *highlight);

#endif
