/* Describes one function of a heap profile from the call stacks that pass through it. */
#include "src/kinds/heap/heap.h"

/* `callee` is NULL where the caller allocates. */
static struct edge edge_between(const struct heap_frame *caller, const struct heap_frame *callee,
				uint64_t weight, uint32_t context)
{
	struct edge edge = { caller->name,     NONE,
			     caller->location, .flags = RELATION_HAS_WEIGHT,
			     .weight = weight, .copy = NONE,
			     .from = context,  .until = context + 1 };

	if (callee) {
		edge.callee = callee->name;
		edge.call = !callee->inlined;
		edge.flags |= callee->inlined ? RELATION_INLINED : RELATION_CALLED;
	}
	return edge;
}

/* `own` is the bitset of the function's frames. */
static bool add_context(const struct data_set *data, struct function_details *details,
			const uint64_t *own, uint32_t context, struct job *job)
{
	const struct heap_set *set = &data->profile->heap;
	struct heap_stack stack = set->contexts.at[context].stack;
	uint64_t weight = 0;

	for (size_t depth = 0; depth < stack.depth; depth++) {
		if (!bitset_has(own, set->stack_frames.at[stack.first + depth]))
			continue;

		const struct heap_frame *frame = heap_frame_at(set, stack, depth);
		const struct heap_frame *callee =
			depth ? heap_frame_at(set, stack, depth - 1) : NULL;

		weight = heap_weight(set, context, data->metric, &data->thresholds);
		if (!details_add_callee(details, edge_between(frame, callee, weight, context), job))
			return false;
		if (depth + 1 < stack.depth &&
		    !details_add_caller(details,
					edge_between(heap_frame_at(set, stack, depth + 1), frame,
						     weight, context),
					job))
			return false;
	}
	details->chosen_total = details->total = saturating_add(details->total, weight);
	return true;
}

bool heap_describe_function(struct data_set *data, struct function_details *details,
			    struct job *job)
{
	const struct heap_set *set = &data->profile->heap;
	uint64_t *own = bitset_new(set->frames.len);
	bool ok = own || job_no_memory(job);

	details->copy = NONE;
	for (size_t i = 0; ok && i < set->frames.len; i++)
		if (set->frames.at[i].name == details->name)
			bitset_add(own, i);
	for (uint32_t i = 0; ok && i < set->contexts.len; i++)
		ok = add_context(data, details, own, i, job) &&
		     job_tick(job, GATHERING, i, set->contexts.len);
	free(own);
	return ok;
}
