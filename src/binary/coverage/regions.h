/* The regions of one mapped function, with their counts. */
#ifndef PGO_BINARY_COVERAGE_REGIONS_H
#define PGO_BINARY_COVERAGE_REGIONS_H

#include "src/binary/coverage/coverage.h"

/* A line and a column in one number, so that positions compare as numbers. Both start at 1, and a
 * column counts bytes. */
typedef uint64_t source_position;

static inline source_position position_at(uint32_t line, uint32_t column)
{
	return (uint64_t)line << 32 | column;
}

static inline uint32_t position_line(source_position position)
{
	return (uint32_t)(position >> 32);
}

static inline uint32_t position_column(source_position position)
{
	return (uint32_t)position;
}

/* The values are those of the format. */
enum region_kind {
	REGION_CODE,
	REGION_EXPANSION, /* the use of a macro, or an #include inside a function */
	REGION_SKIPPED,   /* a comment, an empty line or text that the preprocessor dropped */
	REGION_GAP,       /* the space between statements, which has the count of what follows */
	REGION_BRANCH,    /* a condition */
	REGION_MCDC_DECISION,
	REGION_MCDC_BRANCH, /* It is decoded as a REGION_BRANCH. */
};

struct region {
	source_position start, end; /* The end is just past it. */
	uint64_t count;             /* For a branch, how often the condition was true. */
	uint64_t false_count;
	uint32_t expanded; /* the part that an expansion stands for */
	uint32_t counter;  /* the one that is its count, or NONE if that is an expression */
	uint8_t kind;
	bool never_true, never_false; /* The compiler knew that a branch has no such outcome. */
};

/* Whether it says how often a stretch of text ran, or that the text is not code. */
static inline bool region_covers_text(const struct region *region)
{
	return region->kind <= REGION_GAP;
}

/* A function's text has several parts: its body, and one for each use of a macro. LLVM calls them
 * file ids. */
struct text_part {
	uint32_t path;       /* in the coverage's `paths` */
	uint32_t first, end; /* its regions */
	uint32_t expansion;  /* the region that expands to it, or NONE */
	uint32_t depth;      /* how many expansions lead to it */
	uint32_t use;        /* the outermost of them, if there are any */
	uint32_t root;       /* the part that those start in, which is itself if there are none */
};

struct expression {
	uint32_t operands[2];
	uint64_t value;
	enum {
		NOT_VISITED,
		VISITING,
		EVALUATED
	} state;
};

/* All zeros is empty. It can be filled again and again, which saves allocations. */
struct function_regions {
	VEC(struct region) regions;
	VEC(struct text_part) parts;
	uint32_t body;       /* the first part that is no expansion */
	uint32_t counters;   /* one more than the highest counter that a region refers to */
	bool is_placeholder; /* It has one region, whose count is the constant 0. */

	VEC(struct expression) expressions;
	VEC(uint32_t) pending;
};

/* A counter that the function's record lacks counts as 0. Fails if the regions are damaged. */
bool decode_regions(const struct coverage *coverage, const struct mapped_function *function,
		    struct function_regions *decoded, struct job *job);
void function_regions_free(struct function_regions *decoded);

/* Returns the first region from `first` on that covers text, or NULL. */
const struct region *first_text_region(const struct function_regions *decoded, uint32_t first);

#endif
