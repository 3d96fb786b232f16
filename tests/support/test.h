/* What all tests share. They run in the source tree's top folder. */
#ifndef PGO_TESTS_SUPPORT_TEST_H
#define PGO_TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "src/base/buffer.h"
#include "src/model/profile.h"

/* These fail the test where they cannot deliver. */
struct buffer read_file(const char *path);
struct pgo_profile *load_file(const char *path);
struct pgo_profile *load_text(struct text bytes);
struct pgo_error load_error(struct text bytes);
name_id find_name(struct pgo_profile *profile, const char *name);

/* A seeded generator, the same on every machine. */
uint64_t random_next(uint64_t *seed);

static inline uint64_t random_below(uint64_t *seed, uint64_t bound)
{
	return random_next(seed) % bound;
}

/* cmocka's failures do not return, but it does not say so to analysers. */
#define require(condition) \
	do { \
		if (!(condition)) { \
			fail_msg("%s", #condition); \
			abort(); \
		} \
	} while (0)

void check_contains(const char *whole, const char *part, bool wanted, const char *file, int line);
void check_text(struct text text, const char *expected, const char *file, int line);
#define assert_contains(whole, part) check_contains(whole, part, true, __FILE__, __LINE__)
#define assert_lacks(whole, part) check_contains(whole, part, false, __FILE__, __LINE__)
#define assert_text_equal(text, expected) check_text(text, expected, __FILE__, __LINE__)

#endif
