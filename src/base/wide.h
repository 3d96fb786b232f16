/* Provides exact sums and products of 64-bit counts. Compilers for 32-bit machines have no 128-bit
 * integer, so a number is kept as two halves. */
#ifndef PGO_BASE_WIDE_H
#define PGO_BASE_WIDE_H

#include <stdbool.h>
#include <stdint.h>

struct wide {
	uint64_t low, high;
};

static inline struct wide wide_of(uint64_t number)
{
	return (struct wide){ number, 0 };
}

static inline struct wide wide_sum(struct wide a, struct wide b)
{
	uint64_t low = a.low + b.low;

	return (struct wide){ low, a.high + b.high + (low < a.low) };
}

static inline struct wide wide_add(struct wide a, uint64_t b)
{
	return wide_sum(a, wide_of(b));
}

/* This is long multiplication with 32-bit digits. Most counts have only one. */
static inline struct wide wide_product(uint64_t a, uint64_t b)
{
	uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;

	if (!a_high && !b_high)
		return wide_of(a * b);

	uint64_t first = a_high * b_low + (a_low * b_low >> 32);
	uint64_t second = a_low * b_high + (uint32_t)first;

	return (struct wide){ a * b, a_high * b_high + (first >> 32) + (second >> 32) };
}

static inline bool wide_less(struct wide a, struct wide b)
{
	return a.high != b.high ? a.high < b.high : a.low < b.low;
}

static inline bool wide_equal(struct wide a, struct wide b)
{
	return a.high == b.high && a.low == b.low;
}

static inline double wide_to_double(struct wide number)
{
	return (double)number.high * 0x1p64 + (double)number.low;
}

/* Rounds down. A quotient that does not fit in 64 bits saturates. */
static inline uint64_t wide_divide(struct wide number, uint64_t divisor)
{
	if (number.high >= divisor)
		return UINT64_MAX;
	if (!number.high)
		return number.low / divisor;
#ifdef __SIZEOF_INT128__
	return (uint64_t)(((__uint128_t)number.high << 64 | number.low) / divisor);
#else
	/* In this long division the remainder stays in `high` and the quotient moves into `low`. */
	for (int bit = 0; bit < 64; bit++) {
		bool carry = number.high >> 63;

		number = wide_sum(number, number);
		if (carry || number.high >= divisor) {
			number.high -= divisor;
			number.low++;
		}
	}
	return number.low;
#endif
}

/* Returns a * b / divisor, as wide_divide() does. */
static inline uint64_t multiply_divide(uint64_t a, uint64_t b, uint64_t divisor)
{
	return wide_divide(wide_product(a, b), divisor);
}

/* Returns whether a * b < c * d. */
static inline bool product_less(uint64_t a, uint64_t b, uint64_t c, uint64_t d)
{
	return wide_less(wide_product(a, b), wide_product(c, d));
}

#endif
