/* The functions of one data set, with their weights, in no particular order. */
#ifndef PGO_ANALYSIS_RANKING_H
#define PGO_ANALYSIS_RANKING_H

#include "src/model/names.h"

struct ranked {
	uint64_t self, total;
	uint64_t max; /* its largest counter or line count */
	name_id name;
	uint32_t record; /* for counters; else NONE, as for a group of several */
};

struct ranking {
	VEC(struct ranked) rows;
	uint64_t whole; /* the sum of all selves */
};

#endif
