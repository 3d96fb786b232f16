/* The source files of a counter profile's functions, and the folders that hold them. */
#ifndef PGO_KINDS_COUNTERS_FILES_H
#define PGO_KINDS_COUNTERS_FILES_H

#include "src/kinds/kind.h"
#include "src/trees/trie.h"

/* A file or a folder. */
struct file_entry {
	uint32_t parent; /* the folder that holds it, or NONE */
	uint32_t node;   /* in the trie; NONE until a function within it is added */
	/* A folder that holds nothing but one other folder has no row. It joins that one's name. */
	bool has_row;
	bool has_child;
};

/* All zeros is an empty one. */
struct file_tree {
	bool in_folders;
	uint32_t functions;             /* with the namesakes */
	struct names paths;             /* A folder's path ends in a slash. */
	VEC(struct file_entry) entries; /* by path */
	uint32_t *file_of;              /* by function */
};

/* Finds the files of all the data set's functions. Free the result after a failure too. */
bool file_tree_start(struct file_tree *files, const struct data_set *data, struct job *job);
/* Returns the node of a function's file, which it adds to the trie with its folders on first use.
 * Their names go into `scopes`. It returns NONE on failure. */
uint32_t file_tree_enter(struct file_tree *files, uint32_t function, struct trie *trie,
			 struct names *scopes);
void file_tree_free(struct file_tree *files);

#endif
