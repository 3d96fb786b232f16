/* A function's source lines, with their figures. */
#ifndef PGO_ANALYSIS_SOURCE_LISTING_H
#define PGO_ANALYSIS_SOURCE_LISTING_H

#include "src/binary/source.h"
#include "src/kinds/function.h"

struct listed_line {
	uint32_t number;
	struct text text;
	uint64_t count;  /* the largest among its discriminators, and what is inlined there */
	uint64_t weight; /* of what it inlines, calls or allocates */
	bool has_count, has_weight, estimated;
	const struct relation *callee; /* the heaviest with a name, or NULL */

	/* Only a coverage build has the rest. */
	bool is_negative;                /* It has code, but its count comes out below zero. */
	const struct line_run *of_all;   /* its count in all instances, or NULL */
	const struct source_mark *marks; /* those that start on it */
	size_t mark_count;
	/* If this is set, the row is no line. It shows a mark under the line with its number. */
	const struct source_mark *mark;
};

/* All zeros is an empty one. It points into the file and the details. */
struct source_listing {
	VEC(struct listed_line) lines; /* in the order of the file */
	uint64_t most_count, most_weight;
	size_t hottest; /* the index of the line with the most weight, its callees' included */
	size_t outside; /* offsets with a figure that fall past the file's end */
};

/* Lists the whole function, any lines above it that have a figure, and the functions whose inlined
 * loops have one. The file must reach the function's first line, unless the function has a coverage
 * mapping. `with_marks` adds rows for the marks of that mapping. */
bool source_listing_make(struct source_listing *listing, const struct function_details *details,
			 struct source_place function, const struct source_file *file,
			 bool with_marks, struct job *job);
/* NULL if it is not listed. */
struct listed_line *source_listing_find(const struct source_listing *listing, uint32_t number);

#endif
