/* Drawing a function's name. */
#ifndef PGO_UI_DOCUMENT_NAME_TEXT_H
#define PGO_UI_DOCUMENT_NAME_TEXT_H

#include "src/names/pattern.h"
#include "ui/document/line.h"

/* In at most `width` cells: outer scopes go first, and the end of the name last.
 * `highlight` may be NULL. */
void line_name(struct line *line, unsigned style, struct text shown, int width,
	       struct pattern *highlight);

/* The same, but with `mid_scope` the room that is left shows the end of the next scope. */
void line_name_from(struct line *line, unsigned style, struct text shown, int width,
		    struct pattern *highlight, bool mid_scope);
/* The whole scopes that line_name() keeps. */
struct text name_inner_scopes(struct text shown, int width);

#endif
