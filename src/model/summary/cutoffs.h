/* Finds the count at which the largest counts reach a share of their sum, without sorting them:
 * a histogram says in which bucket it lies, and a second walk fetches only that bucket. */
#ifndef PGO_MODEL_SUMMARY_CUTOFFS_H
#define PGO_MODEL_SUMMARY_CUTOFFS_H

#include "src/base/bitset.h"
#include "src/base/sort.h"
#include "src/model/summary/summary.h"

enum {
	/* A count's bucket is its length and its leading bits, so small counts have their own. */
	BUCKET_BITS = 8,
	BUCKETS = (64 - BUCKET_BITS + 2) << (BUCKET_BITS - 1),
};

/* What one worker has seen. */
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

/* Counts that come in items, such as records. */
struct count_source {
	void (*walk)(const struct count_source *source, size_t first, size_t end,
		     struct count_histogram *histogram);
	const void *data;
	const uint64_t *chosen; /* a bitset of items, or NULL for all */
	size_t items;
	/* If the caller knows the sum: a count that no cutoff lies below. Else both are 0. */
	uint64_t sum, floor;
	const struct pgo_profile *mapped; /* whose pages a walk gives back, or NULL */
};

/* Complete up to CUTOFFS cutoffs, whose `per_million` must rise, and give the sum of all counts. */
bool find_cutoffs(const struct count_source *source, struct cutoff *cutoffs, size_t count,
		  uint64_t *sum, struct job *job);

static inline uint64_t cutoff_goal(uint64_t sum, uint32_t per_million)
{
	return (uint64_t)((uint128)sum * per_million / 1000000);
}

#endif
