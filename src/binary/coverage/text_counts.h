/* Turns the nested regions of one source file into the count of each stretch of text and of each
 * line, with the results of llvm-cov. */
#ifndef PGO_BINARY_COVERAGE_TEXT_COUNTS_H
#define PGO_BINARY_COVERAGE_TEXT_COUNTS_H

#include "src/binary/coverage/regions.h"

/* The text from `start` up to the next segment. */
struct segment {
	source_position start;
	uint64_t count;
	bool is_code; /* If not, the count is 0. */
	bool is_gap;
	bool starts_region; /* If not, it resumes a region around one that has ended, or is a gap.
			     */
};

/* Neighbouring lines with the same count. */
struct line_run {
	uint32_t first, last;
	uint64_t count;
};

struct open_region {
	source_position end;
	source_position earliest_end; /* among this one and those opened before it */
	uint32_t region;
};

/* All zeros is empty. Add regions, and then call text_counts_finish(). */
struct text_counts {
	VEC(struct segment) segments;
	VEC(struct line_run) lines; /* only those with code, in order */

	VEC(struct region) regions;
	VEC(struct open_region) open, ended;
};

bool text_counts_add(struct text_counts *counts, const struct function_regions *decoded,
		     uint32_t part, struct job *job);
/* Replaces the segments and lines with those of the regions added since the last call. Regions with
 * the same range add up, as do the instances of a template and the uses of a macro. */
bool text_counts_finish(struct text_counts *counts, unsigned release, struct job *job);
void text_counts_free(struct text_counts *counts);

/* These return NULL where there is no code. */
const struct segment *segment_at(const struct text_counts *counts, source_position position);
const struct line_run *line_run_at(const struct text_counts *counts, uint32_t line);

#endif
