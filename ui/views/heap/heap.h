/* What other views use of the Heap tab. */
#ifndef PGO_UI_VIEWS_HEAP_HEAP_H
#define PGO_UI_VIEWS_HEAP_HEAP_H

#include "ui/views/view.h"

/* Adds a heading and a table of the heap contexts that pass through a function, if any do. */
bool add_contexts_through(struct view *view, struct name_ref name, struct job *job);

#endif
