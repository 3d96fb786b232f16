/* Prints a view as a report, in text, CSV or JSON. */
#ifndef PGO_UI_REPORTS_REPORT_H
#define PGO_UI_REPORTS_REPORT_H

#include <stdio.h>

#include "src/base/number.h"
#include "ui/views/view.h"

struct report {
	const struct document *document;
	struct cell_format cell_format;
	size_t limit;          /* rows of each table */
	bool sections;         /* it is a page, so each row of data says which table it is from */
	struct buffer *digits; /* where a field's number is spelled out */
	FILE *stream;
	int width; /* that a text report must fit in, or NO_LIMIT */
	struct job *job;
};

/* Prints at most `limit` rows of each table, to `path` or, if that is NULL, to stdout. */
bool print_view(struct view *view, enum report_format format, size_t limit, const char *path,
		struct job *job);

/* The document's tables must be arranged for `limit` rows. */
bool report_text(const struct report *report);
bool report_csv(const struct report *report);
bool report_json(const struct report *report);

/* Visits the tables in the order of CSV and JSON. `*at` starts at 0. Returns NULL after the last.
 */
static inline const struct table *report_next_table(const struct report *report, size_t *at)
{
	for (size_t count = report->document->blocks.len; *at < 2 * count;) {
		bool second_round = *at >= count;
		const struct block *block =
			&report->document->blocks.at[second_round ? *at - count : *at];

		++*at;
		if (block->kind == BLOCK_TABLE && block->table->appended == second_round)
			return block->table;
	}
	return NULL;
}

static inline size_t report_rows(const struct report *report, const struct table *table)
{
	return table->whole ? table_rows(table) : MIN(table_rows(table), report->limit);
}

/* Checked for each row: a full disk or a cancellation ends a long report early. */
static inline bool report_continues(const struct report *report, size_t row, size_t rows)
{
	return !ferror(report->stream) && job_tick(report->job, "Writing", row, rows);
}

#endif
