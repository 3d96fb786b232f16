/* Applies the patterns and the limit of an export to whole records, or to stacks. */
#include "src/analysis/export_selection.h"

#include "src/base/sort.h"

static const char activity[] = "Choosing records";

/* Records which patterns match the names in one record. */
struct verdict {
	const struct matches *matches;
	bool wanted, excluded, excluded_within;
};

typedef VEC(struct sort_item) candidate_list;

static void judge_name(void *context, name_id name, bool inlined)
{
	struct verdict *verdict = context;
	const uint64_t *const *names = verdict->matches->names;

	verdict->wanted |= bitset_has(names[PATTERN_FILTER], name);
	*(inlined ? &verdict->excluded_within : &verdict->excluded) |=
		bitset_has(names[PATTERN_EXCLUDE], name);
}

static bool add_candidate(candidate_list *candidates, size_t id, uint64_t weight, struct job *job)
{
	return vec_push(candidates, (struct sort_item){ ~weight, (uint32_t)id }) ||
	       job_no_memory(job);
}

/* Returns a new bitset of the `limit` heaviest, or NULL on failure. It frees the candidates. */
static uint64_t *keep_heaviest(candidate_list *candidates, size_t limit, size_t ids,
			       struct job *job)
{
	size_t count = candidates->len;
	uint64_t *chosen = NULL;

	if (job_ok(job) && (count <= limit || sort_by_key(candidates->at, count, job)) &&
	    !(chosen = bitset_new(ids)))
		job_no_memory(job);
	for (size_t i = 0; chosen && i < MIN(count, limit); i++)
		bitset_add(chosen, candidates->at[i].id);
	vec_free(candidates);
	return chosen;
}

static bool choose_in(struct record_selection *selection, const struct data_set *set,
		      const struct matches *matches, size_t limit, struct job *job)
{
	size_t count = profile_records(set->profile, set->id);
	candidate_list candidates = { 0 };

	for (size_t i = 0; i < count && job_tick(job, activity, i, count); i++) {
		struct verdict verdict = { matches, !matches->names[PATTERN_FILTER] };
		uint64_t weight = set->kind->visit_names(set, i, judge_name, &verdict);

		if (verdict.wanted && !verdict.excluded &&
		    !add_candidate(&candidates, i, weight, job))
			break;
	}

	uint64_t *chosen = selection->records[set->id] =
		keep_heaviest(&candidates, limit, count, job);

	for (size_t i = 0; matches->names[PATTERN_EXCLUDE] && i < count; i++) {
		struct verdict verdict = { matches };

		if (bitset_has(chosen, i))
			set->kind->visit_names(set, i, judge_name, &verdict);
		selection->excluded_within += verdict.excluded_within;
	}
	return chosen != NULL;
}

bool choose_records(struct record_selection *selection, struct study *study, size_t limit,
		    struct job *job)
{
	const struct matches *matches = study_matches(study, job);

	*selection = (struct record_selection){ 0 };
	if (!matches)
		return false;
	if (!matches->names[PATTERN_FILTER] && !matches->names[PATTERN_EXCLUDE] &&
	    limit == SIZE_MAX)
		return true;
	for (enum data_id id = 0; id < DATA_SETS; id++) {
		const struct data_set *set = study_data_set(study, id);

		if ((set == study_data(study) || !(set->traits & TRAIT_CALL_ORDER)) &&
		    !choose_in(selection, set, matches, limit, job))
			return false;
	}
	return true;
}

void record_selection_free(struct record_selection *selection)
{
	for (enum data_id data = 0; data < DATA_SETS; data++)
		free(selection->records[data]);
}

uint64_t *choose_stacks(const struct tree *tree, size_t limit, struct job *job)
{
	candidate_list candidates = { 0 };

	for (size_t i = 0; i < tree->nodes.len && job_tick(job, activity, i, tree->nodes.len); i++)
		if (tree->nodes.at[i].self &&
		    !add_candidate(&candidates, i, tree->nodes.at[i].self, job))
			break;
	return keep_heaviest(&candidates, limit, tree->nodes.len, job);
}
