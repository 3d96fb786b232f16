/* Collects loaded files into one profile, and decides which files belong in it.
 * Files that cannot be merged with each other go into separate groups, one of which is chosen at
 * the end. So no file decides the kind of the result just by coming first. */
#ifndef PGO_FORMATS_MERGING_COLLECTION_H
#define PGO_FORMATS_MERGING_COLLECTION_H

#include "formats/load_file.h"
#include "formats/merging/file_list.h"

struct collection;

/* Returns NULL on failure. */
struct collection *collection_new(const struct load_options *options, struct job *job);
/* Returns names that are indexed by GUID and change only when a file is added, or NULL. */
const struct names *collection_names(const struct collection *collection);

/* Add a file's profile or, if it has none, note the error that loading it gave. */
bool collection_add(struct collection *collection, const struct listed_file *listed,
		    const struct loaded_file *file, const struct pgo_error *error);
/* Whether the file of the latest call was merged, and not skipped. */
bool collection_took_latest(const struct collection *collection);
/* Call these two after adding `first`: once for each file that repeats its records, and then once
 * with the weighted sum of those files. */
bool collection_add_repeat(struct collection *collection, const struct listed_file *listed,
			   const struct pgo_profile *first);
bool collection_add_repeated_counts(struct collection *collection, const struct pgo_profile *sum,
				    size_t files);

/* Returns the merged profile, which the caller frees, or NULL on failure.
 * `container` is what holds the files, such as "this directory", or NULL if they were named. */
struct pgo_profile *collection_finish(struct collection *collection, const struct file_list *list,
				      const char *container);
void collection_free(struct collection *collection);

#endif
