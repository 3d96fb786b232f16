#include "src/function/standing.h"

static int compare_names(const void *name, const void *standing)
{
	return compare_numbers(*(const name_id *)name, ((const struct standing *)standing)->name);
}

bool standings_find(struct standing *standings, size_t count, struct study *study, struct job *job)
{
	const struct ranking *ranking = study_ranking(study, false, job);
	const struct heat_thresholds *heat =
		ranking ? study_heat_for(study, UINT64_MAX, job) : NULL;

	if (!heat)
		return false;
	for (size_t i = 0; i < count; i++)
		standings[i].whole = ranking->whole;

	name_id first = standings->name;
	name_id span = standings[count - 1].name - first;

	for (size_t i = 0; i < ranking->rows.len; i++) {
		const struct ranked *row = &ranking->rows.at[i];
		struct standing *found = row->name - first > span
						 ? NULL
						 : bsearch(&row->name, standings, count,
							   sizeof *found, compare_names);

		if (!found)
			continue;
		found->listed = true;
		found->hot |= count_is_hot(heat, row->max);
		found->self = saturating_add(found->self, row->self);
		found->total = saturating_add(found->total, row->total);
	}
	return true;
}
