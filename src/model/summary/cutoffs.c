/* Builds the histogram of counts on all cores, and searches it for each cutoff. */
#include "src/model/summary/cutoffs.h"

#include "src/base/parallel.h"

enum {
	ITEMS_PER_PART = 1 << 13,
};

struct search {
	const struct count_source *source;
	struct count_histogram *histograms; /* by worker; the first later holds the total */
	uint64_t wanted[BUCKETS / 64 + 1];
	/* For each cutoff: its bucket, and how much that must add to the higher buckets' sum. */
	size_t buckets[CUTOFFS];
	uint64_t missing[CUTOFFS];
};

static uint64_t bucket_start(size_t bucket)
{
	size_t shift = MAX(bucket >> (BUCKET_BITS - 1), 1) - 1;

	return (uint64_t)(bucket - (shift << (BUCKET_BITS - 1))) << shift;
}

static bool walk_part(const struct task *task)
{
	const struct search *search = task->context;
	const struct count_source *source = search->source;
	struct count_histogram *histogram = &search->histograms[task->worker];
	size_t first = task->part * ITEMS_PER_PART;

	source->walk(source, first, MIN(first + ITEMS_PER_PART, source->items), histogram);
	return !histogram->failed || job_no_memory(task->job);
}

static bool walk(struct search *search, uint64_t floor, const uint64_t *wanted, struct job *job)
{
	for (size_t i = 0; i < MOST_WORKERS; i++) {
		search->histograms[i].floor = floor;
		search->histograms[i].wanted = wanted;
	}
	return parallel_run(howmany(search->source->items, ITEMS_PER_PART), walk_part, search,
			    "Finding the hot counts", job);
}

static uint64_t join_histograms(struct search *search)
{
	size_t workers = MIN(MOST_WORKERS, howmany(search->source->items, ITEMS_PER_PART));
	uint64_t sum = 0;

	for (size_t i = 0; i < BUCKETS; i++) {
		struct bucket *all = &search->histograms[0].buckets[i];

		for (size_t worker = 1; worker < workers; worker++) {
			const struct bucket *part = &search->histograms[worker].buckets[i];

			all->sum = saturating_add(all->sum, part->sum);
			all->counts += part->counts;
		}
		sum = saturating_add(sum, all->sum);
	}
	return sum;
}

/* Complete the cutoffs whose bucket holds a single value. Returns the smallest count that the other
 * cutoffs' buckets can hold, or 0 if there are no others. */
static uint64_t locate(struct search *search, struct cutoff *cutoffs, size_t count, uint64_t sum)
{
	const struct bucket *buckets = search->histograms[0].buckets;
	struct bucket above = { 0 };
	size_t at = BUCKETS - 1;
	uint64_t floor = 0;

	for (size_t i = 0; i < count; i++) {
		uint64_t goal = cutoff_goal(sum, cutoffs[i].per_million);

		cutoffs[i].min_count = cutoffs[i].counts = 0;
		if (!goal)
			continue;
		for (; at && buckets[at].sum < goal - above.sum; at--) {
			above.sum += buckets[at].sum;
			above.counts += buckets[at].counts;
		}
		cutoffs[i].counts = above.counts;
		if (at < 1 << BUCKET_BITS) {
			cutoffs[i].min_count = at;
			cutoffs[i].counts += buckets[at].counts;
			continue;
		}
		search->buckets[i] = at;
		search->missing[i] = goal - above.sum;
		bitset_add(search->wanted, at);
		floor = bucket_start(at);
	}
	return floor;
}

static bool sort_found(struct search *search, struct job *job)
{
	struct count_histogram *all = &search->histograms[0];

	for (size_t worker = 1; worker < MOST_WORKERS; worker++) {
		const struct count_histogram *part = &search->histograms[worker];

		for (size_t i = 0; i < part->found.len; i++)
			if (!vec_push(&all->found, part->found.at[i]))
				return job_no_memory(job);
	}
	return sort_by_key(all->found.at, all->found.len, job);
}

/* Take a bucket's counts from the largest down to the goal. Equal counts are taken together. */
static void finish_cutoff(const struct count_histogram *all, size_t bucket, uint64_t missing,
			  struct cutoff *cutoff)
{
	for (size_t i = 0; i < all->found.len; i++) {
		uint64_t count = ~all->found.at[i].key;

		if (bucket_of(count) > bucket)
			continue;
		if (!missing && count != cutoff->min_count)
			break;
		missing = saturating_subtract(missing, count);
		cutoff->min_count = count;
		cutoff->counts++;
	}
}

static bool search_cutoffs(struct search *search, struct cutoff *cutoffs, size_t count,
			   uint64_t *sum, struct job *job)
{
	const struct count_source *source = search->source;

	if (!walk(search, bucket_start(bucket_of(source->floor)), NULL, job))
		return false;
	*sum = join_histograms(search);
	if (source->floor)
		*sum = source->sum;

	uint64_t floor = locate(search, cutoffs, count, *sum);

	if (floor && !(walk(search, floor, search->wanted, job) && sort_found(search, job)))
		return false;
	for (size_t i = 0; i < count; i++)
		if (search->missing[i])
			finish_cutoff(search->histograms, search->buckets[i], search->missing[i],
				      &cutoffs[i]);
	return true;
}

bool find_cutoffs(const struct count_source *source, struct cutoff *cutoffs, size_t count,
		  uint64_t *sum, struct job *job)
{
	struct search search = { source, array_new(MOST_WORKERS, sizeof *search.histograms) };

	if (!search.histograms)
		return job_no_memory(job);

	bool ok = search_cutoffs(&search, cutoffs, count, sum, job);

	for (size_t i = 0; i < MOST_WORKERS; i++)
		vec_free(&search.histograms[i].found);
	free(search.histograms);
	return ok;
}
