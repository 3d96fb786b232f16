/* Provides arithmetic on 64-bit counts, byte orders, and access to unaligned numbers. */
#ifndef PGO_BASE_NUMBER_H
#define PGO_BASE_NUMBER_H

#include <stdint.h>
#include <string.h>
#include <sys/param.h> /* MIN, MAX, howmany, powerof2, roundup */

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
/* A 32-bit index has this value when it refers to nothing. */
#define NONE UINT32_MAX

static inline uint64_t saturating_add(uint64_t a, uint64_t b)
{
	return a + b < a ? UINT64_MAX : a + b;
}

static inline uint64_t saturating_subtract(uint64_t a, uint64_t b)
{
	return a > b ? a - b : 0;
}

static inline double share_of(uint64_t part, uint64_t whole)
{
	return whole ? (double)part / (double)whole : 0;
}

/* Returns a negative number, zero or a positive number, as qsort() expects. */
static inline int compare_numbers(uint64_t a, uint64_t b)
{
	return (a > b) - (a < b);
}

/* These convert between this machine's byte order and the named one, in either direction. */
static inline uint64_t little_endian64(uint64_t value)
{
	return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? value : __builtin_bswap64(value);
}

static inline uint32_t little_endian32(uint32_t value)
{
	return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? value : __builtin_bswap32(value);
}

static inline uint64_t big_endian64(uint64_t value)
{
	return __builtin_bswap64(little_endian64(value));
}

static inline uint32_t big_endian32(uint32_t value)
{
	return __builtin_bswap32(little_endian32(value));
}

static inline uint64_t load_le64(const void *bytes)
{
	uint64_t value;

	memcpy(&value, bytes, sizeof value);
	return little_endian64(value);
}

static inline uint32_t load_le32(const void *bytes)
{
	uint32_t value;

	memcpy(&value, bytes, sizeof value);
	return little_endian32(value);
}

static inline void store_le64(void *bytes, uint64_t value)
{
	value = little_endian64(value);
	memcpy(bytes, &value, sizeof value);
}

#endif
