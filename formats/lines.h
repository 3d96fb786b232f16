/* Reads text line by line, tolerating the blank lines and line endings that editors leave. */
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

/* Get the next line that is not blank, without trailing white space, and report progress. Returns
 * false at the end, and once the job has failed. To look ahead, call it on a copy. */
bool lines_next(struct lines *lines, struct text *line);

/* Fail the job at the current line. `format` must be a literal that takes an argument. */
#define lines_fail(lines, code, format, ...) \
	job_fail((lines)->job, code, "line %zu: " format, (lines)->number, __VA_ARGS__)

/* Whether the text is all decimal digits, with a value that fits. */
bool parse_decimal(struct text text, uint64_t *value);

#endif
