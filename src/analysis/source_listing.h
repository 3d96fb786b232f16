/* A function's source lines, with their figures. */
#ifndef PGO_ANALYSIS_SOURCE_LISTING_H
#define PGO_ANALYSIS_SOURCE_LISTING_H

#include "src/analysis/function/usage.h"
#include "src/binary/source.h"

struct listed_line {
	uint32_t number;
	struct text text;
	uint64_t count;  /* the largest among its discriminators, and what is inlined there */
	uint64_t weight; /* of what it inlines, calls or allocates */
	bool has_count, has_weight;
	const struct relation *callee; /* the heaviest with a name, or NULL */
};

/* All zeros is an empty one. It points into the file and the usage. */
struct source_listing {
	VEC(struct listed_line) lines; /* rising */
	uint64_t most_count, most_weight;
	size_t hottest; /* the position of the line with the most weight, its own and its callees'
			 */
	size_t outside; /* offsets with a figure that fall past the file's end */
};

/* The whole function, after any lines above it that have a figure. The file must reach the
 * function's first line. */
bool source_listing_make(struct source_listing *listing, const struct usage *usage,
			 struct source_place function, const struct source_file *file,
			 struct job *job);
/* NULL if it is not listed. */
struct listed_line *source_listing_find(const struct source_listing *listing, uint32_t number);

#endif
