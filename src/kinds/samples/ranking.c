/* Ranks the functions of a sample profile, and finds each one's largest line count. */
#include "src/kinds/samples/samples.h"

enum {
	PREFETCH_DISTANCE = 32,
};

static uint64_t largest_line(const struct sample_set *set, const struct sample_frame *frame)
{
	uint64_t largest = 0;

	for (uint32_t line = 0; line < frame->line_count; line++)
		largest = MAX(largest, set->lines.at[frame->first_line + line].count);
	return largest;
}

static bool find_largest_lines(uint64_t *largest, const struct sample_set *set, struct job *job)
{
	for (uint32_t i = 0, root_end = 0; i < set->frames.len; i++) {
		const struct sample_frame *frame = &set->frames.at[i];

		if (!job_tick(job, "Ranking", i, set->frames.len))
			return false;
		if (i < root_end && sample_is_duplicate(set, i)) {
			i = frame->end - 1;
			continue;
		}
		root_end = MAX(root_end, frame->end);
		if (i + PREFETCH_DISTANCE < set->frames.len)
			__builtin_prefetch(&largest[frame[PREFETCH_DISTANCE].name]);

		uint64_t count = largest_line(set, frame);

		largest[frame->name] = MAX(largest[frame->name], count);
	}
	return true;
}

/* The lines of a folded frame count as lines of the function that took its weight. */
static bool add_folded_lines(uint64_t *largest, const struct sample_set *set,
			     const struct stack_trees *trees, struct job *job)
{
	const struct tree *tree = trees->unfolded;
	name_id *owners = array_new(tree_size(tree), sizeof *owners);
	bool ok = owners || job_no_memory(job);

	for (uint32_t i = 0; ok && i < tree_size(tree); i++) {
		const struct node *node = &tree->nodes.at[i];
		name_id above = node->parent == NONE ? NONE : owners[node->parent];
		name_id owner = owners[i] =
			node_is_among(node, trees->folded_names) ? above : node->name;

		if (owner != NONE && node->origin != NONE && !(node->flags & NODE_DUPLICATE)) {
			uint64_t count = largest_line(set, &set->frames.at[node->origin]);

			largest[owner] = MAX(largest[owner], count);
		}
		ok = job_tick(job, "Ranking", i, tree_size(tree));
	}
	free(owners);
	return ok;
}

bool samples_rank(const struct data_set *data, const struct stack_trees *trees,
		  struct ranking *ranking, struct job *job)
{
	const struct sample_set *set = &data->profile->samples;
	size_t name_count = names_count(&data->profile->names);
	uint64_t *largest = array_new(name_count, sizeof *largest);
	bool ok = (largest || job_no_memory(job)) &&
		  rank_tree(ranking, trees->folded, name_count, job) &&
		  find_largest_lines(largest, set, job) &&
		  (trees->folded == trees->unfolded || add_folded_lines(largest, set, trees, job));

	for (size_t i = 0; ok && i < ranking->rows.len; i++)
		ranking->rows.at[i].max = largest[ranking->rows.at[i].name];
	free(largest);
	return ok;
}
