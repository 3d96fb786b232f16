/* Draws a function's name in a limited width. */
#ifndef PGO_UI_DOCUMENT_NAME_TEXT_H
#define PGO_UI_DOCUMENT_NAME_TEXT_H

#include "src/names/pattern.h"
#include "ui/document/line.h"

/* Draws the name in at most `width` cells. Outer scopes are left out first, and the end of the name
 * last. `highlight` may be NULL. */
void line_name(struct line *line, unsigned style, struct text shown, int width,
	       struct pattern *highlight);

/* With `mid_scope`, any room that is left shows the end of the next outer scope. */
void line_name_from(struct line *line, unsigned style, struct text shown, int width,
		    struct pattern *highlight, bool mid_scope);
/* Returns the end of the name, in whole scopes, that line_name() would keep. */
struct text name_inner_scopes(struct text shown, int width);

#endif
