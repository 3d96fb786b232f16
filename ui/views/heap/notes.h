/* What the Heap tab says above its rows. */
#ifndef PGO_UI_VIEWS_HEAP_NOTES_H
#define PGO_UI_VIEWS_HEAP_NOTES_H

#include "ui/views/heap/rows.h"

/* Missing names, data accesses, why nothing is cold, and the mixed sites. */
bool add_heap_notes(struct view *view, const struct allocations *list, struct job *job);

#endif
