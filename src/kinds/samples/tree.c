/* Builds the frame tree of a sample profile from its inlined frames and calling contexts. */
#include "src/base/parallel.h"
#include "src/kinds/samples/samples.h"
#include "src/trees/trie.h"

enum {
	RECORDS_PER_PART = 4096,
};

static const char activity[] = "Building the tree";

/* Fill the nodes of one record. Node 0 stands for the frame `first`. */
static bool copy_record(struct node *nodes, const struct sample_set *set, uint32_t root,
			uint32_t first, struct job *job)
{
	const struct sample_frame *frames = set->frames.at;

	nodes[root - first].parent = NONE;
	nodes[root - first].flags = 0;
	for (uint32_t i = root; i < frames[root].end; i++) {
		struct node *node = &nodes[i - first];
		unsigned inherited = node->flags & NODE_DUPLICATE;

		if (!job_tick(job, activity, i, set->frames.len))
			return false;
		node->self = inherited ? 0 : frames[i].total;
		node->name = frames[i].name;
		node->origin = i;
		node->site = frames[i].site;
		for (uint32_t child = i + 1; child < frames[i].end; child = frames[child].end) {
			node->self = saturating_subtract(node->self, frames[child].total);
			nodes[child - first].parent = i - first;
			nodes[child - first].flags =
				NODE_HAS_SITE | inherited |
				(samples_was_inlined(set, child, true) ? NODE_INLINED : 0) |
				(sample_is_duplicate(set, child) ? NODE_DUPLICATE : 0);
		}
		node->total = node->self;
		node->end = frames[i].end - first;
	}
	return true;
}

/* This runs for each record in turn, while its nodes are still in the cache. */
static void add_up_record(struct node *nodes, uint32_t root)
{
	for (uint32_t i = nodes[root].end; --i > root;)
		nodes[nodes[i].parent].total =
			saturating_add(nodes[nodes[i].parent].total, nodes[i].total);
}

struct copier {
	const struct sample_set *set;
	size_t first, end; /* of the records */
	struct node *nodes;
	uint64_t wholes[MOST_WORKERS];
};

static bool copy_part(const struct task *task)
{
	struct copier *copier = task->context;
	const struct sample_set *set = copier->set;
	size_t first = copier->first + task->part * RECORDS_PER_PART;
	uint32_t first_frame = set->records.at[copier->first].frame;
	uint64_t whole = copier->wholes[task->worker];

	for (size_t i = first; i < MIN(first + RECORDS_PER_PART, copier->end); i++) {
		uint32_t root = set->records.at[i].frame;

		if (!copy_record(copier->nodes, set, root, first_frame, task->job))
			return false;
		add_up_record(copier->nodes, root - first_frame);
		whole = saturating_add(whole, copier->nodes[root - first_frame].total);
	}
	copier->wholes[task->worker] = whole;
	return true;
}

static size_t frames_before(const struct sample_set *set, size_t record)
{
	return record < set->records.len ? set->records.at[record].frame : set->frames.len;
}

bool samples_copy_records(struct tree *tree, const struct sample_set *set, size_t first, size_t end,
			  struct job *job)
{
	size_t frames = frames_before(set, end) - frames_before(set, first);

	tree->nodes.len = 0;
	tree->whole = 0;
	if (!vec_reserve(&tree->nodes, frames))
		return job_no_memory(job);

	struct copier copier = { set, first, end, tree->nodes.at };

	tree->nodes.len = frames;
	if (!parallel_run(howmany(end - first, RECORDS_PER_PART), copy_part, &copier, activity,
			  job))
		return false;
	for (size_t i = 0; i < MOST_WORKERS; i++)
		tree->whole = saturating_add(tree->whole, copier.wholes[i]);
	return true;
}

/* Puts a record's nodes under its callers. A node's `end` is reused for its place in the trie. */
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
		if (samples_was_inlined(set, record->frame, false))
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

bool samples_build_tree(const struct data_set *data, bool by_file, struct tree *tree,
			struct job *job)
{
	const struct sample_set *set = &data->profile->samples;

	if (!samples_copy_records(tree, set, 0, set->records.len, job) ||
	    (set->callers.len && !join_contexts(tree, set, job)))
		return false;
	if (set->callers.len)
		tree->whole = tree_weight(tree);
	return true;
}

/* A tree of calling contexts has its calls as nodes already. */
size_t samples_list_calls(const struct data_set *data, uint32_t origin, struct frame_call *calls)
{
	const struct sample_set *set = &data->profile->samples;
	const struct sample_frame *frame = &set->frames.at[origin];
	size_t count = 0;

	for (uint32_t i = 0; !set->callers.len && i < frame->line_count; i++) {
		struct sample_line line = sample_line_at(set, frame->first_line + i);

		for (uint32_t k = 0; calls && k < line.target_count; k++)
			calls[count + k] =
				(struct frame_call){ line.location,
						     set->targets.at[line.first_target + k] };
		count += line.target_count;
	}
	return count;
}
