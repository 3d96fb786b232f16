/* A pane draws a view's document, scrolled so that the cursor is in sight. */
#ifndef PGO_UI_BROWSER_DRAW_PANE_H
#define PGO_UI_BROWSER_DRAW_PANE_H

#include "ui/browser/draw/flow.h"

/* What a line of the screen shows, for the mouse. */
struct hit {
	bool in_document;
	struct place place;
};

struct pane {
	struct view *view;
	struct canvas canvas;
	int margin; /* lines at the bottom that the cursor stays out of */
	bool show_cursor;
	struct hit *hits; /* one for each line, or NULL */
};

/* Returns the line of the cursor, or -1. Errors go to the job. */
int pane_draw(const struct pane *pane, struct job *job);
/* Draws the document from its first line, with no cursor. */
void pane_draw_top(const struct pane *pane, struct job *job);
/* Draws one line of the flow, with what would not fit on the screen. */
void pane_draw_whole_line(struct flow flow, struct place place, struct line *line, struct job *job);
/* Returns the column of a table's header at `x`, or NULL. */
const struct column *pane_column_at(struct flow flow, const struct table *table, int x,
				    struct job *job);

#endif
