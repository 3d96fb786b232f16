/* What other views use of the function page. */
#ifndef PGO_UI_VIEWS_PAGE_PAGE_H
#define PGO_UI_VIEWS_PAGE_PAGE_H

#include "ui/views/view.h"

/* Does the work of any view's `edit_place`, for a location in a function or, if `at` is NULL, for
 * its first line. The path lives as long as the view's document. */
bool page_edit_place(struct view *view, struct name_ref name, const struct location *at,
		     struct edit_place *place, struct job *job);

#endif
