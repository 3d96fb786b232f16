/* A program's coverage mapping, matched with a profile. The mapping gives each region of the source
 * a count, as an expression over its function's counters. formats/coverage/read.h reads it. */
#ifndef PGO_BINARY_COVERAGE_COVERAGE_H
#define PGO_BINARY_COVERAGE_COVERAGE_H

#include "src/base/arena.h"
#include "src/model/counters.h"

/* The releases in which llvm-cov changed its results. */
enum llvm_cov_change {
	/* A hash that differs from the profile's in HASH_CONTEXT_SENSITIVE is no mismatch. */
	SINCE_HASH_FLAG_IS_COMPARED = 15,
	/* A line that starts with skipped text has a count if code starts later on that line. */
	SINCE_CODE_AFTER_SKIPPED_TEXT = 18,
	/* A macro's branches are listed at its definition, as well as at each use. */
	SINCE_BRANCHES_AT_DEFINITIONS = 20,
	/* The outcome that a constant condition cannot have is left out of the totals. */
	SINCE_OUTCOMES_FOLD_SINGLY = 20,
	/* The branches at one place are added up over all instances of a template. */
	SINCE_BRANCHES_ARE_ADDED_UP = 21,
	NEWEST_LLVM_COV = 22,
};

/* How many functions, lines or outcomes of branches there are, and how many of them have a count.
 */
struct ran_of {
	uint32_t ran, all;
};

/* Each instance of a template or generic is a function of its own. */
struct mapped_function {
	struct text name; /* as a profile spells it */
	uint64_t guid, hash;
	uint32_t record;   /* in the profile's counts, or NONE if the profile omits the function */
	uint32_t counters; /* how many counters the mapping refers to; at least 1 */
	uint32_t file;     /* where it is defined, in the coverage's `paths` */
	uint32_t line, column;
	uint64_t count; /* how often it was entered */
	/* The lines are those of its own file. The outcomes include those of its macros. */
	struct ran_of lines, outcomes;
	/* The functions that start at one place are instances of one definition. They form a list,
	 * which ends with NONE. */
	uint32_t first_instance, next_instance;

	/* What decode_regions() needs. */
	struct text encoded;
	uint32_t first_unit_path, unit_paths; /* a range of the coverage's `unit_paths` */
};

struct mapped_file {
	/* The functions with a region in it, which may be that of a macro. It is empty for a file
	 * that only a unit lists. */
	VEC(uint32_t) users;
	/* These are the figures of `llvm-cov report`. The instances of a definition count as one
	 * function, with the lines and outcomes of the instance that has most. */
	struct ran_of functions, lines, outcomes;
};

/* It points into the binaries and the profile, which must outlive it. */
struct coverage {
	const struct counter_set *counters;
	unsigned release; /* of the llvm-cov whose rules apply */
	VEC(struct mapped_function) functions;
	struct names paths;
	struct mapped_file *files; /* one for each path */

	size_t profiled;       /* functions that have a record */
	size_t mismatched;     /* functions for which the profile has counters of another build */
	size_t mcdc_decisions; /* They are skipped, though their conditions count as branches. */
	size_t negative;       /* functions in which a count comes out below zero */

	size_t encoded_size;      /* of all the sections that were read */
	VEC(uint32_t) unit_paths; /* the file lists of all compilation units, as ids in `paths` */
	struct index by_guid;     /* of the functions */
	struct arena arena;
};

/* A function that a binary's mapping lists has only its name, GUID, hash and encoded regions set.
 * Call this once, with those of all binaries. It matches them with the counters, and adds those
 * that llvm-cov would. */
bool coverage_add_functions(struct coverage *coverage, const struct names *profile_names,
			    const struct mapped_function *listed, size_t count, struct job *job);
void coverage_free(struct coverage *coverage);

/* Returns the first function with this GUID and hash, or NULL. */
const struct mapped_function *coverage_find(const struct coverage *coverage, uint64_t guid,
					    uint64_t hash);
/* The same for a function that the profile omits, whatever its hash. */
const struct mapped_function *coverage_find_omitted(const struct coverage *coverage, uint64_t guid);
/* Returns a name without the prefix of a static function, if that is the whole of `path`. */
struct text name_without_path(struct text name, struct text path);

/* A count is often a difference of counters. That comes out below zero if threads lost updates, or
 * if control left a region in a way that the compiler did not expect, such as by longjmp(). */
static inline bool count_is_negative(uint64_t count)
{
	return count > INT64_MAX;
}

#endif
