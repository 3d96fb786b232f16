/* Reshapes a frame tree by walking its nodes in order and adding the new paths to a trie. */
#include "src/trees/reshape.h"

#include "src/base/bitset.h"
#include "src/base/limits.h"
#include "src/base/sort.h"
#include "src/trees/trie.h"

enum {
	/* Inverting a path with weight at every step would take quadratic space. */
	INVERTED_NODES = 1 << 22,
	INVERTED_NODES_PER_NODE = 16,
	PREFETCHED_ANCESTORS = 4,
	PREFETCH_DISTANCE = 6, /* in starts, for each of those */
};

static bool inherit(struct tree *tree, const struct tree *from, struct job *job)
{
	tree->whole = from->whole;
	for (name_id i = 0; i < names_count(&from->scopes); i++)
		if (names_append(&tree->scopes, names_text(&from->scopes, i), job) == NONE)
			return false;
	return true;
}

/* What became of a frame on the path that is being folded. */
struct fold_step {
	uint32_t end;
	uint32_t node;  /* its own node or, if it is folded, the one that took its self weight */
	uint32_t outer; /* if it is folded, the outermost folded frame since that node; else NONE */
	bool inlined;   /* whether all folded frames since that node are inlined */
	bool anchored;  /* it or an ancestor is outside the set */
	bool moved;     /* it or an ancestor has a new parent, so it may need merging */
};

static bool fold_frame(struct trie *trie, const struct tree *from, uint32_t index, bool matches,
		       struct fold_step *step)
{
	struct node frame = from->nodes.at[index];

	step->end = frame.end;
	step->inlined = (step->outer == NONE || step->inlined) && (frame.flags & NODE_INLINED);
	if (matches && step->anchored) {
		uint64_t *self = &trie->nodes.at[step->node].self;

		*self = saturating_add(*self, frame.self);
		step->outer = step->outer == NONE ? index : step->outer;
		return true;
	}
	if (step->outer != NONE) {
		frame.site = from->nodes.at[step->outer].site;
		if (!step->inlined)
			frame.flags &= ~NODE_INLINED;
		step->moved = true;
	}
	step->node = (step->moved ? trie_merge : trie_append)(trie, step->node, &frame);
	step->outer = NONE;
	step->anchored |= !matches;
	return step->node != NONE;
}

bool tree_fold(struct tree *tree, const struct tree *from, const uint64_t *folded, struct job *job)
{
	struct trie trie = { .by_site = true, .job = job };
	VEC(struct fold_step) path = { 0 };
	bool ok = vec_push(&path, (struct fold_step){ NONE, NONE, NONE }) || job_no_memory(job);

	tree->whole = from->whole;
	for (uint32_t i = 0; ok && i < tree_size(from); i++) {
		while (vec_last(&path)->end <= i)
			path.len--;

		struct fold_step step = *vec_last(&path);

		ok = (from->nodes.at[i].parent != NONE || trie_flush(&trie, tree)) &&
		     fold_frame(&trie, from, i, node_is_among(&from->nodes.at[i], folded), &step) &&
		     (vec_push(&path, step) || job_no_memory(job)) &&
		     job_tick(job, "Folding", i, tree_size(from));
	}
	ok = ok && trie_flush(&trie, tree);
	trie_free(&trie);
	vec_free(&path);
	return ok;
}

/* Returns the nearest node from `node` up that has this name, or NULL. */
static struct node *find_open_call(const struct trie *trie, uint32_t node, name_id name)
{
	for (; node < trie->nodes.len; node = trie->nodes.at[node].parent)
		if (trie->nodes.at[node].name == name)
			return &trie->nodes.at[node];
	return NULL;
}

/* `until` holds, by name, the end of its outermost frame so far. Returns the frame's new node. */
static uint32_t collapse_frame(struct trie *trie, uint32_t parent, const struct node *frame,
			       uint32_t index, uint32_t *until)
{
	bool repeats = index < until[frame->name] && !(frame->flags & NODE_INLINED);
	struct node *outer = repeats ? find_open_call(trie, parent, frame->name) : NULL;

	until[frame->name] = MAX(until[frame->name], frame->end);
	if (!outer)
		return trie_merge(trie, parent, frame);
	outer->self = saturating_add(outer->self, frame->self);
	outer->flags |= NODE_RECURSIVE;
	return (uint32_t)(outer - trie->nodes.at);
}

bool tree_collapse_recursion(struct tree *tree, const struct tree *from, size_t name_count,
			     struct job *job)
{
	struct trie trie = { .by_site = true, .job = job };
	uint32_t *until = array_new(name_count, sizeof *until);
	uint32_t *placed = array_new(tree_size(from), sizeof *placed);
	bool ok = (until && placed) || job_no_memory(job);

	tree->whole = from->whole;
	for (uint32_t i = 0; ok && i < tree_size(from); i++) {
		const struct node *frame = &from->nodes.at[i];
		uint32_t parent = frame->parent == NONE ? NONE : placed[frame->parent];

		ok = (parent != NONE || trie_flush(&trie, tree)) &&
		     (placed[i] = collapse_frame(&trie, parent, frame, i, until)) != NONE &&
		     job_tick(job, "Collapsing recursion", i, tree_size(from));
	}
	ok = ok && trie_flush(&trie, tree);
	trie_free(&trie);
	free(until);
	free(placed);
	return ok;
}

/* Climb from the newest node to the parent of the frame at `index`, and discard the nodes on the
 * way that led to no match. Until tree_add_up(), each node keeps its `end` from the old tree. */
static uint32_t climb(struct tree *tree, uint32_t node, uint32_t index)
{
	for (; node != NONE && tree->nodes.at[node].end <= index;
	     node = tree->nodes.at[node].parent)
		if (node + 1 == tree_size(tree) &&
		    (tree->nodes.at[node].flags & NODE_LEADS_TO_MATCH))
			tree->nodes.len--;
	return node;
}

bool tree_select(struct tree *tree, const struct tree *from, const uint64_t *kept,
		 const uint64_t *dropped, struct job *job)
{
	uint32_t newest = NONE;
	uint32_t match_end = kept ? 0 : NONE;

	for (uint32_t i = 0, turn = 0; i < tree_size(from); turn++) {
		struct node node = from->nodes.at[i];

		if (!job_tick(job, "Filtering the tree", turn, tree_size(from)))
			return false;
		if (node_is_among(&node, dropped)) {
			i = node.end;
			continue;
		}
		if (node_is_among(&node, kept))
			match_end = MAX(match_end, node.end);
		if (i >= match_end) {
			node.self = 0;
			node.flags |= NODE_LEADS_TO_MATCH;
		} else if (!node_is_function(&node)) {
			node.flags |= NODE_LEADS_TO_MATCH; /* so that an emptied scope goes too */
		}
		node.parent = climb(tree, newest, i++);
		newest = tree_size(tree);
		if (!vec_push(&tree->nodes, node))
			return job_no_memory(job);
	}
	climb(tree, newest, NONE);
	return inherit(tree, from, job) && tree_add_up(tree, job);
}

struct regrouping {
	const struct tree *from;
	VEC(struct sort_item) starts; /* the nodes that become roots, keyed by name */
	struct trie trie;
	uint32_t *placed; /* when merging, each old node's index in the trie */
	size_t most_depth;
	const uint64_t *whole_roots;
	bool has_elided;
};

static bool add_start(struct regrouping *work, uint32_t index)
{
	const struct node *node = &work->from->nodes.at[index];
	struct sort_item start = { (uint64_t)node->name << 1 | node_is_function(node), index };

	return vec_push(&work->starts, start) || job_no_memory(work->trie.job);
}

/* The starts lie all over the old tree. Each turn fetches one more ancestor of those to come. */
static void prefetch_paths(const struct regrouping *work, size_t now)
{
	const struct node *nodes = work->from->nodes.at;

	size_t ancestors = work->whole_roots ? 0 : PREFETCHED_ANCESTORS;

	for (size_t height = 0; height <= ancestors; height++) {
		size_t later = now + (PREFETCHED_ANCESTORS + 1 - height) * PREFETCH_DISTANCE;
		uint32_t node = later < work->starts.len ? work->starts.at[later].id : NONE;

		for (size_t i = 0; i < height && node != NONE; i++)
			node = nodes[node].parent;
		if (node != NONE) {
			__builtin_prefetch(&nodes[node]);
			__builtin_prefetch(&nodes[node].flags);
		}
	}
}

/* Build one root at a time, which keeps the trie small enough for the cache. */
static bool regroup(struct tree *tree, struct regrouping *work,
		    bool (*add)(struct regrouping *work, uint32_t start), const char *activity)
{
	const struct sort_item *starts = work->starts.at;
	size_t count = work->starts.len;

	if (!sort_by_key(work->starts.at, count, work->trie.job))
		return false;
	for (size_t i = 0; i < count; i++) {
		bool last = i + 1 == count || starts[i + 1].key != starts[i].key;

		prefetch_paths(work, i);
		if (!add(work, starts[i].id) || (last && !trie_flush(&work->trie, tree)) ||
		    !trie_tick(&work->trie, activity, i, count))
			return false;
	}
	return inherit(tree, work->from, work->trie.job);
}

static void regrouping_free(struct regrouping *work)
{
	vec_free(&work->starts);
	trie_free(&work->trie);
	free(work->placed);
}

static bool add_subtree(struct regrouping *work, uint32_t root)
{
	const struct node *nodes = work->from->nodes.at;

	for (uint32_t i = root; i < nodes[root].end; i++) {
		uint32_t parent = i == root ? NONE : work->placed[nodes[i].parent];

		work->placed[i] = trie_merge(&work->trie, parent, &nodes[i]);
		if (work->placed[i] == NONE ||
		    !job_tick(work->trie.job, "Merging", i - root, nodes[root].end - root))
			return false;
	}
	return true;
}

bool tree_merge(struct tree *tree, const struct tree *from, struct job *job)
{
	struct regrouping work = {
		.from = from,
		.trie.job = job,
		.placed = array_new(tree_size(from), sizeof *work.placed),
	};
	bool ok = (work.placed && vec_reserve(&tree->nodes, tree_size(from))) || job_no_memory(job);

	for (uint32_t root = 0; ok && root < tree_size(from); root = from->nodes.at[root].end)
		ok = add_start(&work, root);
	ok = ok && regroup(tree, &work, add_subtree, "Merging");
	regrouping_free(&work);
	return ok;
}

static bool add_elided(struct regrouping *work, uint32_t root, uint64_t weight)
{
	struct trie *trie = &work->trie;
	struct node rest = { .self = weight,
			     .name = trie->nodes.at[root].name,
			     .origin = NONE,
			     .flags = NODE_ELIDED };

	work->has_elided = true;
	return trie_merge(trie, root, &rest) != NONE;
}

static bool add_reversed_path(struct regrouping *work, uint32_t leaf)
{
	const struct node *nodes = work->from->nodes.at;
	struct node step = { 0 };
	uint32_t node = NONE;

	for (size_t at = leaf, depth = 0; at != NONE && depth < work->most_depth; depth++) {
		const struct node *frame = &nodes[at];

		if (depth && work->whole_roots && !bitset_has(work->whole_roots, nodes[leaf].name))
			return add_elided(work, node, nodes[leaf].self);
		step.name = frame->name;
		step.origin = frame->origin;
		step.flags |= frame->flags & (NODE_SCOPE | NODE_RECURSIVE);
		if ((node = trie_merge(&work->trie, node, &step)) == NONE)
			return false;
		step.site = frame->site;
		step.flags = frame->flags & (NODE_INLINED | NODE_PARTLY_INLINED | NODE_HAS_SITE);
		at = frame->parent;
	}

	uint64_t *self = &work->trie.nodes.at[node].self;

	*self = saturating_add(*self, nodes[leaf].self);
	return true;
}

/* Start a path at each node that has self weight, and count the paths of each length. */
static bool find_paths(struct regrouping *work, uint32_t *lengths)
{
	const struct node *nodes = work->from->nodes.at;
	size_t depth = 0;

	for (uint32_t i = 0; i < tree_size(work->from); i++) {
		depth = tree_next_depth(work->from, i, depth);
		if (!job_tick(work->trie.job, "Inverting", i, tree_size(work->from)) ||
		    (nodes[i].self && !add_start(work, i)))
			return false;
		lengths[MIN(depth, LIMIT_DEPTH)] += nodes[i].self != 0;
	}
	return true;
}

/* Returns the depth at which the inverted tree would pass its size limit, or 0 if it never does. */
static size_t affordable_depth(const struct regrouping *work, const uint32_t *lengths)
{
	uint64_t room = INVERTED_NODES + (uint64_t)INVERTED_NODES_PER_NODE * tree_size(work->from);
	size_t unfinished = work->starts.len;

	for (size_t depth = 0; depth < LIMIT_DEPTH; depth++) {
		unfinished -= lengths[depth];
		if (unfinished > room)
			return depth;
		room -= unfinished;
	}
	return 0;
}

bool tree_invert(struct tree *tree, const struct tree *from, const uint64_t *whole_roots,
		 struct job *job)
{
	struct regrouping work = { .from = from, .trie.job = job, .whole_roots = whole_roots };
	uint32_t lengths[LIMIT_DEPTH + 1] = { 0 };
	bool ok = find_paths(&work, lengths);

	if (ok) {
		tree->cut_depth = affordable_depth(&work, lengths);
		work.most_depth = tree->cut_depth ? tree->cut_depth : SIZE_MAX;
		ok = regroup(tree, &work, add_reversed_path, "Inverting");
		tree->abridged = work.has_elided;
	}
	regrouping_free(&work);
	return ok;
}
