/* A field is a key and an exact value, as CSV and JSON print it. A cell gives one or more. */
#ifndef PGO_UI_REPORTS_FIELDS_H
#define PGO_UI_REPORTS_FIELDS_H

#include "ui/document/row_labels.h"
#include "ui/reports/report.h"

struct field {
	struct text text; /* `at` is NULL if the value is unknown. It lives until the next field. */
	bool literal;     /* It is a number, true or false, and so needs no quotes or escapes. */
};

static inline size_t field_count(enum unit unit)
{
	return unit == UNIT_NAME ? NAME_FIELDS : 1;
}

static inline bool is_data_column(const struct column *column)
{
	return column->id && column->audience != FOR_PEOPLE;
}

struct field field_of_row(const struct report *report, const struct row_labels *labels,
			  const struct column *column, size_t position, size_t index);
struct field field_of_fact(const struct report *report, const struct block *fact, size_t index);

#endif
