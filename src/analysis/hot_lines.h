/* The source lines of a whole profile, with their counts and, on demand, their files and texts. */
#ifndef PGO_ANALYSIS_HOT_LINES_H
#define PGO_ANALYSIS_HOT_LINES_H

#include "src/analysis/ranked_rows.h"
#include "src/binary/source.h"

struct opened_source {
	bool tried;
	char *path; /* NULL if the file was not found */
	struct source_file file;
};

/* All zeros is empty. */
struct hot_lines {
	struct data_set *set;
	const char *source_dir; /* or NULL */
	struct line_counts counts;
	uint64_t whole;                    /* of the rows, and of what has no line */
	uint64_t *placed;                  /* a bitset of the rows that have been looked up */
	VEC(struct opened_source) sources; /* by file */
	bool made;
	unsigned weights_version;
};

/* Returns why the study's data has no lines, or NULL. It is quick. */
const char *why_no_lines(struct study *study);
/* The same for the calls that a binary adds. */
const char *why_no_calls(struct study *study);
/* Counts the lines, unless the list is up to date. The study's data must have lines. */
bool hot_lines_update(struct hot_lines *lines, struct study *study, const char *source_dir,
		      struct job *job);
void hot_lines_free(struct hot_lines *lines);
struct kept_rows hot_lines_kept(const struct hot_lines *lines, const struct matches *matches);

/* Finds a row's file and line, as far as the binary tells them, and reads that file. The two
 * functions after it answer only for such rows, and else give a text whose `at` is NULL. */
bool hot_lines_place(struct hot_lines *lines, size_t row, struct job *job);
/* The path is where the file was found, or else the one that the binary gives. */
struct text hot_line_file(const struct hot_lines *lines, size_t row);
struct text hot_line_text(const struct hot_lines *lines, size_t row);

#endif
