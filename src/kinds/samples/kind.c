/* The table of operations for sample profiles, with their traits and their names. */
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

static uint64_t self_of(const struct sample_set *set, uint32_t frame)
{
	const struct sample_frame *frames = set->frames.at;
	uint64_t self = frames[frame].total;

	for (uint32_t child = frame + 1; child < frames[frame].end; child = frames[child].end)
		self = saturating_subtract(self, frames[child].total);
	return self;
}

static bool visit_lookups(const struct data_set *data, lookup_visitor *visit, void *context,
			  struct job *job)
{
	const struct sample_set *set = &data->profile->samples;

	for (uint32_t i = 0, root_end = 0; i < set->frames.len; i++) {
		const struct sample_frame *frame = &set->frames.at[i];
		bool inlined = i < root_end;

		if (inlined && sample_is_duplicate(set, i)) {
			i = frame->end - 1;
			continue;
		}
		root_end = MAX(root_end, frame->end);

		struct lookup_part part = {
			frame->name, self_of(set, i), sample_metadata(set, i).checksum,
			i,           frame->end,      inlined
		};

		if (!visit(context, &part) || !job_tick(job, "Checking", i, set->frames.len))
			return false;
	}
	return true;
}

const struct kind samples_kind = {
	.weight_name = "weight",
	.traits = traits,
	.build_tree = samples_build_tree,
	.list_calls = samples_list_calls,
	.find_calls = samples_find_calls,
	.find_frame_calls = samples_find_frame_calls,
	.can_rank_without_tree = samples_can_rank_without_tree,
	.rank = samples_rank,
	.visit_names = visit_names,
	.describe_function = samples_describe_function,
	.why_no_lines = samples_why_no_lines,
	.count_lines = samples_count_lines,
	.mark_symbols = mark_symbols,
	.index_names = samples_index_names,
	.find_uses = samples_find_uses,
	.list_facts = samples_list_facts,
	.visit_lookups = visit_lookups,
};
