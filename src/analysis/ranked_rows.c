/* Adds up the rows of a ranking that the patterns keep, and classes a row as hot or cold. */
#include "src/analysis/ranked_rows.h"

static bool row_ran(const struct ranked *row, const struct data_set *set)
{
	return row->max || (row->record != NONE && record_ran(data_set_record(set, row->record)));
}

bool row_is_kept(const struct ranked *row, const struct matches *matches,
		 const struct data_set *set)
{
	return matches_keep(matches, row->name) &&
	       (set->ran == RAN_ANY || ran_filter_keeps(set->ran, row_ran(row, set)));
}

struct kept_rows sum_kept_rows(const struct ranking *ranking, const struct matches *matches,
			       const struct data_set *set)
{
	struct kept_rows kept = { 0 };
	bool keeps_all = !matches_narrow(matches) && set->ran == RAN_ANY;

	for (size_t i = 0; i < ranking->rows.len; i++) {
		const struct ranked *row = &ranking->rows.at[i];

		if (!keeps_all && !row_is_kept(row, matches, set))
			continue;
		kept.rows++;
		kept.self = saturating_add(kept.self, row->self);
		kept.heaviest = MAX(kept.heaviest, row->self);
	}
	return kept;
}

enum heat heat_of(const struct heat_thresholds *thresholds, const struct ranked *row,
		  const struct counter_record *record)
{
	if (record && record->pseudo)
		return record->pseudo == PSEUDO_HOT ? HEAT_HOT : HEAT_WARM;
	if (!thresholds->known)
		return HEAT_UNKNOWN;
	if (row->max >= thresholds->hot)
		return HEAT_HOT;
	return row->max <= thresholds->cold ? HEAT_COLD : HEAT_WARM;
}
