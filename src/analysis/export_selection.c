/* Applies the patterns and the limit of an export to whole records, or to stacks. */
#include "src/analysis/export_selection.h"

#include "src/base/sort.h"

static const char activity[] = "Choosing records";

/* What the patterns make of the names in one record. */
struct verdict {
	const struct matches *matches;
	bool wanted, excluded, excluded_within;
};

struct candidates {
	VEC(struct sort_item) by_weight;
};

static void judge_name(void *context, name_id name, bool inlined)
{
	struct verdict *verdict = context;
	const uint64_t *const *names = verdict->matches->names;

	verdict->wanted |= bitset_has(names[PATTERN_FILTER], name);
	*(inlined ? &verdict->excluded_within : &verdict->excluded) |=
		bitset_has(names[PATTERN_EXCLUDE], name);
}

static bool add_candidate(struct candidates *candidates, size_t id, uint64_t weight,
			  struct job *job)
{
	return vec_push(&candidates->by_weight, (struct sort_item){ ~weight, (uint32_t)id }) ||
	       job_no_memory(job);
}

/* Returns a new bitset of the `limit` heaviest, or NULL on failure. It frees the candidates. */
static uint64_t *keep_heaviest(struct candidates *candidates, size_t limit, size_t ids,
			       struct job *job)
{
	size_t count = candidates->by_weight.len;
	uint64_t *chosen = NULL;

	if (job_ok(job) && (count <= limit || sort_by_key(candidates->by_weight.at, count, job)) &&
	    !(chosen = bitset_new(ids)))
		job_no_memory(job);
	for (size_t i = 0; chosen && i < MIN(count, limit); i++)
		bitset_add(chosen, candidates->by_weight.at[i].id);
	vec_free(&candidates->by_weight);
	return chosen;
}

static bool choose_in(struct choice *choice, const struct data_set *set,
		      const struct matches *matches, size_t limit, struct job *job)
{
	size_t count = profile_records(set->profile, set->id);
	struct candidates candidates = { 0 };

	for (size_t i = 0; i < count && job_tick(job, activity, i, count); i++) {
		struct verdict verdict = { matches, !matches->names[PATTERN_FILTER] };
		uint64_t weight = set->kind->visit_names(set, i, judge_name, &verdict);

		if (verdict.wanted && !verdict.excluded &&
		    !add_candidate(&candidates, i, weight, job))
			break;
	}

	uint64_t *chosen = choice->records[set->id] = keep_heaviest(&candidates, limit, count, job);

	for (size_t i = 0; matches->names[PATTERN_EXCLUDE] && i < count; i++) {
		struct verdict verdict = { matches };

		if (bitset_has(chosen, i))
			set->kind->visit_names(set, i, judge_name, &verdict);
		choice->excluded_within += verdict.excluded_within;
	}
	return chosen != NULL;
}

bool choose_records(struct choice *choice, struct study *study, size_t limit, struct job *job)
{
	const struct matches *matches = study_matches(study, job);

	*choice = (struct choice){ 0 };
	if (!matches)
		return false;
	if (!matches->names[PATTERN_FILTER] && !matches->names[PATTERN_EXCLUDE] &&
	    limit == SIZE_MAX)
		return true;
	for (enum data_id id = 0; id < DATA_SETS; id++) {
		const struct data_set *set = study_data_set(study, id);

		if ((set == study_data(study) || !(set->traits & TRAIT_CALL_ORDER)) &&
		    !choose_in(choice, set, matches, limit, job))
			return false;
	}
	return true;
}

void choice_free(struct choice *choice)
{
	for (enum data_id data = 0; data < DATA_SETS; data++)
		free(choice->records[data]);
}

uint64_t *choose_stacks(const struct tree *tree, size_t limit, struct job *job)
{
	struct candidates candidates = { 0 };

	for (size_t i = 0; i < tree->nodes.len && job_tick(job, activity, i, tree->nodes.len); i++)
		if (tree->nodes.at[i].self &&
		    !add_candidate(&candidates, i, tree->nodes.at[i].self, job))
			break;
	return keep_heaviest(&candidates, limit, tree->nodes.len, job);
}
