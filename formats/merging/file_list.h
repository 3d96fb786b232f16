/* Lists the files that the inputs of a merge lead to. */
#ifndef PGO_FORMATS_MERGING_FILE_LIST_H
#define PGO_FORMATS_MERGING_FILE_LIST_H

#include "formats/load.h"

struct listed_file {
	const char *path;
	const char *name; /* for messages: the path, less the directory if that is the only input */
	uint32_t place;   /* in the list; an archive's members have the archive's */
	uint32_t input;
	uint64_t weight, size; /* the size is 0 for a pipe */
	uint64_t modified;     /* in nanoseconds */
	struct file_identity identity;
	int error;      /* errno if it could not be examined or entered; else 0 */
	bool was_found; /* in a directory or an archive, rather than named */
	bool is_link, is_directory;
};

struct file_list {
	VEC(struct listed_file) files;
	struct listed_file output; /* if a directory holds the output and no input names it */
	/* The first two names of a file that counts twice, since two inputs lead to it, or NULL. */
	const char *same_file[2];
	struct arena paths;
};

/* Fill a zeroed list. A directory gives its regular files, breadth first and by name. Symbolic
 * links are followed, but each file is listed once, unless one input is given twice or the options
 * say otherwise. Free the list even after a failure. */
bool list_inputs(const struct load_input *inputs, size_t count, const struct load_options *options,
		 struct file_list *list, struct job *job);
void file_list_free(struct file_list *list);

#endif
