/* What other views use of the function page. */
#ifndef PGO_UI_VIEWS_PAGE_PAGE_H
#define PGO_UI_VIEWS_PAGE_PAGE_H

#include "ui/views/view.h"

/* If `wanted`, the link leads to the function's heap page, whichever data set the tabs show. */
struct link page_link_in_heap(struct link link, bool wanted);
/* For such a page: a new study that asks what `model` does, but of the heap. NULL on failure.
 * Its catalog is its own, so names for the screen must come from the model's. */
struct study *page_heap_study(const struct study *model, struct job *job);

/* A bucket of memory-operation sizes, such as "17 to 31". It sorts by its minimum. */
struct cell page_sizes_cell(const struct row *row, uint64_t min, uint64_t max);

/* Where a function starts, and the path of that file, which lives as long as the document.
 * Without a binary, or if either is not found, `place->file.at` or `path` is NULL. */
bool page_locate(struct document *document, const struct side *side, name_id name,
		 struct source_place *place, const char **path, struct job *job);
/* For any view's `edit_place`: a location in a function or, if `at` is NULL, its first line.
 * Says why if there is none. The path lives as long as the view's document. */
bool page_edit_place(struct view *view, struct name_ref name, const struct location *at,
		     struct edit_place *place, struct job *job);

/* The function that a page is about: its subject, or what settings.function stands for in `side`.
 * If several fit it lists them in the document, and gives NONE. Fails if none does. */
bool page_find_function(struct view *view, const struct side *side, name_id *name, struct job *job);

#endif
