/* The count of each source line in a whole data set, which every kind with lines fills in. */
#ifndef PGO_KINDS_LINE_COUNTS_H
#define PGO_KINDS_LINE_COUNTS_H

#include "src/model/location.h"
#include "src/model/names.h"

#define COUNTING_LINES "Counting lines"

/* One line of one function. A kind gives either its offset, or its file and line. */
struct line_count {
	uint64_t count;
	name_id name;
	uint32_t offset; /* as in a location */
	uint32_t file;   /* in the data set's `paths`, or NONE */
	uint32_t line;   /* 0 if it is unknown */
};

/* All zeros is an empty list. It has only the lines whose count is not 0. */
struct line_counts {
	VEC(struct line_count) rows;
	struct index index;
	bool by_offset;
	uint64_t unplaced; /* the counts that belong to no line */
	bool folds;        /* Folded frames were charged to their callers. */
	bool mapped;       /* The counts are those of a coverage mapping. */
};

/* Finds or adds the row that differs from `key` at most in its count. A new row's count is 0.
 * The result is valid until the next call, and is NULL on failure. */
struct line_count *line_counts_row(struct line_counts *lines, struct line_count key,
				   struct job *job);
/* Adds the count of `more` to its row. */
bool line_counts_add(struct line_counts *lines, struct line_count more, struct job *job);
void line_counts_free(struct line_counts *lines);

static inline uint32_t line_count_hash(struct line_count key)
{
	return hash_pair((uint64_t)key.name << 32 | key.offset,
			 (uint64_t)key.file << 32 | key.line);
}

static inline struct line_count line_at_offset(uint64_t count, name_id name, struct location site)
{
	return (struct line_count){ count, name, site.offset, .file = NONE };
}

#endif
