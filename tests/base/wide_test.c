#include "src/base/wide.h"
#include "tests/support/test.h"

/* The expected values come from Python's integers. */
static void products_and_quotients_are_exact(void **state)
{
	static const struct {
		uint64_t a, b, divisor, high, low, quotient;
	} cases[] = {
		{ 0x0, 0xffffffffffffffff, 0x1, 0x0, 0x0, 0x0 },
		{ 0xffffffff, 0xffffffff, 0x7, 0x0, 0xfffffffe00000001, 0x2492492449249249 },
		{ 0x100000000, 0x100000000, 0x2, 0x1, 0x0, 0x8000000000000000 },
		{ 0x100000000, 0x100000000, 0x1, 0x1, 0x0, 0xffffffffffffffff },
		{ 0xffffffffffffffff, 0xffffffffffffffff, 0xffffffffffffffff, 0xfffffffffffffffe,
		  0x1, 0xffffffffffffffff },
		{ 0xffffffffffffffff, 0xfffffffffffffffe, 0xffffffffffffffff, 0xfffffffffffffffd,
		  0x2, 0xfffffffffffffffe },
		{ 0xffffffffffffffff, 0xf423f, 0xf4240, 0xf423e, 0xfffffffffff0bdc1,
		  0xffffef39085f4a11 },
		{ 0xffffffffffffffff, 0x8000000000000000, 0x8000000000000001, 0x7fffffffffffffff,
		  0x8000000000000000, 0xfffffffffffffffd },
		{ 0x91b7584a2265b1f5, 0x6c78b56f, 0xe6b09f18, 0x3dbe0e76, 0x792eb93597c2623b,
		  0x44843686106c06de },
		{ 0x1027c4d1c386bbc4, 0x414c343c, 0x37ed4d57b, 0x41ee813, 0x8e37fe8db3e7d1f0,
		  0x12dcba54b90e805 },
		{ 0x78e510617311d8a3, 0x30973b4ba6cecc1b, 0x9adfcc96c9e9c616, 0x16f25e2f73b6ab8c,
		  0xd38b959060adbd31, 0x25ee0fca39771fb6 },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct wide product = wide_product(cases[i].a, cases[i].b);

		assert_int_equal(product.high, cases[i].high);
		assert_int_equal(product.low, cases[i].low);
		assert_int_equal(wide_divide(product, cases[i].divisor), cases[i].quotient);
	}
}

static void division_undoes_multiplication(void **state)
{
	for (uint64_t seed = 1, round = 0; round < 4096; round++) {
		uint64_t a = random_next(&seed) >> round % 64;
		uint64_t b = random_next(&seed) >> round / 64 | 1;

		assert_int_equal(multiply_divide(a, b, b), a);
		assert_int_equal(wide_divide(wide_add(wide_product(a, b), b - 1), b), a);
	}
}

static void sums_carry_into_the_high_half(void **state)
{
	struct wide sum = wide_add(wide_of(UINT64_MAX), 1);

	assert_true(wide_equal(sum, (struct wide){ .high = 1 }));
	assert_true(wide_less(wide_of(UINT64_MAX), sum));
	assert_false(wide_less(sum, sum));
	assert_true(wide_to_double(sum) == 0x1p64);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(products_and_quotients_are_exact),
		cmocka_unit_test(division_undoes_multiplication),
		cmocka_unit_test(sums_carry_into_the_high_half),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
