/* Fills the call graph of a sample profile from its call targets, inlined frames and contexts. */
#include "src/kinds/samples/samples.h"

struct call_finder {
	struct data_set *data;
	struct call_graph *graph;
	struct index contexts; /* the nodes by parent, name and site; empty without contexts */
	struct job *job;
};

static uint32_t hash_of_call(uint32_t from, name_id callee, struct location site)
{
	return hash_pair((uint64_t)from << 32 | callee, location_key(site));
}

static bool index_contexts(struct call_finder *finder)
{
	const struct tree *frames = finder->graph->frames;

	for (uint32_t i = 0; i < tree_size(frames); i++) {
		const struct node *node = &frames->nodes.at[i];

		if (node->parent != NONE && !frame_is_only_a_call(node) &&
		    !index_add(&finder->contexts,
			       hash_of_call(node->parent, node->name, node->site), i))
			return job_no_memory(finder->job);
		if (!job_tick(finder->job, FINDING_CALLS, i, tree_size(frames)))
			return false;
	}
	return true;
}

/* A context and its caller's call target count the same calls. Returns that context, or NONE. */
static uint32_t context_of(const struct call_finder *finder, const struct graph_call *call)
{
	struct index_probe probe =
		index_probe(&finder->contexts, hash_of_call(call->from, call->callee, call->site));

	for (uint32_t id; (id = index_next(&finder->contexts, &probe)) != NONE;) {
		const struct node *node = &finder->graph->frames->nodes.at[id];

		if (node->parent == call->from && node->name == call->callee &&
		    location_key(node->site) == location_key(call->site))
			return id;
	}
	return NONE;
}

static bool add_targets(struct call_finder *finder, uint32_t node, uint32_t frame)
{
	const struct sample_set *set = &finder->data->profile->samples;
	uint32_t first = set->frames.at[frame].first_line;

	for (uint32_t i = first; i < first + set->frames.at[frame].line_count; i++) {
		struct sample_line line = sample_line_at(set, i);

		for (uint32_t k = 0; k < line.target_count; k++) {
			struct call_target target = set->targets.at[line.first_target + k];
			struct graph_call call = {
				target.count,  node,
				target.name,   NONE,
				line.location, .flags = CALL_HAS_COUNT | CALL_EXACT | CALL_HAS_SITE
			};

			if (finder->contexts.len)
				call.to = context_of(finder, &call);
			if (!call_graph_add(finder->graph, call, finder->job))
				return false;
		}
	}
	return true;
}

/* A context has a head count. Otherwise LLVM estimates a frame's entries from its first line. */
static struct graph_call counted_call(const struct data_set *data, const struct tree *frames,
				      uint32_t node)
{
	struct graph_call call = call_into_frame(frames, node);
	uint32_t frame = frames->nodes.at[node].origin;

	if (frame == NONE)
		return call;
	if (data->index.parent[frame] == NONE)
		call.count = samples_record_of(&data->profile->samples, frame)->head;
	call.flags |= CALL_HAS_COUNT | (call.count ? CALL_EXACT : 0);
	if (!call.count)
		call.count = data->index.entries[frame];
	return call;
}

/* A duplicate's samples are in its function's own record, so its call leads to that. */
static bool add_duplicate(struct call_finder *finder, uint32_t node)
{
	if (!data_set_index(finder->data, finder->job))
		return false;

	struct graph_call call = counted_call(finder->data, finder->graph->frames, node);

	call.to = NONE;
	return call_graph_add(finder->graph, call, finder->job);
}

bool samples_find_calls(struct data_set *data, struct call_graph *graph, struct job *job)
{
	struct call_finder finder = { data, graph, .job = job };
	const struct sample_set *set = &data->profile->samples;
	const struct tree *frames = graph->frames;
	bool ok = (vec_reserve(&graph->calls, set->targets.len) || job_no_memory(job)) &&
		  (!set->callers.len || index_contexts(&finder));

	for (uint32_t i = 0; ok && i < tree_size(frames); i++) {
		const struct node *node = &frames->nodes.at[i];

		if (frame_is_only_a_call(node)) {
			ok = add_duplicate(&finder, i);
			i = node->end - 1;
		} else if (node->origin != NONE) {
			ok = add_targets(&finder, i, node->origin);
		}
		ok = ok && job_tick(job, FINDING_CALLS, i, tree_size(frames));
	}
	index_free(&finder.contexts);
	return ok;
}

/* Where a call target leads to the frame too, the larger of the two counts is kept. */
bool samples_find_frame_calls(struct data_set *data, struct call_graph *graph, struct job *job)
{
	const struct tree *frames = graph->frames;
	uint64_t *targeted = bitset_new(tree_size(frames));
	bool ok = (targeted || job_no_memory(job)) && data_set_index(data, job);

	for (size_t i = 0; ok && i < graph->calls.len; i++) {
		struct graph_call *target = &graph->calls.at[i];

		if (target->to == NONE)
			continue;

		struct graph_call call = counted_call(data, frames, target->to);

		bitset_add(targeted, target->to);
		target->how = call.how;
		if (call.count > target->count)
			*target = call;
	}
	for (uint32_t i = 0; ok && i < tree_size(frames); i++) {
		const struct node *node = &frames->nodes.at[i];

		if (frame_is_only_a_call(node))
			i = node->end - 1;
		else if (node->parent != NONE && !bitset_has(targeted, i))
			ok = call_graph_add(graph, counted_call(data, frames, i), job);
		ok = ok && job_tick(job, FINDING_CALLS, i, tree_size(frames));
	}
	free(targeted);
	return ok;
}
