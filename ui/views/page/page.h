/* What other views use of the function page. */
#ifndef PGO_UI_VIEWS_PAGE_PAGE_H
#define PGO_UI_VIEWS_PAGE_PAGE_H

#include "ui/views/view.h"

/* Does the work of any view's `edit_place`, for a location in a function or, if `at` is NULL, for
 * its first line. The path lives as long as the view's document. */
bool page_edit_place(struct view *view, struct name_ref name, const struct location *at,
		     struct edit_place *place, struct job *job);
/* The same for a place that is already known. */
bool page_edit_source(struct view *view, const struct side *side, struct source_place source,
		      struct edit_place *place, struct job *job);
/* Returns the sentence that asks for a binary. It lives as long as the document. */
const char *page_ask_for_binary(struct view *view);
/* Adds a note if the shown side's binary is not quite the program that was profiled. */
void page_warn_about_binary(struct view *view, const struct data_set *set);
/* Adds a warning if a source file, whose path may be NULL, is newer than the side's program.
 * Returns whether it did. */
bool page_warn_about_edits(struct view *view, const struct side *side, const char *path);

/* Readers would take a figure beside a line for the number of times that the line ran. */
#define SUMS_OF_COUNTERS \
	"Each figure is the sum of the counters on a line, not how often the line ran."

#endif
