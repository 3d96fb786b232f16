/* Figures about the rows of a ranking: how much the patterns keep, and how hot a row is. */
#ifndef PGO_ANALYSIS_RANKED_ROWS_H
#define PGO_ANALYSIS_RANKED_ROWS_H

#include "src/analysis/study.h"

struct kept_rows {
	size_t rows;
	uint64_t self, heaviest;
};

enum heat {
	HEAT_UNKNOWN,
	HEAT_COLD,
	HEAT_WARM,
	HEAT_HOT,
};

static inline bool matches_narrow(const struct matches *matches)
{
	return matches->names[PATTERN_FILTER] || matches->names[PATTERN_EXCLUDE];
}

/* Whether the filter, the exclusion and --ran all keep a row of the data set. */
bool row_is_kept(const struct ranked *row, const struct matches *matches,
		 const struct data_set *set);
/* Adds up those rows. */
struct kept_rows sum_kept_rows(const struct ranking *ranking, const struct matches *matches,
			       const struct data_set *set);

/* `record` is the row's counter record, or NULL. */
enum heat heat_of(const struct heat_thresholds *thresholds, const struct ranked *row,
		  const struct counter_record *record);

#endif
