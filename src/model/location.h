/* A location is a position within a function, relative to its first line. */
#ifndef PGO_MODEL_LOCATION_H
#define PGO_MODEL_LOCATION_H

#include <stdint.h>

struct location {
	uint32_t offset;        /* lines below the function's first, or a probe's id */
	uint32_t discriminator; /* in a heap profile, the column */
};

/* Returns a key that orders locations as LLVM does. */
static inline uint64_t location_key(struct location location)
{
	return (uint64_t)location.offset << 32 | location.discriminator;
}

/* Returns the signed offset. A negative one wraps at 16 bits in samples, and at 32 in the heap. */
static inline int32_t location_lines(struct location location)
{
	if (location.offset >= 0x8000 && location.offset <= 0xffff)
		return (int32_t)location.offset - 0x10000;
	return (int32_t)location.offset;
}

#endif
