/* The cells that every view of two profiles uses: statuses, names and changes. */
#ifndef PGO_UI_VIEWS_COMPARE_CELLS_H
#define PGO_UI_VIEWS_COMPARE_CELLS_H

#include "ui/views/view.h"

/* Sorts with the most important status first. */
struct cell status_cell(enum pair_status status);
/* "exact" or "loose"; unknown for a function that one side lacks. */
struct cell match_cell(enum pair_status status, bool loose);
/* A name of one side, unless only its partner has more than a GUID. */
struct cell readable_name_cell(const struct name_source *names, name_id id);

/* A change of a count, for a column of UNIT_DELTA. */
struct cell change_cell(uint64_t base, uint64_t new);
/* The same with the text that people see, which is added to an empty buffer. */
struct cell spelled_change(struct cell change, bool in_bytes, struct buffer *text);

#endif
