/* Adds up a few functions' rows of the ranking. */
#include "src/analysis/function_totals.h"

static int compare_names(const void *name, const void *totals)
{
	return compare_numbers(*(const name_id *)name,
			       ((const struct function_totals *)totals)->name);
}

bool function_totals_find(struct function_totals *totals, size_t count, struct study *study,
			  struct job *job)
{
	const struct ranking *ranking = study_ranking(study, false, job);
	const struct heat_thresholds *heat =
		ranking ? study_heat_for(study, UINT64_MAX, job) : NULL;

	if (!heat)
		return false;
	for (size_t i = 0; i < count; i++)
		totals[i].whole = ranking->whole;

	name_id first = totals->name;
	name_id span = totals[count - 1].name - first;

	for (size_t i = 0; i < ranking->rows.len; i++) {
		const struct ranked *row = &ranking->rows.at[i];
		struct function_totals *found =
			row->name - first > span
				? NULL
				: bsearch(&row->name, totals, count, sizeof *found, compare_names);

		if (!found)
			continue;
		found->listed = true;
		found->hot |= count_is_hot(heat, row->max);
		found->self = saturating_add(found->self, row->self);
		found->total = saturating_add(found->total, row->total);
	}
	return true;
}
