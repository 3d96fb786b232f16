/* Gathers paths that come in any order, and lays them out as a tree. */
#ifndef PGO_TREES_TRIE_H
#define PGO_TREES_TRIE_H

#include "src/trees/tree.h"

/* All zeros, plus a job, is an empty one. A parent comes before its children. */
struct trie {
	VEC(struct node) nodes;
	struct index index;
	bool by_site; /* siblings of one name stay apart if their sites differ */
	struct job *job;
	size_t unreported; /* frames that have come since the last report of progress */
};

/* Both put a frame under `parent`, which may be NONE, and return its node, or NONE on failure.
 * The first always makes a new node, which the second will never find. */
uint32_t trie_append(struct trie *trie, uint32_t parent, const struct node *frame);
/* Adds the frame's self to an equal child, if there is one, and keeps what the two agree on. */
uint32_t trie_merge(struct trie *trie, uint32_t parent, const struct node *frame);

/* Report progress if enough frames have come, however long each path was. */
bool trie_tick(struct trie *trie, const char *activity, size_t done, size_t total);

/* Move the nodes to the end of a tree, with their totals, and leave the trie empty. */
bool trie_flush(struct trie *trie, struct tree *tree);
void trie_free(struct trie *trie);

#endif
