/* Ranks the functions of a sample profile, and finds each one's largest line count. */
#include "src/kinds/samples/samples.h"

enum {
	PREFETCH_DISTANCE = 32,
	RECORDS_AT_ONCE = 1024,
};

static uint64_t largest_line(const struct sample_set *set, const struct sample_frame *frame)
{
	uint64_t largest = 0;

	for (uint32_t line = 0; line < frame->line_count; line++)
		largest = MAX(largest, sample_line_at(set, frame->first_line + line).count);
	return largest;
}

static bool find_largest_lines(struct ranked *rows, const struct sample_set *set, struct job *job)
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
			__builtin_prefetch(&rows[frame[PREFETCH_DISTANCE].name].max);

		uint64_t count = largest_line(set, frame);

		rows[frame->name].max = MAX(rows[frame->name].max, count);
	}
	return true;
}

/* The lines of a folded frame count as lines of the function that took its weight. */
static bool add_folded_lines(struct ranked *rows, const struct sample_set *set,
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

			rows[owner].max = MAX(rows[owner].max, count);
		}
		ok = job_tick(job, "Ranking", i, tree_size(tree));
	}
	free(owners);
	return ok;
}

/* Only calling contexts join several records under one root. */
bool samples_can_rank_without_tree(const struct data_set *data)
{
	return !data->profile->samples.callers.len;
}

static bool add_records(struct ranking *ranking, const struct sample_set *set, struct job *job)
{
	struct tree part = { 0 };
	bool ok = true;

	for (size_t i = 0; ok && i < set->records.len; i += RECORDS_AT_ONCE)
		ok = samples_copy_records(&part, set, i, MIN(i + RECORDS_AT_ONCE, set->records.len),
					  job) &&
		     ranking_add_tree(ranking, &part, set->records.at[i].frame, job);
	tree_free(&part);
	return ok;
}

bool samples_rank(const struct data_set *data, const struct stack_trees *trees,
		  struct ranking *ranking, struct job *job)
{
	const struct sample_set *set = &data->profile->samples;
	bool ok = ranking_start(ranking, names_count(&data->profile->names), job) &&
		  (trees->folded ? ranking_add_tree(ranking, trees->folded, 0, job)
				 : add_records(ranking, set, job)) &&
		  find_largest_lines(ranking->rows.at, set, job) &&
		  (trees->folded == trees->unfolded ||
		   add_folded_lines(ranking->rows.at, set, trees, job));

	ranking_finish(ranking);
	return ok;
}
