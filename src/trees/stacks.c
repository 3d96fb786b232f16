/* The trees of data sets that hold stacks: samples and the heap. */
#include "src/trees/grow.h"
#include "src/trees/trie.h"

static const char activity[] = "Building the tree";

/* Fill the nodes of one record, at the indexes of its frames. */
static bool copy_record(struct node *nodes, const struct sample_set *set, uint32_t root,
			struct job *job)
{
	const struct sample_frame *frames = set->frames.at;

	nodes[root].parent = NONE;
	nodes[root].flags = 0;
	for (uint32_t i = root; i < frames[root].end; i++) {
		struct node *node = &nodes[i];
		unsigned inherited = node->flags & NODE_DUPLICATE;

		if (!job_tick(job, activity, i, set->frames.len))
			return false;
		node->self = inherited ? 0 : frames[i].total;
		node->name = frames[i].name;
		node->origin = i;
		node->site = frames[i].site;
		for (uint32_t child = i + 1; child < frames[i].end; child = frames[child].end) {
			node->self = saturating_subtract(node->self, frames[child].total);
			nodes[child].parent = i;
			nodes[child].flags = NODE_INLINED | NODE_HAS_SITE | inherited |
					     (sample_is_duplicate(set, child) ? NODE_DUPLICATE : 0);
		}
	}
	return true;
}

static bool copy_records(struct tree *tree, const struct sample_set *set, struct job *job)
{
	if (!vec_reserve(&tree->nodes, set->frames.len))
		return job_no_memory(job);
	tree->nodes.len = set->frames.len;
	for (size_t i = 0; i < set->records.len; i++)
		if (!copy_record(tree->nodes.at, set, set->records.at[i].frame, job))
			return false;
	return true;
}

/* Hang a record's nodes under its callers. Each keeps its node of the trie in `end`. */
static bool add_context(struct trie *trie, const struct sample_set *set,
			const struct sample_record *record, struct node *nodes)
{
	struct node step = { .origin = NONE, .flags = NODE_UNRECORDED };
	struct node *root = &nodes[record->frame];
	uint32_t caller = NONE;

	for (uint32_t i = 0; i < record->caller_count; i++) {
		const struct context_caller *from = &set->callers.at[record->first_caller + i];

		step.name = from->name;
		if ((caller = trie_merge(trie, caller, &step)) == NONE)
			return false;
		step.site = from->site;
		step.flags |= NODE_HAS_SITE;
	}
	root->site = step.site;
	if (caller != NONE) {
		root->flags |= NODE_HAS_SITE;
		if (sample_metadata(set, record->frame).attributes & ATTRIBUTE_WAS_INLINED)
			root->flags |= NODE_INLINED;
	}
	for (uint32_t i = record->frame; i < set->frames.at[record->frame].end; i++) {
		uint32_t parent = i == record->frame ? caller : nodes[nodes[i].parent].end;

		nodes[i].end = trie_merge(trie, parent, &nodes[i]);
		if (nodes[i].end == NONE || !trie_tick(trie, activity, i, set->frames.len))
			return false;
	}
	return true;
}

static bool join_contexts(struct tree *tree, const struct sample_set *set, struct job *job)
{
	struct trie trie = { .by_site = true, .job = job };
	bool ok = true;

	for (size_t i = 0; ok && i < set->records.len; i++)
		ok = add_context(&trie, set, &set->records.at[i], tree->nodes.at);
	tree->nodes.len = 0;
	ok = ok && trie_flush(&trie, tree);
	trie_free(&trie);
	return ok;
}

bool tree_of_samples(struct tree *tree, const struct sample_set *set, struct job *job)
{
	if (!copy_records(tree, set, job) ||
	    !(set->callers.len ? join_contexts(tree, set, job) : tree_add_up(tree, job)))
		return false;
	tree->whole = tree_weight(tree);
	return true;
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

bool tree_of_heap(struct tree *tree, const struct heap_set *set, enum metric metric,
		  const struct heap_thresholds *thresholds, struct job *job)
{
	struct trie trie = { .by_site = true, .job = job };
	bool ok = true;

	for (size_t i = 0; ok && i < set->contexts.len; i++) {
		struct heap_stack stack = set->contexts.at[i].stack;

		ok = add_stack(&trie, set, stack, heap_weight(set, i, metric, thresholds)) &&
		     trie_tick(&trie, activity, i, set->contexts.len);
	}
	ok = ok && trie_flush(&trie, tree);
	trie_free(&trie);
	tree->whole = tree_weight(tree);
	return ok;
}
