#include "src/analysis/function/gather.h"

/* `callee` is NULL where the caller allocates. */
static struct edge edge_between(const struct heap_frame *caller, const struct heap_frame *callee,
				uint64_t weight, uint32_t context)
{
	struct edge edge = { caller->name,     NONE,
			     caller->location, .flags = RELATION_HAS_WEIGHT,
			     .weight = weight, .frame = NONE,
			     .from = context,  .until = context + 1 };

	if (callee) {
		edge.callee = callee->name;
		edge.call = !callee->inlined;
		edge.flags |= callee->inlined ? RELATION_INLINED : RELATION_CALLED;
	}
	return edge;
}

static bool add_frame(struct gather *gather, const struct heap_set *set, uint32_t context,
		      size_t depth, uint64_t weight)
{
	struct heap_stack stack = set->contexts.at[context].stack;
	const struct heap_frame *frame = heap_frame_at(set, stack, depth);
	struct edge edge = edge_between(frame, depth ? heap_frame_at(set, stack, depth - 1) : NULL,
					weight, context);

	gather_total(gather, weight, context, context + 1);
	if (!gather_callee(gather, &edge))
		return false;
	if (depth + 1 == stack.depth)
		return true;
	edge = edge_between(heap_frame_at(set, stack, depth + 1), frame, weight, context);
	return gather_caller(gather, &edge);
}

bool gather_heap(struct gather *gather, const struct heap_set *set, const struct query *query)
{
	uint64_t *own = bitset_new(set->frames.len);
	bool ok = own || job_no_memory(gather->job);

	for (size_t i = 0; ok && i < set->frames.len; i++)
		if (set->frames.at[i].name == gather->name)
			bitset_add(own, i);
	for (uint32_t i = 0; ok && i < set->contexts.len; i++) {
		struct heap_stack stack = set->contexts.at[i].stack;

		for (size_t depth = 0; ok && depth < stack.depth; depth++)
			if (bitset_has(own, set->stack_frames.at[stack.first + depth]))
				ok = add_frame(
					gather, set, i, depth,
					heap_weight(set, i, query->metric, &query->thresholds));
		ok = ok && job_tick(gather->job, GATHERING, i, set->contexts.len);
	}
	free(own);
	return ok;
}
