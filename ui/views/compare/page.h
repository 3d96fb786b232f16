/* The state of the function page of two profiles. */
#ifndef PGO_UI_VIEWS_COMPARE_PAGE_H
#define PGO_UI_VIEWS_COMPARE_PAGE_H

#include "src/binary/source.h"
#include "src/compare/details.h"
#include "ui/views/view.h"

/* Each build makes it anew. */
struct paired_page {
	/* All NULL unless a link asked for the heap. */
	struct study *heap_studies[SIDES];
	struct comparison *heap_comparison;

	const struct pairing *pairing;
	struct pair pair; /* without rows if neither side lists the function */
	struct catalog *catalogs[SIDES];
	name_id names[SIDES]; /* NONE where the name does not occur */
	struct details details;
	struct source_place places[SIDES];
	struct source_file files[SIDES];
};

/* Adds to the view's document, and fails through its job. */
void paired_page_add_details(struct view *view);
/* The line that the cursor is on, in the new side's function if it has it. */
bool paired_page_selected_line(const struct view *view, enum side_index *side,
			       struct location *site);

#endif
