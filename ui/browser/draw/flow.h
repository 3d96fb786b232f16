/* A flow is a view's document wrapped into screen lines, with the cursor among them. In a flow, a
 * `struct place` counts lines within a block, while a view's cursor counts a table's rows. */
#ifndef PGO_UI_BROWSER_DRAW_FLOW_H
#define PGO_UI_BROWSER_DRAW_FLOW_H

#include "ui/views/view.h"

struct flow {
	struct view *view;
	int width;
};

size_t flow_lines(struct flow flow, size_t block);
/* Moves to the next or the previous line. At either end it stays, and returns false. */
bool flow_step(struct flow flow, struct place *place, bool forward);
/* Returns the block that holds a list's table. For a page it returns the number of blocks. */
size_t flow_list_block(const struct view *view);

/* Whether the cursor may rest there. */
bool flow_is_stop(struct flow flow, struct place place);
struct place flow_cursor(const struct view *view);
void flow_set_cursor(struct view *view, struct place place);
/* Moves the cursor onto a line that exists. A new page starts on its first row within `height`. */
void flow_place_cursor(struct flow flow, int height);
/* Moves the cursor to the next or the previous line where it may rest. Returns whether it moved. */
bool flow_move(struct flow flow, bool forward);
void flow_move_to_end(struct flow flow, bool last);
/* Whether the cursor is on the line that stands for the rest of a shortened table. */
bool flow_on_more(const struct view *view);

#endif
