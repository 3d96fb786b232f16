#include "src/analysis/census.h"

struct counter_census count_counters(const struct counter_set *set)
{
	struct counter_census census = { 0 };

	for (size_t i = 0; i < set->records.len; i++) {
		const struct counter_record *record = &set->records.at[i];

		census.ran += record->sum > 0;
		census.pseudo += record->pseudo != PSEUDO_NONE;
		if (record->extras == NONE)
			continue;
		census.bitmaps += set->extras.at[record->extras].bitmap.len > 0;
		for (size_t kind = 0; kind < VALUE_KINDS; kind++)
			census.sites[kind] += set->extras.at[record->extras].site_count[kind];
	}
	return census;
}

uint64_t weigh_heap(const struct heap_set *set, enum metric metric,
		    const struct heap_thresholds *thresholds)
{
	uint64_t sum = 0;

	for (size_t context = 0; context < set->contexts.len; context++)
		sum = saturating_add(sum, heap_weight(set, context, metric, thresholds));
	return sum;
}
