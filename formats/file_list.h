/* Lists the files in and below a directory. */
#ifndef PGO_FORMATS_FILE_LIST_H
#define PGO_FORMATS_FILE_LIST_H

#include "src/base/arena.h"
#include "src/base/job.h"
#include "src/base/vec.h"

struct listed_file {
	struct text path; /* followed by a NUL */
	struct text name; /* the path relative to the listed directory */
	uint64_t size;
	int error; /* errno if it could not be examined or entered; else 0 */
};

struct file_list {
	VEC(struct listed_file) files;
	struct arena paths;
};

/* Fill a zeroed list with the regular files, breadth first and by name. Symbolic links are
 * followed, but no directory is entered twice. Free the list even after a failure. */
bool list_directory(const char *path, struct file_list *list, struct job *job);
void file_list_free(struct file_list *list);

#endif
