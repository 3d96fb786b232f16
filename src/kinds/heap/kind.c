/* The table of operations for heap profiles. */
#include "src/kinds/heap/heap.h"
#include "src/trees/trie.h"

static unsigned traits(const struct data_set *data)
{
	bool bytes = data->metric == METRIC_BYTES || data->metric == METRIC_COLD_BYTES;

	return TRAIT_STACKS | TRAIT_CALLS | TRAIT_LINES | TRAIT_COLUMNS | TRAIT_ALLOCATIONS |
	       (bytes ? TRAIT_BYTES : 0);
}

static bool add_stack(struct trie *trie, const struct heap_set *set, struct heap_stack stack,
		      uint64_t weight)
{
	struct location site = { 0 };
	uint32_t node = NONE;

	for (uint32_t depth = stack.depth; depth-- > 0;) {
		const struct heap_frame *frame = heap_frame_at(set, stack, depth);
		struct node step = {
			.self = depth ? 0 : weight,
			.name = frame->name,
			.origin = set->stack_frames.at[stack.first + depth],
			.site = site,
		};

		if (node != NONE)
			step.flags = NODE_HAS_SITE | (frame->inlined ? NODE_INLINED : 0);
		if ((node = trie_merge(trie, node, &step)) == NONE)
			return false;
		site = frame->location;
	}
	return true;
}

static bool build_tree(const struct data_set *data, bool by_file, struct tree *tree,
		       struct job *job)
{
	const struct heap_set *set = &data->profile->heap;
	struct trie trie = { .by_site = true, .job = job };
	bool ok = true;

	for (size_t i = 0; ok && i < set->contexts.len; i++) {
		struct heap_stack stack = set->contexts.at[i].stack;

		ok = add_stack(&trie, set, stack,
			       heap_weight(set, i, data->metric, &data->thresholds)) &&
		     trie_tick(&trie, "Building the tree", i, set->contexts.len);
	}
	ok = ok && trie_flush(&trie, tree);
	trie_free(&trie);
	tree->whole = tree_weight(tree);
	return ok;
}

/* Calls are not counted, so the allocations beneath a call stand in for its count. The tree has
 * the same nodes by every metric. */
static bool find_frame_calls(struct data_set *data, struct call_graph *graph, struct job *job)
{
	struct data_set by_count = *data;
	struct tree counts = { 0 };
	bool counted = heap_has_metric(&data->profile->heap, METRIC_COUNT);

	by_count.metric = METRIC_COUNT;

	bool ok = !counted || build_tree(&by_count, false, &counts, job);

	for (uint32_t i = 0; ok && i < tree_size(graph->frames); i++) {
		struct graph_call call = call_into_frame(graph->frames, i);

		call.count = counted ? counts.nodes.at[i].total : 0;
		call.flags |= counted ? CALL_HAS_COUNT : 0;
		ok = (call.from == NONE || call_graph_add(graph, call, job)) &&
		     job_tick(job, FINDING_CALLS, i, tree_size(graph->frames));
	}
	tree_free(&counts);
	return ok;
}

static bool rank(const struct data_set *data, const struct stack_trees *trees,
		 struct ranking *ranking, struct job *job)
{
	return rank_tree(ranking, trees->folded, names_count(&data->profile->names), job);
}

static uint64_t visit_names(const struct data_set *data, size_t index, name_visitor *visit,
			    void *context)
{
	const struct heap_set *set = &data->profile->heap;
	struct heap_stack stack = set->contexts.at[index].stack;

	for (size_t depth = 0; depth < stack.depth; depth++)
		visit(context, heap_frame_at(set, stack, depth)->name, false);
	return heap_weight(set, index, data->metric, &data->thresholds);
}

static void mark_symbols(const struct data_set *data, uint64_t *names)
{
	const struct heap_set *set = &data->profile->heap;

	for (size_t i = 0; i < set->frames.len; i++)
		if (!set->frames.at[i].inlined)
			bitset_add(names, set->frames.at[i].name);
}

static bool find_uses(struct data_set *data, name_id name, struct name_uses *uses, struct job *job)
{
	const struct heap_set *set = &data->profile->heap;

	for (size_t i = 0; i < set->frames.len; i++) {
		struct name_use use = { USE_STACK_FRAME,
					data->id,
					name,
					NONE,
					.has_site = true,
					.site = set->frames.at[i].location };

		if (set->frames.at[i].name == name && !name_uses_add(uses, use, job))
			return false;
	}
	return true;
}

static struct fact metric_fact(const struct data_set *data, const char *id, const char *label,
			       enum metric metric)
{
	const struct heap_set *set = &data->profile->heap;
	struct fact fact = { id, label, .unknown = !heap_has_metric(set, metric) };

	for (size_t i = 0; !fact.unknown && i < set->contexts.len; i++)
		fact.value =
			saturating_add(fact.value, heap_weight(set, i, metric, &data->thresholds));
	return fact;
}

/* It lists no flags. A file with only heap data has counter flags, but they mean nothing. */
static bool list_facts(const struct data_set *data, struct facts *facts, struct job *job)
{
	const struct heap_set *set = &data->profile->heap;
	const struct fact version = { "heap_version", "Section version", set->section_version };
	const struct fact list[] = {
		{ "heap_fields", "Fields in the schema", __builtin_popcount(set->schema) },
		{ "contexts", "Contexts", set->contexts.len },
		metric_fact(data, "allocations", "Allocations", METRIC_COUNT),
		metric_fact(data, "bytes", "Bytes ever allocated", METRIC_BYTES),
		metric_fact(data, "cold_bytes", "Cold bytes", METRIC_COLD_BYTES),
		metric_fact(data, "accesses", "Accesses", METRIC_ACCESSES),
		{ "unsymbolised_bytes", "Bytes with no known stack", set->unsymbolised.bytes,
		  .optional = true },
		{ "heap_call_sites", "Call sites", set->call_sites.len, .optional = true },
		{ "sampled_data", "Sampled data symbols", set->data.sampled.len, .optional = true },
		{ "cold_data", "Cold data symbols", set->data.cold.len, .optional = true },
	};

	facts->title = "Heap";
	if (set->from_section)
		facts_add(facts, &version, 1);
	facts_add(facts, list, COUNT_OF(list));
	return true;
}

static bool visit_lookups(const struct data_set *data, lookup_visitor *visit, void *context,
			  struct job *job)
{
	const struct heap_set *set = &data->profile->heap;

	for (uint32_t i = 0; i < set->contexts.len; i++) {
		const struct heap_frame *frame = heap_frame_at(set, set->contexts.at[i].stack, 0);
		struct lookup_part part = {
			frame->name, heap_weight(set, i, data->metric, &data->thresholds),
			0,           i,
			i + 1,       frame->inlined
		};

		if (!visit(context, &part) || !job_tick(job, "Checking", i, set->contexts.len))
			return false;
	}
	return true;
}

const struct kind heap_kind = {
	.traits = traits,
	.build_tree = build_tree,
	.find_frame_calls = find_frame_calls,
	.rank = rank,
	.visit_names = visit_names,
	.describe_function = heap_describe_function,
	.count_lines = heap_count_lines,
	.mark_symbols = mark_symbols,
	.find_uses = find_uses,
	.list_facts = list_facts,
	.visit_lookups = visit_lookups,
};
