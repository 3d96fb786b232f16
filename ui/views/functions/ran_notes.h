/* The notes that say how far the figures about what ran can be trusted. */
#ifndef PGO_UI_VIEWS_FUNCTIONS_RAN_NOTES_H
#define PGO_UI_VIEWS_FUNCTIONS_RAN_NOTES_H

#include "ui/document/document.h"

#define INLINED_EARLY \
	"A function that was inlined before instrumentation has no counts of its own: " \
	"they are its caller's."

#define NO_COUNT "no count recorded"

/* Adds a note if the profile probably omits functions that did not run. */
void note_omitted_functions(struct document *document, const struct data_set *set);
/* Adds a note if only the functions without a count are listed. */
void note_missing_counts(struct document *document, const struct data_set *set);

#endif
