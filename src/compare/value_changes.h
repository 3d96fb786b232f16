/* What changed in the value sites of two counter profiles: call targets, sizes and vtables. */
#ifndef PGO_COMPARE_VALUE_CHANGES_H
#define PGO_COMPARE_VALUE_CHANGES_H

#include "src/compare/pairing.h"

/* Marks the pairs whose values differ as changed, and sets the overlap of each kind of value as
 * `llvm-profdata overlap` does. The pairing must have hashes, and its stale pairs must be known. */
bool judge_value_sites(struct pairing *pairing, const struct matching *matching, struct job *job);

#endif
