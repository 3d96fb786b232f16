/* Finds the source files of a build for which a profile has no data at all. */
#ifndef PGO_ANALYSIS_CHECK_UNCOVERED_FILES_H
#define PGO_ANALYSIS_CHECK_UNCOVERED_FILES_H

#include "src/analysis/check/check.h"

struct uncovered_file {
	struct text path; /* It lives as long as the check. */
	size_t functions;
};

/* All zeros is an empty list. Release it with vec_free(). */
struct uncovered_files {
	VEC(struct uncovered_file) list;
	/* The binary has no DWARF. Then only an instrumented file with a static function has a
	 * name, which is that function's prefix. */
	bool incomplete;
};

/* The check must have had a binary. Headers from outside the build's directory are left out. */
bool find_uncovered_files(struct uncovered_files *files, const struct check *check,
			  const struct data_set *set, struct job *job);

#endif
