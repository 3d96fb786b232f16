/* The branches that the user has opened, by path, so that they outlast the tree. */
#ifndef PGO_UI_VIEWS_TREES_LIST_BRANCHES_H
#define PGO_UI_VIEWS_TREES_LIST_BRANCHES_H

#include "ui/views/trees/outline.h"

/* All zeros is none. */
struct branches {
	VEC(struct branch {
		uint64_t key;
		bool open[2]; /* the node and its pool */
	}) known;
	struct index index;
};

/* Open or close a frame or a pool of the outline, and remember it. */
bool branches_set(struct branches *branches, struct outline *outline, struct entry entry, bool open,
		  struct job *job);
/* The same for every frame beneath a node. */
bool branches_set_beneath(struct branches *branches, struct outline *outline, uint32_t top,
			  bool open, struct job *job);
/* Open what was open, in an outline that has just been reset. */
bool branches_recall(const struct branches *branches, struct outline *outline, struct job *job);
void branches_free(struct branches *branches);

#endif
