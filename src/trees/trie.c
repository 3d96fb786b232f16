/* Finds a trie's nodes through a hash index, and moves them into depth-first order. */
#include "src/trees/trie.h"

enum {
	FRAMES_PER_REPORT = 8192,
	SMALL_INDEX = 128, /* in slots */
	PREFETCH_DISTANCE = 16,
};

uint32_t trie_append(struct trie *trie, uint32_t parent, const struct node *frame)
{
	trie->unreported++;
	if (!vec_push(&trie->nodes, *frame)) {
		job_no_memory(trie->job);
		return NONE;
	}
	vec_last(&trie->nodes)->parent = parent;
	return (uint32_t)trie->nodes.len - 1;
}

static void merge_into(struct node *node, const struct node *frame)
{
	const unsigned inlining = NODE_INLINED | NODE_PARTLY_INLINED;
	unsigned either = node->flags | frame->flags;

	node->self = saturating_add(node->self, frame->self);
	if (location_key(node->site) != location_key(frame->site))
		node->flags &= ~NODE_HAS_SITE;
	node->flags |= frame->flags & NODE_RECURSIVE;
	if (frame->flags & NODE_UNRECORDED)
		return;
	if (node->flags & NODE_UNRECORDED) {
		node->origin = frame->origin;
		node->flags =
			(frame->flags & (node->flags | ~NODE_HAS_SITE)) | (either & NODE_RECURSIVE);
		return;
	}
	if (node->origin != frame->origin)
		node->origin = NONE;
	node->flags = (node->flags & frame->flags) | (either & (NODE_PSEUDO | NODE_RECURSIVE));
	if ((either & inlining) && !(node->flags & NODE_INLINED))
		node->flags |= NODE_PARTLY_INLINED;
}

uint32_t trie_merge(struct trie *trie, uint32_t parent, const struct node *frame)
{
	uint64_t site = trie->by_site ? location_key(frame->site) : 0;
	struct index_probe probe =
		index_probe(&trie->index, hash_pair((uint64_t)parent << 32 | frame->name, site));
	uint32_t id;

	while ((id = index_next(&trie->index, &probe)) != NONE) {
		struct node *node = &trie->nodes.at[id];

		if (node->parent == parent && node->name == frame->name &&
		    node_is_function(node) == node_is_function(frame) &&
		    (!trie->by_site || location_key(node->site) == site)) {
			trie->unreported++;
			merge_into(node, frame);
			return id;
		}
	}
	id = trie_append(trie, parent, frame);
	if (id != NONE && !index_add(&trie->index, probe.hash, id)) {
		job_no_memory(trie->job);
		return NONE;
	}
	return id;
}

bool trie_tick(struct trie *trie, const char *activity, size_t done, size_t total)
{
	if (trie->unreported < FRAMES_PER_REPORT)
		return true;
	trie->unreported = 0;
	return job_step(trie->job, activity, done, total);
}

/* Work out each node's total, and store the size of its subtree in `end`. */
static bool add_up(struct trie *trie)
{
	struct node *nodes = trie->nodes.at;
	size_t count = trie->nodes.len;

	for (size_t i = 0; i < count; i++) {
		nodes[i].total = nodes[i].self;
		nodes[i].end = 1;
	}
	for (size_t i = count; i-- > 0;) {
		uint32_t parent = nodes[i].parent;

		if (!job_tick(trie->job, "Adding up", count - i, count))
			return false;
		if (parent != NONE) {
			nodes[parent].total = saturating_add(nodes[parent].total, nodes[i].total);
			nodes[parent].end += nodes[i].end;
		}
	}
	return true;
}

/* Most roots are small, and clearing their index is quicker than growing a new one. */
static void empty_index(struct index *index)
{
	if (index->capacity > SMALL_INDEX)
		index_free(index);
	else if (index->len)
		memset(index->slots, 0, index->capacity * sizeof *index->slots);
	index->len = 0;
}

bool trie_flush(struct trie *trie, struct tree *tree)
{
	struct node *nodes = trie->nodes.at;
	size_t count = trie->nodes.len;
	uint32_t next_root = tree_size(tree);

	empty_index(&trie->index);
	if (!vec_reserve(&tree->nodes, count))
		return job_no_memory(trie->job);
	if (!add_up(trie))
		return false;
	/* Once a node is moved, `parent` holds its new index and `end` that of its next child. */
	for (size_t i = 0; i < count; i++) {
		struct node node = nodes[i];
		uint32_t *next = node.parent == NONE ? &next_root : &nodes[node.parent].end;
		uint32_t place = *next;

		if (!job_tick(trie->job, "Arranging the tree", i, count))
			return false;
		if (i + PREFETCH_DISTANCE < count && nodes[i + PREFETCH_DISTANCE].parent != NONE)
			__builtin_prefetch(&nodes[nodes[i + PREFETCH_DISTANCE].parent].end);
		node.end = *next += node.end;
		if (node.parent != NONE)
			node.parent = nodes[node.parent].parent;
		tree->nodes.at[place] = node;
		nodes[i].parent = place;
		nodes[i].end = place + 1;
	}
	tree->nodes.len += count;
	trie->nodes.len = 0;
	return true;
}

void trie_free(struct trie *trie)
{
	vec_free(&trie->nodes);
	index_free(&trie->index);
}
