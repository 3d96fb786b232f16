/* Maps each heap metric to its fields, and implements LLVM's rule for cold allocations. */
#include "src/model/heap/weigh.h"

static const struct {
	const char *name;
	enum heap_field field;
	uint32_t also_needs;
} metrics[METRICS] = {
	[METRIC_BYTES] = { "bytes", HEAP_TOTAL_SIZE },
	[METRIC_COUNT] = { "count", HEAP_ALLOC_COUNT },
	[METRIC_COLD_BYTES] = { "cold-bytes", HEAP_TOTAL_SIZE, HEAP_CLASS_FIELDS },
	[METRIC_ACCESSES] = { "accesses", HEAP_TOTAL_ACCESS_COUNT },
};

struct heap_verdict heap_judge(const uint64_t *packed, const struct heap_thresholds *thresholds)
{
	struct heap_verdict verdict = { CLASS_NOT_COLD };
	uint64_t count = heap_packed_value(packed, HEAP_ALLOC_COUNT);
	uint64_t total_lifetime = heap_packed_value(packed, HEAP_TOTAL_LIFETIME);
	uint64_t total_density = heap_packed_value(packed, HEAP_TOTAL_LIFETIME_ACCESS_DENSITY);

	if (!heap_knows((uint32_t)*packed, HEAP_CLASS_FIELDS))
		return (struct heap_verdict){ CLASS_UNKNOWN };
	if (!count)
		return verdict;

	/* LLVM uses single precision, which decides the class of a context near a threshold. */
	float density = (float)total_density / (float)count / 100;
	float lifetime = (float)total_lifetime / (float)count;

	verdict.long_lived = lifetime >= thresholds->cold_lifetime * 1000;
	verdict.rarely_accessed = density < thresholds->cold_density;
	if (verdict.long_lived && verdict.rarely_accessed)
		verdict.kind = CLASS_COLD;
	else if (density > thresholds->hot_density)
		verdict.kind = CLASS_HOT;
	return verdict;
}

const char *heap_class_name(enum heap_class kind)
{
	static const char *const names[HEAP_CLASSES] = {
		[CLASS_COLD] = "cold",
		[CLASS_NOT_COLD] = "notcold",
		[CLASS_HOT] = "hot",
		[CLASS_MIXED] = "mixed",
	};

	return names[kind];
}

const char *metric_name(enum metric metric)
{
	return metrics[metric].name;
}

bool heap_has_metric(const struct heap_set *set, enum metric metric)
{
	return heap_knows(set->schema,
			  HEAP_BIT(metrics[metric].field) | metrics[metric].also_needs);
}

uint64_t heap_weight(const struct heap_set *set, size_t context, enum metric metric,
		     const struct heap_thresholds *thresholds)
{
	if (metric == METRIC_COLD_BYTES &&
	    heap_judge_context(set, context, thresholds).kind != CLASS_COLD)
		return 0;
	return heap_value(set, context, metrics[metric].field);
}
