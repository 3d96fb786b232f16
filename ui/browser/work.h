/* Jobs for the browser's slow work, which show progress and can be cancelled by a key. */
#ifndef PGO_UI_BROWSER_WORK_H
#define PGO_UI_BROWSER_WORK_H

#include "ui/browser/browser.h"

struct job work_start(struct browser *browser, enum stop_keys stop_keys);
bool work_open_terminal(struct browser *browser, struct job *job);

bool work_has_keys(struct browser *browser);
/* Whether an Esc or a q waits that cancels any work. */
bool work_has_stopping_key(const struct browser *browser);
/* Returns the first waiting key, or waits for one. */
struct key work_next_key(struct browser *browser);
/* Forgets the keys up to the Esc that cancelled a job. */
void work_drop_escape(struct browser *browser);

#endif
