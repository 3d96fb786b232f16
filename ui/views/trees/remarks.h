/* What both tabs say about their scene. */
#ifndef PGO_UI_TREES_REMARKS_H
#define PGO_UI_TREES_REMARKS_H

#include "ui/views/trees/scene.h"

/* Notes on what the tree leaves out. */
void remark_on_limits(const struct scene *scene, struct view *view);
/* The status line: what kind of tree it is, and how much of it matches. */
void remark_on_status(const struct scene *scene, struct document *document);
/* Why `n` found nothing. */
void remark_on_no_match(const struct scene *scene, struct session *session);

#endif
