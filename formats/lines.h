/* The one way to read line-based text, as editors and mail leave it. */
#ifndef PGO_FORMATS_LINES_H
#define PGO_FORMATS_LINES_H

#include "src/base/job.h"
#include "src/base/text.h"

struct lines {
	struct text rest;
	size_t size;
	size_t number; /* of the line last returned, from 1 */
	struct job *job;
};

struct lines lines_over(struct text text, struct job *job);

/* The next line that is not blank, without its line end or trailing blanks. Reports progress.
 * False at the end, and once the job has failed. To look ahead, call it on a copy. */
bool lines_next(struct lines *lines, struct text *line);

void lines_set_error(struct lines *lines, enum pgo_status code, const char *format, ...)
	PRINTF_LIKE(3);
#define lines_fail(...) (lines_set_error(__VA_ARGS__), failure())

/* Whether the text is all decimal digits, with a value that fits. */
bool parse_decimal(struct text text, uint64_t *value);

#endif
