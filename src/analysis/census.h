/* What a data set holds, beyond LLVM's summary. */
#ifndef PGO_ANALYSIS_CENSUS_H
#define PGO_ANALYSIS_CENSUS_H

#include "src/model/counters.h"
#include "src/model/heap/weigh.h"

struct counter_census {
	uint64_t ran, pseudo, bitmaps; /* records */
	uint64_t sites[VALUE_KINDS];
};

struct counter_census count_counters(const struct counter_set *set);
uint64_t weigh_heap(const struct heap_set *set, enum metric metric,
		    const struct heap_thresholds *thresholds);

#endif
