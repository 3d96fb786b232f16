/* Slow work in the browser: it shows progress, and listens to the keys. */
#ifndef PGO_UI_BROWSER_WORK_H
#define PGO_UI_BROWSER_WORK_H

#include "ui/browser/browser.h"

struct job work_start(struct browser *browser, enum stop_keys stop_keys);
/* For the first load: the terminal is taken only if that is slow, so that an error is one line. */
struct job work_start_loading(struct browser *browser);
bool work_open_terminal(struct browser *browser, struct job *job);

bool work_has_keys(struct browser *browser);
/* Waits for one if need be. */
struct key work_next_key(struct browser *browser);
/* Forget the keys up to the Esc that cancelled a job. */
void work_drop_escape(struct browser *browser);

#endif
