/* A group is the sum of files that can be merged with each other, with their shared warnings. */
#ifndef PGO_FORMATS_MERGING_GROUP_H
#define PGO_FORMATS_MERGING_GROUP_H

#include "formats/merging/file_list.h"

/* Only the first warning of each kind is quoted, since the files are mostly alike. */
struct shared_warning {
	const char *id, *file;
	struct text message;
	size_t files;
};

/* Set `job` and zero the rest. Free it even after a failure. */
struct group {
	struct job *job;
	struct pgo_profile *profile;
	struct merge *merge;
	const char *model; /* the file that gave the group its kind */
	VEC(struct shared_warning) warnings;
	bool has_indexed, has_weighted_heap;
};

bool group_start(struct group *group, const struct load_options *options);
bool group_add(struct group *group, const struct listed_file *file, const struct pgo_profile *from);
/* List a file that has the same records as the latest one, `first`, without adding any counts. */
bool group_list_repeat(struct group *group, const struct listed_file *file,
		       const struct pgo_profile *first);
/* List a file that was left out, with a warning. Returns its entry, or NULL on failure. */
struct merged_file *group_skip(struct group *group, const struct listed_file *file,
			       const char *why);
bool group_finish(struct group *group);
void group_free(struct group *group);

#endif
