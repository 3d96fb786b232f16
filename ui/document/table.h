/* A table produces its rows on demand. Its columns drive the screen, sorting, help and reports. */
#ifndef PGO_UI_DOCUMENT_TABLE_H
#define PGO_UI_DOCUMENT_TABLE_H

#include "src/base/arena.h"
#include "src/base/sort.h"
#include "src/kinds/kind.h"
#include "ui/document/line.h"
#include "ui/document/link.h"

enum unit {
	UNIT_COUNT,        /* count */
	UNIT_BYTES,        /* count */
	UNIT_WEIGHT,       /* count and whole: shown as a share until `%`, written as the count */
	UNIT_SHARE,        /* count and whole: always a share, written as a fraction */
	UNIT_RUNNING,      /* as a share, summed down the rows */
	UNIT_SIGNED,       /* integer */
	UNIT_REAL,         /* real */
	UNIT_REAL_BYTES,   /* real */
	UNIT_MILLISECONDS, /* real */
	UNIT_FRACTION,     /* real, shown as a percentage */
	UNIT_DELTA, /* real: a change of share, coloured, and sorted by size whatever its sign */
	UNIT_HEX,   /* count, as 0x and 16 digits */
	UNIT_FLAG,  /* count: 0 or 1; people see the column's id where it is set */
	UNIT_WORD,  /* text, sorted by count */
	UNIT_TEXT,  /* text */
	UNIT_NAME,  /* name, or text for what is not a function */
};

/* All zeros is unknown: null in JSON, blank elsewhere. */
struct cell {
	bool known;
	bool has_hash; /* of a name: `count` is its counter record's hash */
	unsigned style;
	union {
		uint64_t count;
		int64_t integer;
		double real;
	};
	uint64_t whole;
	struct text text; /* beside a number, what people see in its place */
	struct name_ref name;
};

struct json;

struct row {
	const void *data;       /* the table's */
	size_t item;            /* which of the table's items, whatever the order */
	int argument;           /* the column's */
	struct buffer *scratch; /* emptied before each cell */
};

enum audience {
	FOR_ALL,
	FOR_PEOPLE, /* the screen and text reports */
	FOR_DATA,   /* CSV and JSON */
};

/* A table's conditions are the traits of its data set, and bits of its own from this one up. */
enum {
	FIRST_CONDITION = 1 << 20,
};

struct column {
	/* The JSON key, and the name for --sort. A name column "name" gives the keys name, guid and
	 * display. Another, such as "caller", gives caller, caller_guid and caller_display. */
	const char *id;
	const char *title, *help;
	enum unit unit;
	enum audience audience;
	/* On the screen, in cells. Columns of width 0 share what is left. Reports measure. */
	int width;
	int (*width_for)(const void *data, int argument); /* if the width depends on the data */
	int bar; /* cells of a bar after the value, which shows count / whole */
	/* On a narrow screen, the columns with the highest number are dropped first, all of them
	 * together. A column with 0 is never dropped. */
	int expendable;
	/* The table has this column if all conditions of `when` hold, and none of `unless`. If one
	 * of `hidden_if` holds, only CSV and JSON have it. Two columns may share an id if their
	 * conditions or audiences keep them apart. */
	uint64_t when, unless, hidden_if;
	bool rising; /* A number sorts from its smallest value first, as a text does. */
	/* The sort keys stop at it while it is hidden, and its view then shows it. */
	bool on_demand;
	bool scrolls;  /* It holds source text, which Left and Right scroll. */
	bool in_bytes; /* Its weights are bytes. The table sets this from TRAIT_BYTES. */
	/* The report gained it after release 1.0. In CSV it comes after the older columns of all
	 * tables, because scripts may find those by their position. */
	bool appended;
	int argument;
	struct cell (*value)(const struct row *row); /* NULL: it cannot be sorted */
	/* Draws the cell in `width` screen cells. For a name, it draws what precedes the name. */
	void (*draw)(const struct row *row, struct line *line, int width);
	/* Writes a nested value in place of the cell. */
	void (*json)(const struct row *row, struct json *json);
};

struct table {
	const char *id; /* in a report of several tables, each row's "section" */
	const void *data;
	size_t count; /* of items */
	/* Every column that it may have. Set both with COLUMNS(). */
	const struct column *choices;
	size_t choice_count;

	/* The rest is optional. */
	uint64_t conditions; /* They choose among the columns. */
	/* The id of the column to sort by at first. NULL keeps the items' order. */
	const char *sort;
	bool reverse;
	/* The items already follow `sort`, as a tree's do, and `count` may change. */
	bool own_order;
	bool whole;    /* --limit does not cut it, and a page does not shorten it */
	bool appended; /* As for a column. Its rows also come last, in CSV and in JSON. */
	/* Its cells only read, even from a catalog, so that several threads may ask for them. */
	bool thread_safe;
	double full_bar;                             /* the share that fills a bar; 0 means 1 */
	const char *empty;                           /* said in place of no rows */
	bool (*keep)(const void *data, size_t item); /* a filter */
	/* Runs before `count` rows from position `first` are shown. It works out what their cells
	 * need and would be too slow to work out for every row. */
	bool (*prepare)(const struct table *table, size_t first, size_t count, struct job *job);
	struct link (*link)(const struct row *row); /* if NULL, the first name in the row */

	/* Set by document_table() and table_arrange(). */
	VEC(struct column) columns;
	struct order *order;
};

/* In CSV and JSON a name has these fields. Any other cell has one. */
enum {
	NAME_STORED,
	NAME_GUID,
	NAME_DISPLAY,
	NAME_FIELDS,
};

struct field_key {
	char text[80];
};

/* Returns the JSON key of one field of a column or a fact. */
struct field_key field_key(const char *id, size_t index);

#define COLUMNS(array) .choices = (array), .choice_count = COUNT_OF(array)

/* Fills `columns` with the choices whose conditions hold. False if memory runs out. */
bool table_choose_columns(struct table *table);

/* Returns false if all its columns are only for CSV and JSON. */
bool table_is_for_people(const struct table *table);
/* NULL if there is none. */
const struct column *table_column(const struct table *table, const char *id);
/* Returns the column that a JSON key sorts by, or NULL. */
const struct column *table_sort_column(const struct table *table, const char *key);
bool table_sorts_descending(const struct table *table, const struct column *column);
bool table_is_sorted_by_text(const struct table *table);
void table_free(struct table *table);

/* Filters, and puts at least the first `rows` rows in order. Call it again for more. */
bool table_arrange(struct table *table, enum name_form form, size_t rows, struct job *job);
/* Call table_arrange() before any of the functions below. */
size_t table_rows(const struct table *table);
size_t table_arranged_rows(const struct table *table);
size_t table_item(const struct table *table, size_t position);
/* A text in the cell lives until the next call. */
struct cell table_cell(const struct table *table, const struct column *column, size_t position);
struct row table_row(const struct table *table, const struct column *column, size_t position);

struct name_ref table_item_name(const struct table *table, size_t item);
struct link table_item_link(const struct table *table, size_t item);
/* Returns whether it found a row that leads to this name. A failure is left in the job. */
bool table_find(struct table *table, struct name_ref name, size_t *position, struct job *job);

static inline struct cell cell_count(uint64_t count)
{
	return (struct cell){ .known = true, .count = count };
}

static inline struct cell cell_part(uint64_t count, uint64_t whole)
{
	return (struct cell){ .known = true, .count = count, .whole = whole };
}

static inline struct cell cell_integer(int64_t integer)
{
	return (struct cell){ .known = true, .integer = integer };
}

static inline struct cell cell_real(double real)
{
	return (struct cell){ .known = true, .real = real };
}

static inline struct cell cell_text(struct text text)
{
	return (struct cell){ .known = text.at != NULL, .text = text };
}

/* Unknown if the word is NULL. */
static inline struct cell cell_word(const char *word, uint64_t rank, unsigned style)
{
	if (!word)
		return (struct cell){ 0 };
	return (struct cell){ .known = true, .text = text_of(word), .count = rank, .style = style };
}

/* Unknown if the id is NONE. */
static inline struct cell cell_name(struct catalog *catalog, name_id id)
{
	if (id == NONE)
		return (struct cell){ 0 };
	return (struct cell){ .known = true, .name = { catalog, id } };
}

struct cell cell_printf(const struct row *row, const char *format, ...) PRINTF_LIKE(2);
/* People see a count that is not exact with "~" before it. */
struct cell cell_estimate_unless(const struct row *row, uint64_t count, bool exact);

#endif
