/* Derives sizes, lifetimes, densities and histograms from a heap context's fields. */
#include "src/analysis/heap/measures.h"

enum heap_field measure_field(enum measure measure, enum statistic statistic)
{
	/* The minimum and the maximum follow each total. */
	static const enum heap_field totals[MEASURES] = {
		[MEASURE_SIZE] = HEAP_TOTAL_SIZE,
		[MEASURE_LIFETIME] = HEAP_TOTAL_LIFETIME,
		[MEASURE_ACCESSES] = HEAP_TOTAL_ACCESS_COUNT,
		[MEASURE_DENSITY] = HEAP_TOTAL_LIFETIME_ACCESS_DENSITY,
	};

	return totals[measure] + (statistic > STATISTIC_MEAN ? statistic - STATISTIC_MEAN : 0);
}

bool measure_is_known(uint32_t fields, enum measure measure, enum statistic statistic)
{
	return heap_knows(fields,
			  HEAP_BIT(measure_field(measure, statistic)) |
				  (statistic == STATISTIC_MEAN ? HEAP_BIT(HEAP_ALLOC_COUNT) : 0));
}

bool measure_value(const uint64_t *packed, enum measure measure, enum statistic statistic,
		   double *value)
{
	uint64_t blocks =
		statistic == STATISTIC_MEAN ? heap_packed_value(packed, HEAP_ALLOC_COUNT) : 1;

	*value = share_of(heap_packed_value(packed, measure_field(measure, statistic)), blocks);
	if (measure == MEASURE_DENSITY)
		*value /= 100;
	return blocks && measure_is_known((uint32_t)*packed, measure, statistic);
}

static bool add_bucket(struct histogram *histogram, uint64_t accesses)
{
	struct bucket_run run = { histogram->bytes, BUCKET_BYTES, accesses };

	histogram->peak = MAX(histogram->peak, accesses);
	histogram->bytes += BUCKET_BYTES;
	histogram->touched_bytes += accesses ? BUCKET_BYTES : 0;
	if (!histogram->runs.len || vec_last(&histogram->runs)->accesses != accesses)
		return vec_push(&histogram->runs, run);
	vec_last(&histogram->runs)->bytes += BUCKET_BYTES;
	return true;
}

bool histogram_of(struct histogram *histogram, const struct heap_set *set,
		  const struct site_member *members, size_t count, struct job *job)
{
	VEC(uint64_t) sums = { 0 };
	bool ok = true;

	for (size_t i = 0; ok && set->buckets.len && i < count; i++) {
		const struct heap_context *context = &set->contexts.at[members[i].context];

		ok = vec_resize(&sums, MAX(sums.len, context->bucket_count));
		for (size_t at = 0; ok && at < context->bucket_count; at++)
			sums.at[at] = saturating_add(sums.at[at],
						     set->buckets.at[context->first_bucket + at]);
	}
	for (size_t at = 0; ok && at < sums.len; at++)
		ok = add_bucket(histogram, sums.at[at]);
	vec_free(&sums);
	return ok || job_no_memory(job);
}
