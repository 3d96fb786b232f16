/* A bitset is a set of small numbers, stored as an array of words and released with free(). */
#ifndef PGO_BASE_BITSET_H
#define PGO_BASE_BITSET_H

#include <stdint.h>

#include "src/base/vec.h"

static inline uint64_t *bitset_new(size_t count)
{
	return array_new(count / 64 + 1, sizeof(uint64_t));
}

/* A NULL bitset counts as empty. */
static inline bool bitset_has(const uint64_t *set, size_t index)
{
	return set && (set[index / 64] >> index % 64 & 1);
}

static inline void bitset_add(uint64_t *set, size_t index)
{
	set[index / 64] |= UINT64_C(1) << index % 64;
}

static inline void bitset_remove(uint64_t *set, size_t index)
{
	set[index / 64] &= ~(UINT64_C(1) << index % 64);
}

#endif
