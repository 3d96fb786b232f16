/* The table of operations for heap profiles. */
#include "src/kinds/kind.h"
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

static bool add_findings(const struct data_set *data, struct findings *findings, struct job *job)
{
	findings->ran |= data->profile->heap.contexts.len > 0;
	return true;
}

const struct kind heap_kind = {
	.nothing_ran = "Nothing was allocated: the profile holds no contexts. Likely cause: the "
		       "program had no debug information, or llvm-profdata dropped the contexts "
		       "while merging an indexed file.",
	.traits = traits,
	.build_tree = build_tree,
	.rank = rank,
	.visit_names = visit_names,
	.find_uses = find_uses,
	.add_findings = add_findings,
};
