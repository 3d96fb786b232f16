/* Weighs the source lines of a heap profile by what they allocate. */
#include "src/kinds/heap/heap.h"

/* Returns the innermost frame that is not folded, or the leaf if all are. */
static const struct heap_frame *allocating_frame(const struct heap_set *set,
						 struct heap_stack stack, const uint64_t *folded)
{
	for (size_t depth = 0; depth < stack.depth; depth++)
		if (!bitset_has(folded, heap_frame_at(set, stack, depth)->name))
			return heap_frame_at(set, stack, depth);
	return heap_frame_at(set, stack, 0);
}

bool heap_count_lines(struct data_set *data, const uint64_t *folded, struct line_counts *lines,
		      struct job *job)
{
	const struct heap_set *set = &data->profile->heap;

	lines->by_offset = lines->folds = true;
	for (size_t i = 0; i < set->contexts.len; i++) {
		const struct heap_frame *frame =
			allocating_frame(set, set->contexts.at[i].stack, folded);
		uint64_t weight = heap_weight(set, i, data->metric, &data->thresholds);

		if (!line_counts_add(lines, line_at_offset(weight, frame->name, frame->location),
				     job) ||
		    !job_tick(job, COUNTING_LINES, i, set->contexts.len))
			return false;
	}
	return true;
}
