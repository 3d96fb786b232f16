/* Splits part of a tree into its heaviest paths. */
#ifndef PGO_TREES_HOT_PATHS_H
#define PGO_TREES_HOT_PATHS_H

#include "src/trees/siblings.h"

enum {
	MOST_HOT_PATHS = 100,
};

/* A path goes on from a frame to its heaviest child, for as long as that outweighs the frame's self
 * weight. It may end where it starts. No node lies on two paths. */
struct hot_path {
	uint32_t start, end;
	uint32_t rank;  /* 0 for the path that was found first, which is the heaviest */
	bool is_branch; /* It leaves an earlier path, and does not start at one of the siblings. */
};

struct hot_paths {
	struct hot_path at[MOST_HOT_PATHS];
	size_t count;
	uint32_t siblings; /* how many of the paths are not branches */
};

/* The siblings must be arranged heaviest first, here and below. */
uint32_t hot_path_end(const struct tree *tree, const struct siblings *siblings, uint32_t start);

/* Finds the `most` paths with the heaviest starts, within the first `weighted` siblings of `run`.
 * Each sibling's path is followed by the branches beneath
 * it. While siblings are left, branches take at most half of the places. */
void hot_paths_find(struct hot_paths *paths, const struct tree *tree,
		    const struct siblings *siblings, struct children run, size_t most);

#endif
