/* A document, printed. Its tables must be arranged for `limit` rows. */
#ifndef PGO_UI_REPORTS_REPORT_H
#define PGO_UI_REPORTS_REPORT_H

#include <stdio.h>

#include "src/base/number.h"
#include "ui/document/cell_format.h"

struct report {
	const struct document *document;
	struct cell_format cell_format;
	size_t limit;  /* rows of each table */
	bool sections; /* it is a page, so each row of data says which table it is from */
	FILE *stream;
	struct job *job;
};

bool report_text(const struct report *report);
bool report_csv(const struct report *report);
bool report_json(const struct report *report);

static inline size_t report_rows(const struct report *report, const struct table *table)
{
	return table->whole ? table_rows(table) : MIN(table_rows(table), report->limit);
}

/* Checked for each row: a full disk or a cancellation ends a long report early. */
static inline bool report_goes_on(const struct report *report, size_t row, size_t rows)
{
	return !ferror_unlocked(report->stream) && job_tick(report->job, "Writing", row, rows);
}

#endif
