/* What other views use of the list of call sites. */
#ifndef PGO_UI_VIEWS_CALLS_CALLS_H
#define PGO_UI_VIEWS_CALLS_CALLS_H

#include "ui/views/view.h"

/* If the study knows only its indirect calls, this says so and why. Returns whether it did. */
bool note_missing_calls(struct document *document, struct study *study);

#endif
