/* The `tree` report, which lists frames with every branch open. */
#ifndef PGO_UI_VIEWS_TREES_LIST_REPORT_H
#define PGO_UI_VIEWS_TREES_LIST_REPORT_H

#include "ui/views/trees/outline.h"

/* The document of `pgoview tree`: the heaviest frames, or the hottest path. */
bool build_tree_report(struct view *view, struct outline *outline, struct job *job);

#endif
