/* Shows a list of compared rows as a table, for the Functions, Heap and Timeline tabs. */
#ifndef PGO_UI_VIEWS_COMPARE_PAIR_TABLE_H
#define PGO_UI_VIEWS_COMPARE_PAIR_TABLE_H

#include "ui/views/compare/cells.h"

enum {
	LEADING_SIDE = SIDES,        /* As a column's argument, this means pair_leading_side(). */
	AS_COUNTS = FIRST_CONDITION, /* Weights are shown as counts, and not as shares. */
};

/* The `data` of such a table. */
struct pair_table {
	const struct pair_list *list;
	const void *owner; /* the `data` that the view gave */
	const struct matches *matches[SIDES];
	unsigned statuses; /* a bit for each status that is shown */
	bool in_bytes;
	bool for_people; /* A loose match reads "renamed", and has no other status. */
};

/* Adds the table, narrowed by the patterns and --status, and sets the status line. The model needs
 * no `count` or `keep`. The line calls a row a `noun`, and `suffix` follows that. */
bool add_pair_table(struct view *view, const struct pair_list *list, struct table model,
		    const char *noun, const char *suffix, struct job *job);
/* Handles the key that steps through the statuses, for a view whose table is a pair table. */
enum response pair_table_act(struct view *view, enum action action, struct job *job);
/* Sets the status line to how many rows any table keeps, such as "2 of 33 contexts". */
bool describe_rows(struct view *view, struct table *table, const char *noun, const char *suffix,
		   struct job *job);

const struct pair *row_pair(const struct row *row);
/* The side that the column's argument names. */
enum side_index row_side(const struct row *row);

/* Values for columns. Those of one side take it from the argument, and are unknown if it lacks the
 * row. */
struct cell pair_amount_value(const struct row *row);
struct cell pair_name_value(const struct row *row);
struct cell pair_share_change_value(const struct row *row);
struct cell pair_count_change_value(const struct row *row);
struct cell pair_status_value(const struct row *row); /* for CSV and JSON */
struct cell pair_shown_status_value(const struct row *row);
struct cell pair_match_value(const struct row *row);
void pair_draw_loose_mark(const struct row *row, struct line *line, int width);

#define DATA_ONLY(key, kind, number, function) \
	{ \
		(key), .unit = (kind), .audience = FOR_DATA, .argument = (number), \
		       .value = (function) \
	}
#define PAIR_WEIGHT(key, heading, text, side, cells, ...) \
	{ \
		(key), (heading), (text), UNIT_WEIGHT, .width = (cells), .argument = (side), \
						       .value = pair_amount_value, __VA_ARGS__ \
	}
#define PAIR_CHANGE(function, ...) \
	{ \
		"delta", "Change", "New minus base, in percentage points or as a count", \
			UNIT_DELTA, FOR_PEOPLE, .value = (function), __VA_ARGS__ \
	}

#endif
