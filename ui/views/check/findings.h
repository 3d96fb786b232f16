/* Shows findings, in Info and in the `check` report. */
#ifndef PGO_UI_VIEWS_CHECK_FINDINGS_H
#define PGO_UI_VIEWS_CHECK_FINDINGS_H

#include "ui/views/view.h"

const char *severity_word(enum severity severity);

/* Returns the message for people, in which the heaviest function also has its demangled name. */
const char *finding_prose(struct document *document, const struct finding *finding,
			  struct catalog *catalog);
/* Adds a note for people. If the finding is about some functions, Enter lists them. */
void add_finding_note(struct view *view, const struct finding *finding, bool in_base);

/* These are cells of a table whose data is an array of findings. */
struct cell finding_id_cell(const struct row *row);
struct cell finding_severity_cell(const struct row *row);
struct cell finding_message_cell(const struct row *row);

#endif
