/* What is measured of each heap block, in units that people use. */
#ifndef PGO_ANALYSIS_HEAP_MEASURES_H
#define PGO_ANALYSIS_HEAP_MEASURES_H

#include "src/model/heap.h"

enum measure {
	MEASURE_SIZE,     /* bytes */
	MEASURE_LIFETIME, /* milliseconds */
	MEASURE_ACCESSES, /* loads and stores */
	MEASURE_DENSITY,  /* accesses per byte per second */
	MEASURES,
};

enum statistic {
	STATISTIC_TOTAL,
	STATISTIC_MEAN,
	STATISTIC_MIN,
	STATISTIC_MAX,
	STATISTICS,
};

/* The field that a statistic comes from: for a mean, the total. */
enum heap_field measure_field(enum measure measure, enum statistic statistic);
/* Whether these fields give it. */
bool measure_is_known(uint32_t fields, enum measure measure, enum statistic statistic);
/* False if it is unknown, as is the mean of no blocks. */
bool measure_value(const uint64_t *packed, enum measure measure, enum statistic statistic,
		   double *value);

enum {
	BUCKET_BYTES = 8,
};

/* Neighbouring buckets of a histogram that have the same count. */
struct bucket_run {
	uint64_t offset, bytes;
	uint64_t accesses; /* to each bucket */
};

struct histogram {
	VEC(struct bucket_run) runs;
	uint64_t peak;
	uint64_t bytes, touched_bytes;
};

/* Sums these contexts' buckets into an empty histogram. Free `runs` even after a failure. */
bool histogram_of(struct histogram *histogram, const struct heap_set *set,
		  const struct site_member *members, size_t count, struct job *job);

#endif
