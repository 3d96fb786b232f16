/* What changed within the functions of two sample profiles, over all their copies. */
#ifndef PGO_COMPARE_SAMPLE_CHANGES_H
#define PGO_COMPARE_SAMPLE_CHANGES_H

#include "src/compare/pairing.h"

/* A new array of one pair_status for each shared name. It needs the pairs, and says
 * "changed" only of those whose self weights are equal. NULL on failure. */
uint8_t *sample_changes(const struct pairing *pairing, const struct matching *matching,
			struct job *job);

#endif
