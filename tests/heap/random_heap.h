/* Seeded heap profiles as YAML, with what they hold worked out apart from any reader. */
#ifndef PGO_TESTS_HEAP_RANDOM_HEAP_H
#define PGO_TESTS_HEAP_RANDOM_HEAP_H

#include "tests/support/test.h"

enum {
	MOST_CONTEXTS = 40,
	MOST_FRAMES = 6,
};

struct random_context {
	/* Leaf first. Frame n is in the function with GUID n / 4 + 1, at line offset n / 2 % 2, and
	 * inlined if n is odd. */
	unsigned frames[MOST_FRAMES], depth;
	uint64_t bytes, blocks;
	bool cold;
};

struct random_heap {
	struct random_context contexts[MOST_CONTEXTS];
	size_t count;
	struct pgo_profile *profile; /* read from the YAML; the caller frees it */
};

struct random_heap random_heap(uint64_t seed);
/* The one with this stack, or NULL. */
const struct random_context *random_context_of(const struct random_heap *heap,
					       const struct pgo_profile *profile, size_t context);

#endif
