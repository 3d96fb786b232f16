/* One test for each small fixture, so that a new fixture is tried without being listed. */
#ifndef PGO_TESTS_ROBUST_FIXTURES_H
#define PGO_TESTS_ROBUST_FIXTURES_H

#include "tests/support/test.h"

/* Runs `test` with the path as its state, on each fixture of at most `size` bytes for which
 * `wanted` holds. Returns how many tests failed. */
int test_each_fixture(CMUnitTestFunction test, size_t size, bool (*wanted)(struct text bytes));

#endif
