/* Tables of heap frames, each a link to its call site. */
#ifndef PGO_UI_VIEWS_HEAP_FRAMES_H
#define PGO_UI_VIEWS_HEAP_FRAMES_H

#include "ui/views/heap/rows.h"

/* Unless `all_frames`, the library's frames at the leaf are pooled into the outermost of them. */
bool add_stack_table(struct view *view, const struct allocations *list,
		     const struct allocation *row, bool all_frames, struct job *job);
/* Adds nothing unless the site is mixed. */
bool add_parting_table(struct view *view, const struct allocations *list,
		       const struct heap_site *site, struct job *job);

#endif
