/* The "whole program profile similarity" of `llvm-profdata overlap --sample`. */
#ifndef PGO_COMPARE_SIMILARITY_H
#define PGO_COMPARE_SIMILARITY_H

#include "src/compare/matching.h"

/* LLVM does not compare probes with lines, or calling contexts with plain records. */
static inline bool similarity_applies(const struct data_set *const sets[SIDES])
{
	unsigned differing =
		sets[SIDE_BASE]->profile->samples.flags ^ sets[SIDE_NEW]->profile->samples.flags;

	return both_have(sets, TRAIT_SAMPLED) &&
	       !(differing & (SAMPLES_PROBES | SAMPLES_CONTEXT_SENSITIVE));
}

/* Loose matches do not count. */
bool sample_similarity(const struct data_set *const sets[SIDES], const struct matching *matching,
		       double *similarity, struct job *job);

#endif
