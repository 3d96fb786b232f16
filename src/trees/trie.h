/* A trie collects paths that come in any order, and lays them out as a frame tree. */
#ifndef PGO_TREES_TRIE_H
#define PGO_TREES_TRIE_H

#include "src/trees/tree.h"

/* Set `job` and zero the rest to make an empty trie. A parent comes before its children. */
struct trie {
	VEC(struct node) nodes;
	struct index index;
	bool by_site; /* siblings of one name stay apart if their sites differ */
	struct job *job;
	size_t unreported; /* frames added since the last report of progress */
};

/* Both functions put a frame under `parent`, which may be NONE, and return its node, or NONE on
 * failure. trie_append() always makes a new node, which trie_merge() will never find. */
uint32_t trie_append(struct trie *trie, uint32_t parent, const struct node *frame);
/* If there is an equal child, add the frame's self weight to it and keep what the two agree on. */
uint32_t trie_merge(struct trie *trie, uint32_t parent, const struct node *frame);

/* Report progress if enough frames have been added since the last report. */
bool trie_tick(struct trie *trie, const char *activity, size_t done, size_t total);

/* Move the nodes to the end of a tree, with their totals, and leave the trie empty. */
bool trie_flush(struct trie *trie, struct tree *tree);
void trie_free(struct trie *trie);

/* Returns where the last trie_flush() put a node. It is valid until a node is added. */
static inline uint32_t trie_flushed_node(const struct trie *trie, uint32_t node)
{
	return trie->nodes.at[node].parent;
}

#endif
