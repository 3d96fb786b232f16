/* The "whole program profile similarity" of `llvm-profdata overlap --sample`. */
#ifndef PGO_COMPARE_SIMILARITY_H
#define PGO_COMPARE_SIMILARITY_H

#include "src/compare/matching.h"

/* LLVM holds neither probes against lines, nor contexts against plain records. */
static inline bool similarity_applies(const struct sides *sides)
{
	unsigned differing = sides->profiles[SIDE_BASE]->samples.flags ^
			     sides->profiles[SIDE_NEW]->samples.flags;

	return sides->data[SIDE_BASE] == DATA_SAMPLES && sides->data[SIDE_NEW] == DATA_SAMPLES &&
	       !(differing & (SAMPLES_PROBES | SAMPLES_CONTEXT_SENSITIVE));
}

/* Loose matches do not count. */
bool sample_similarity(const struct sides *sides, const struct matching *matching,
		       double *similarity, struct job *job);

#endif
