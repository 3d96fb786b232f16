/* An inverted tree repeats each caller under every function that it leads to, so it can be many
 * times the size of the original. This chooses the roots that are worth inverting at once. */
#ifndef PGO_TREES_HEAVY_ROOTS_H
#define PGO_TREES_HEAVY_ROOTS_H

#include "src/trees/tree.h"

/* Returns a new bitset of names for tree_invert(), or NULL on failure. It has the functions with
 * the most self weight whose paths have about `frames` frames in all, and always the heaviest one.
 */
uint64_t *heavy_roots(const struct tree *from, size_t name_count, uint64_t frames, struct job *job);

#endif
