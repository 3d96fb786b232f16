/* Reads a directory of profiles as one profile. */
#ifndef PGO_FORMATS_DIRECTORY_H
#define PGO_FORMATS_DIRECTORY_H

#include "formats/load.h"

/* Merge the files in and below the directory, in the order of their names. Files that are not
 * profiles are ignored. A profile that is unreadable, or conflicts with the earlier ones, gets a
 * "skipped-file" warning. Returns NULL on failure, which includes finding nothing to merge. */
struct pgo_profile *directory_load(const char *path, const struct load_options *options,
				   struct job *job);

#endif
