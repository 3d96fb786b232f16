/* What a heap context weighs, and whether it is cold. */
#ifndef PGO_MODEL_HEAP_WEIGH_H
#define PGO_MODEL_HEAP_WEIGH_H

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

enum heap_class {
	CLASS_UNKNOWN, /* the file lacks a field of HEAP_CLASS_FIELDS */
	CLASS_COLD,
	CLASS_NOT_COLD,
	CLASS_HOT,
	CLASS_MIXED, /* of a site alone: it has cold contexts and others */
	HEAP_CLASSES,
};

#define HEAP_CLASS_FIELDS \
	(HEAP_BIT(HEAP_ALLOC_COUNT) | HEAP_BIT(HEAP_TOTAL_LIFETIME) | \
	 HEAP_BIT(HEAP_TOTAL_LIFETIME_ACCESS_DENSITY))

/* A class, and the comparisons that led to it. */
struct heap_verdict {
	enum heap_class kind;
	bool long_lived, rarely_accessed; /* cold takes both */
};

/* By LLVM's rule, in its arithmetic. */
struct heap_verdict heap_judge(const uint64_t *packed, const struct heap_thresholds *thresholds);

static inline struct heap_verdict heap_judge_context(const struct heap_set *set, size_t context,
						     const struct heap_thresholds *thresholds)
{
	return heap_judge(heap_packed(set, context), thresholds);
}

/* Such as "notcold"; NULL if it is unknown. */
const char *heap_class_name(enum heap_class kind);

/* As --metric spells it. */
const char *metric_name(enum metric metric);
/* Whether the file's schema has the fields that the metric needs. */
bool heap_has_metric(const struct heap_set *set, enum metric metric);
uint64_t heap_weight(const struct heap_set *set, size_t context, enum metric metric,
		     const struct heap_thresholds *thresholds);

#endif
