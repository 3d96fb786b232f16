/* Suggests functions for a name that the profile does not have. */
#ifndef PGO_ANALYSIS_SIMILAR_FUNCTIONS_H
#define PGO_ANALYSIS_SIMILAR_FUNCTIONS_H

#include "src/analysis/study.h"

enum {
	MOST_SIMILAR = 3,
};

struct similar_functions {
	struct text names[MOST_SIMILAR]; /* different short names, the heaviest first */
	size_t count;
};

/* Finds the functions whose short name, or its last scope, is nearest to what was typed. */
bool find_similar_functions(struct similar_functions *found, struct study *study, struct text typed,
			    struct job *job);

#endif
