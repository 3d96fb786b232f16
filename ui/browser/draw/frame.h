/* Draws the whole screen: the tabs, the view, the selected name and the status line. */
#ifndef PGO_UI_BROWSER_DRAW_FRAME_H
#define PGO_UI_BROWSER_DRAW_FRAME_H

#include "ui/browser/browser.h"

/* Divides the screen for the current view. */
void frame_measure(struct browser *browser);
/* Nothing reaches the terminal if the job fails. */
bool frame_draw(struct browser *browser, struct job *job);

/* These two may draw over the lines next to their own. */
void draw_tab_bar(struct browser *browser, const struct canvas *screen);
/* Returns the column of the caret, or -1. */
int draw_status_bar(const struct browser *browser, const struct canvas *screen);

#endif
