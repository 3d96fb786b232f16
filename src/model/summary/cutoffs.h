/* Finds the count at which the largest counts reach a given share of their sum.
 * It avoids a full sort: a histogram finds the right bucket, and a second walk collects only
 * that. */
#ifndef PGO_MODEL_SUMMARY_CUTOFFS_H
#define PGO_MODEL_SUMMARY_CUTOFFS_H

#include "src/base/bitset.h"
#include "src/base/sort.h"
#include "src/base/wide.h"
#include "src/model/summary/summary.h"

enum {
	/* A count's length and leading bits select its bucket, so small counts get one each. */
	BUCKET_BITS = 8,
	BUCKETS = (64 - BUCKET_BITS + 2) << (BUCKET_BITS - 1),
};

struct count_histogram {
	uint64_t floor;         /* smaller counts do not matter, and a walk may skip them */
	const uint64_t *wanted; /* in the second walk, a bitset of buckets */
	VEC(struct sort_item) found;
	bool failed;
	struct bucket {
		uint64_t sum, counts;
	} buckets[BUCKETS];
};

static inline size_t bucket_of(uint64_t count)
{
	int shift = 64 - BUCKET_BITS - __builtin_clzll(count | 1U << (BUCKET_BITS - 1));

	return ((size_t)shift << (BUCKET_BITS - 1)) + (count >> shift);
}

static inline void count_histogram_add(struct count_histogram *histogram, uint64_t count)
{
	size_t bucket = bucket_of(count);

	if (!histogram->wanted) {
		histogram->buckets[bucket].sum =
			saturating_add(histogram->buckets[bucket].sum, count);
		histogram->buckets[bucket].counts++;
	} else if (bitset_has(histogram->wanted, bucket)) {
		histogram->failed |= !vec_push(&histogram->found, (struct sort_item){ ~count });
	}
}

/* A source of counts. They are grouped in items, such as records, which `walk` visits. */
struct count_source {
	void (*walk)(const struct count_source *source, size_t first, size_t end,
		     struct count_histogram *histogram);
	const void *data;
	const uint64_t *chosen; /* a bitset of items, or NULL for all */
	size_t items;
	/* The sum and a lower bound for all cutoffs, if the caller knows them; else both are 0. */
	uint64_t sum, floor;
	const struct pgo_profile *mapped; /* a walk releases this profile's pages, unless NULL */
};

/* Fill in up to CUTOFFS cutoffs, sorted by `per_million`, and store the sum of all counts. */
bool find_cutoffs(const struct count_source *source, struct cutoff *cutoffs, size_t count,
		  uint64_t *sum, struct job *job);

static inline uint64_t cutoff_goal(uint64_t sum, uint32_t per_million)
{
	return multiply_divide(sum, per_million, 1000000);
}

#endif
