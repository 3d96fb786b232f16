#include "src/analysis/export_selection.h"

#include "src/base/sort.h"

static const char activity[] = "Choosing records";

struct verdict {
	const struct matches *matches;
	bool wanted, excluded, excluded_within;
	uint64_t weight;
};

struct candidates {
	VEC(struct sort_item) by_weight;
};

static void meet(struct verdict *verdict, name_id name, bool within)
{
	const uint64_t *const *names = verdict->matches->names;

	verdict->wanted |= bitset_has(names[PATTERN_FILTER], name);
	*(within ? &verdict->excluded_within : &verdict->excluded) |=
		bitset_has(names[PATTERN_EXCLUDE], name);
}

static void judge_samples(const struct sample_set *set, size_t index, struct verdict *verdict)
{
	const struct sample_record *record = &set->records.at[index];
	const struct sample_frame *root = &set->frames.at[record->frame];

	for (size_t i = 0; i < record->caller_count; i++)
		meet(verdict, set->callers.at[record->first_caller + i].name, false);
	for (size_t i = record->frame; i < root->end; i++)
		meet(verdict, set->frames.at[i].name, i != record->frame);
	verdict->weight = root->total;
}

static void judge_heap(const struct heap_set *set, size_t index, const struct query *query,
		       struct verdict *verdict)
{
	struct heap_stack stack = set->contexts.at[index].stack;

	for (size_t depth = 0; depth < stack.depth; depth++)
		meet(verdict, heap_frame_at(set, stack, depth)->name, false);
	verdict->weight = heap_weight(set, index, query->metric, &query->thresholds);
}

static void judge_trace(const struct trace_set *set, size_t index, struct verdict *verdict)
{
	const struct trace *trace = &set->traces.at[index];

	for (size_t i = trace->first; i < trace->first + trace->count; i++)
		if (set->entries.at[i] != NONE)
			meet(verdict, set->entries.at[i], false);
	verdict->weight = trace->weight;
}

static void judge(const struct study *study, enum data_id data, size_t index,
		  struct verdict *verdict)
{
	const struct pgo_profile *profile = study_profile(study);

	if (data == DATA_SAMPLES) {
		judge_samples(&profile->samples, index, verdict);
	} else if (data == DATA_HEAP) {
		judge_heap(&profile->heap, index, study_query(study), verdict);
	} else if (data == DATA_TRACES) {
		judge_trace(&profile->traces, index, verdict);
	} else {
		const struct counter_record *record =
			&profile_counters(profile, data)->records.at[index];

		meet(verdict, record->name, false);
		verdict->weight = record->sum;
	}
}

static bool nominate(struct candidates *candidates, size_t id, uint64_t weight, struct job *job)
{
	return vec_push(&candidates->by_weight, (struct sort_item){ ~weight, (uint32_t)id }) ||
	       job_no_memory(job);
}

/* Frees the candidates. */
static uint64_t *elect(struct candidates *candidates, size_t limit, size_t ids, struct job *job)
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

static bool choose_in(struct choice *choice, const struct study *study,
		      const struct matches *matches, enum data_id data, size_t limit,
		      struct job *job)
{
	size_t count = profile_records(study_profile(study), data);
	struct candidates candidates = { 0 };

	for (size_t i = 0; i < count && job_tick(job, activity, i, count); i++) {
		struct verdict verdict = { matches, !matches->names[PATTERN_FILTER] };

		judge(study, data, i, &verdict);
		if (verdict.wanted && !verdict.excluded &&
		    !nominate(&candidates, i, verdict.weight, job))
			break;
	}
	choice->records[data] = elect(&candidates, limit, count, job);
	for (size_t i = 0; data == DATA_SAMPLES && i < count; i++) {
		struct verdict verdict = { matches };

		if (bitset_has(choice->records[data], i))
			judge(study, data, i, &verdict);
		choice->excluded_within += verdict.excluded_within;
	}
	return choice->records[data];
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
	for (enum data_id data = 0; data < DATA_SETS; data++)
		if ((data != DATA_TRACES || study_query(study)->data == DATA_TRACES) &&
		    !choose_in(choice, study, matches, data, limit, job))
			return false;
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
		    !nominate(&candidates, i, tree->nodes.at[i].self, job))
			break;
	return elect(&candidates, limit, tree->nodes.len, job);
}
