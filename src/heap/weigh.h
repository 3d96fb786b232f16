/* What a heap context weighs, and whether it is cold. */
#ifndef PGO_HEAP_WEIGH_H
#define PGO_HEAP_WEIGH_H

#include "src/model/heap.h"

enum metric {
	METRIC_BYTES,
	METRIC_COUNT,
	METRIC_COLD_BYTES,
	METRIC_ACCESSES,
	METRICS,
};

struct heap_thresholds {
	float cold_density;  /* accesses per byte per second */
	float cold_lifetime; /* seconds */
	float hot_density;
};

#define LLVM_HEAP_THRESHOLDS ((struct heap_thresholds){ 0.05F, 200, 1000 })

/* As --metric spells it. */
const char *metric_name(enum metric metric);
/* Whether the file's schema has the fields that the metric needs. */
bool heap_has_metric(const struct heap_set *set, enum metric metric);
uint64_t heap_weight(const struct heap_set *set, size_t context, enum metric metric,
		     const struct heap_thresholds *thresholds);

#endif
