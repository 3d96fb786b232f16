/* Defines the limits on input that pgoview-formats(7) states, each far above any real profile. */
#ifndef PGO_BASE_LIMITS_H
#define PGO_BASE_LIMITS_H

#include <stdint.h>

enum {
	LIMIT_DEPTH = 4096, /* frames in an inline stack, a calling context or a heap stack */
	LIMIT_NAME = 1 << 20,
};

/* Returns how many bytes all the compressed parts of a file together may unpack to. */
static inline uint64_t limit_inflated(uint64_t file_size)
{
	return (UINT64_C(64) << 20) + 256 * file_size;
}

#endif
