/* Narrowing a comparison to some statuses, with --status or a key. */
#ifndef PGO_UI_VIEWS_COMPARE_CELLS_H
#define PGO_UI_VIEWS_COMPARE_CELLS_H

#include "ui/views/view.h"

enum {
	ALL_STATUSES = (1 << PAIR_STATUSES) - 1,
};

/* A bit for each status that the settings ask for. 0, with an error, if they hold another word. */
unsigned statuses_chosen(const struct session *session, struct job *job);
/* Choose the next status that has any rows, or all after the last. */
bool statuses_choose_next(struct session *session, const size_t rows[PAIR_STATUSES],
			  struct job *job);

/* For the status line: how many rows a filled table keeps, and of which statuses. */
void describe_rows(struct view *view, struct table *table, const char *noun, struct job *job);

/* Sorts with the most telling status first. */
struct cell status_cell(enum pair_status status);
/* "exact" or "loose"; unknown for a function that one side lacks. */
struct cell match_cell(enum pair_status status, bool loose);
/* One side's name, unless only its partner has more than a GUID. Unknown if it is NONE. */
struct cell paired_name_cell(struct catalog *const catalogs[SIDES], const name_id names[SIDES],
			     enum side_index side);
/* What stands before a loosely matched name. */
void line_loose_mark(struct line *line, bool loose);

/* A change of a count, for a column of UNIT_DELTA. */
struct cell change_cell(uint64_t base, uint64_t new);
/* The same with the text that people see, which is added to an empty buffer. */
struct cell spelled_change(struct cell change, bool in_bytes, struct buffer *text);

#endif
