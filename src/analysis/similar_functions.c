/* Keeps the heaviest of the functions whose names are nearest to a typed one. */
#include "src/analysis/similar_functions.h"

#include "src/base/typos.h"

static unsigned distance_to(struct text typed, struct text name)
{
	size_t colon = text_find_last(name, ':');
	unsigned whole = typo_distance(typed, name);

	return colon == name.len ? whole
				 : MIN(whole, typo_distance(typed, text_from(name, colon + 1)));
}

/* `weights` follows the order of the names. */
static void keep_if_heavy(struct similar_functions *found, uint64_t *weights, struct text name,
			  uint64_t weight)
{
	size_t at = 0;

	while (at < found->count && !text_equal(found->names[at], name))
		at++;
	if (at == found->count && found->count < MOST_SIMILAR)
		found->count++;
	else if (weights[at = MIN(at, MOST_SIMILAR - 1)] >= weight)
		return;
	for (; at && weights[at - 1] < weight; at--) {
		found->names[at] = found->names[at - 1];
		weights[at] = weights[at - 1];
	}
	found->names[at] = name;
	weights[at] = weight;
}

bool find_similar_functions(struct similar_functions *found, struct study *study, struct text typed,
			    struct job *job)
{
	const struct ranking *ranking = study_ranking(study, false, job);
	uint64_t weights[MOST_SIMILAR] = { 0 };
	unsigned nearest = UNLIKE - 1;

	found->count = 0;
	if (!ranking || !catalog_fill(study_catalog(study), NAME_SHORT, job))
		return false;
	for (size_t i = 0; i < ranking->rows.len; i++) {
		const struct ranked *row = &ranking->rows.at[i];
		struct text name = catalog_display(study_catalog(study), row->name, NAME_SHORT);
		unsigned distance = distance_to(typed, name);

		if (!job_tick(job, "Looking for similar names", i, ranking->rows.len))
			return false;
		if (distance < nearest)
			found->count = 0;
		if (distance <= nearest) {
			nearest = distance;
			keep_if_heavy(found, weights, name, row->total);
		}
	}
	return true;
}
