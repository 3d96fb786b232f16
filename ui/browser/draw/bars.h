/* The first and the last line of the screen. Each may borrow from the lines next to it. */
#ifndef PGO_UI_BROWSER_DRAW_BARS_H
#define PGO_UI_BROWSER_DRAW_BARS_H

#include "ui/browser/browser.h"

void draw_tab_bar(struct browser *browser, const struct canvas *screen);
/* Returns the column of the caret, or -1. */
int draw_status_bar(const struct browser *browser, const struct canvas *screen);

#endif
