/* The whole screen: the tabs, the view, the selected name and the status line. */
#ifndef PGO_UI_BROWSER_DRAW_FRAME_H
#define PGO_UI_BROWSER_DRAW_FRAME_H

#include "ui/browser/browser.h"

/* Divide the screen for the current view. */
void frame_measure(struct browser *browser);
/* Nothing reaches the terminal if the job fails. */
bool frame_draw(struct browser *browser, struct job *job);

#endif
