/* Every tab, page and report. A "paired" view stands in for its plain one while comparing. */
#ifndef PGO_UI_VIEWS_VIEWS_H
#define PGO_UI_VIEWS_VIEWS_H

#include "ui/views/view.h"

extern const struct view_ops functions_view, paired_functions_view;
extern const struct view_ops lines_view;
extern const struct view_ops tree_view, flame_view;
extern const struct view_ops calls_view;
extern const struct view_ops heap_view, paired_heap_view;
extern const struct view_ops timeline_view, paired_timeline_view;
extern const struct view_ops names_view, info_view, check_view;
/* It shows one profile or two. Without a subject, it is about settings.function. */
extern const struct view_ops function_page;

/* Moves the open branches, the zoom and the cursor of one Tree tab to a new one. The old one's
 * profiles may have been closed. */
void tree_view_inherit(struct view *view, struct view *old);

#endif
