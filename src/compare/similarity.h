/* The "whole program profile similarity" of `llvm-profdata overlap --sample`. */
#ifndef PGO_COMPARE_SIMILARITY_H
#define PGO_COMPARE_SIMILARITY_H

#include "src/compare/matching.h"

/* Loose matches do not count. */
bool sample_similarity(const struct sides *sides, const struct matching *matching,
		       double *similarity, struct job *job);

#endif
