/* A view's document as lines of a given width, and the cursor among them.
 * A place here counts lines within a block; a view's cursor counts a table's rows. */
#ifndef PGO_UI_BROWSER_DRAW_FLOW_H
#define PGO_UI_BROWSER_DRAW_FLOW_H

#include "ui/views/view.h"

struct flow {
	struct view *view;
	int width;
};

/* Take one line's worth off the text, at a blank where there is one. */
struct text wrap_line(struct text *rest, int width);

size_t flow_lines(struct flow flow, size_t block);
/* To the next or the previous line; false, with no move, at the end. */
bool flow_step(struct flow flow, struct place *place, bool forward);
/* The block of a list's table; the number of blocks if it is a page. */
size_t flow_list_block(const struct view *view);

/* Whether the cursor may rest there. */
bool flow_is_stop(struct flow flow, struct place place);
struct place flow_cursor(const struct view *view);
void flow_set_cursor(struct view *view, struct place place);
/* Bring the cursor onto a line that exists. A new page starts on its first row within `height`. */
void flow_settle_cursor(struct flow flow, int height);
/* By so many stops, or as far as it can. False if it did not move. */
bool flow_move(struct flow flow, long stops);
void flow_move_to_end(struct flow flow, bool last);
/* Whether the cursor is on the line that stands for the rest of a shortened table. */
bool flow_on_more(const struct view *view);

#endif
