/* Cells as data: the keys and exact values that CSV and JSON share. */
#ifndef PGO_UI_REPORTS_FIELDS_H
#define PGO_UI_REPORTS_FIELDS_H

#include "ui/document/row_labels.h"
#include "ui/reports/report.h"

enum {
	MOST_FIELDS = 3, /* a name has its text, its GUID and its display */
};

struct field {
	enum {
		FIELD_NULL,
		FIELD_COUNT,
		FIELD_INTEGER,
		FIELD_REAL,
		FIELD_HEX,
		FIELD_BOOL,
		FIELD_TEXT,
	} kind;
	union {
		uint64_t count;
		int64_t integer;
		double real;
		struct text text;
	};
};

struct field_key {
	char text[80];
};

static inline size_t field_count(enum unit unit)
{
	return unit == UNIT_NAME ? MOST_FIELDS : 1;
}

static inline bool is_data_column(const struct column *column)
{
	return column->id && column->audience != FOR_PEOPLE;
}

struct field_key field_key(const char *id, size_t index);
struct field field_of_row(const struct row_labels *labels, const struct column *column,
			  size_t position, size_t index);
struct field field_of_fact(const struct report *report, const struct block *fact, size_t index);

#endif
