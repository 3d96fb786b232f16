/* Connects each data set of a profile to its kind. */
#include "src/kinds/kind.h"

static const struct {
	const struct kind *kind;
	enum data_id weighed_by;
} kinds[DATA_SETS] = {
	[DATA_COUNTS] = { &counters_kind, DATA_COUNTS },
	[DATA_CS_COUNTS] = { &counters_kind, DATA_CS_COUNTS },
	[DATA_SAMPLES] = { &samples_kind, DATA_SAMPLES },
	[DATA_HEAP] = { &heap_kind, DATA_HEAP },
	[DATA_TRACES] = { &traces_kind, DATA_COUNTS },
};

void data_set_choose_kind(struct data_set *set)
{
	set->kind = kinds[set->id].kind;
	set->weighed_by = kinds[set->id].weighed_by;
	set->counters = profile_counters(set->profile, set->id);
	set->traits = set->kind->traits(set);
}

const struct name_index *data_set_index(struct data_set *set, struct job *job)
{
	if (set->index.first || set->kind->index_names(set, &set->index, job))
		return &set->index;
	name_index_free(&set->index);
	return NULL;
}
