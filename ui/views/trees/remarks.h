/* What the Tree and Flame tabs say about the tree that they show. */
#ifndef PGO_UI_VIEWS_TREES_REMARKS_H
#define PGO_UI_VIEWS_TREES_REMARKS_H

#include "ui/views/trees/shown_tree.h"

/* Notes on what the tree leaves out. */
void remark_on_limits(const struct shown_tree *shown, struct view *view);
/* The status line: what kind of tree it is, and how much of it matches. */
void remark_on_status(const struct shown_tree *shown, struct document *document);
/* Why `n` found nothing. */
void remark_on_no_match(const struct shown_tree *shown, struct session *session);

#endif
