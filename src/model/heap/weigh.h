/* Gives a heap context its weight by each metric, and classifies it as cold or not. */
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
	CLASS_MIXED, /* only for a site that has both cold and other contexts */
	HEAP_CLASSES,
};

#define HEAP_CLASS_FIELDS \
	(HEAP_BIT(HEAP_ALLOC_COUNT) | HEAP_BIT(HEAP_TOTAL_LIFETIME) | \
	 HEAP_BIT(HEAP_TOTAL_LIFETIME_ACCESS_DENSITY))

struct heap_verdict {
	enum heap_class kind;
	bool long_lived, rarely_accessed; /* a context is cold if both are true */
};

/* Classify packed statistics with the same rule and arithmetic as LLVM. */
struct heap_verdict heap_judge(const uint64_t *packed, const struct heap_thresholds *thresholds);

static inline struct heap_verdict heap_judge_context(const struct heap_set *set, size_t context,
						     const struct heap_thresholds *thresholds)
{
	return heap_judge(heap_packed(set, context), thresholds);
}

/* Returns a word such as "notcold", or NULL for CLASS_UNKNOWN. */
const char *heap_class_name(enum heap_class kind);

/* Returns the name that --metric uses. */
const char *metric_name(enum metric metric);
/* Whether the file's schema has the fields that the metric needs. */
bool heap_has_metric(const struct heap_set *set, enum metric metric);
uint64_t heap_weight(const struct heap_set *set, size_t context, enum metric metric,
		     const struct heap_thresholds *thresholds);

#endif
