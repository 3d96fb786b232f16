/* The table of operations for sample profiles, with their traits and their findings. */
#include "src/kinds/samples/samples.h"

static unsigned traits(const struct data_set *data)
{
	return TRAIT_STACKS | TRAIT_CALLS | TRAIT_COUNTS | TRAIT_SAMPLED |
	       (data->profile->samples.flags & SAMPLES_PROBES ? TRAIT_PROBES : TRAIT_LINES);
}

static uint64_t visit_names(const struct data_set *data, size_t index, name_visitor *visit,
			    void *context)
{
	const struct sample_set *set = &data->profile->samples;
	const struct sample_record *record = &set->records.at[index];
	const struct sample_frame *root = &set->frames.at[record->frame];

	for (size_t i = 0; i < record->caller_count; i++)
		visit(context, set->callers.at[record->first_caller + i].name, false);
	for (size_t i = record->frame; i < root->end; i++)
		visit(context, set->frames.at[i].name, i != record->frame);
	return root->total;
}

static void mark_symbols(const struct data_set *data, uint64_t *names)
{
	const struct sample_set *set = &data->profile->samples;

	for (size_t i = 0; i < set->records.len; i++)
		bitset_add(names, set->frames.at[set->records.at[i].frame].name);
}

static bool add_findings(const struct data_set *data, struct findings *found, struct job *job)
{
	const struct sample_set *set = &data->profile->samples;

	for (size_t i = 0; i < set->records.len; i++) {
		const struct sample_record *record = &set->records.at[i];
		uint64_t max = record->head;

		for (uint32_t id = record->frame; id < set->frames.at[record->frame].end; id++) {
			const struct sample_frame *frame = &set->frames.at[id];

			if (!job_tick(job, "Checking counts", id, set->frames.len))
				return false;
			found->ran |= frame->total > 0;
			for (uint32_t line = 0; line < frame->line_count; line++)
				max = MAX(max, set->lines.at[frame->first_line + line].count);
		}
		found->ran |= max > 0;
		if (max > PLAUSIBLE_COUNT)
			affected_add(&found->implausible, set->frames.at[record->frame].name);
	}
	return findings_warn_if(
		found, set->flags & SAMPLES_PARTIAL, "partial",
		"The profile is partial: a function that it lacks may still be hot. Likely cause: "
		"it was merged with --gen-partial-profile, for code that several programs share.",
		job);
}

const struct kind samples_kind = {
	.weight_name = "weight",
	.nothing_ran =
		"Nothing ever ran: the profile holds no samples. Likely cause: the recording was "
		"too short, or was converted with a binary other than the one that ran.",
	.traits = traits,
	.build_tree = samples_build_tree,
	.list_calls = samples_list_calls,
	.rank = samples_rank,
	.visit_names = visit_names,
	.describe_function = samples_describe_function,
	.mark_symbols = mark_symbols,
	.index_names = samples_index_names,
	.find_uses = samples_find_uses,
	.list_facts = samples_list_facts,
	.add_findings = add_findings,
};
