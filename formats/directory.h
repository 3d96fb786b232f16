/* A directory of profiles, read as one. */
#ifndef PGO_FORMATS_DIRECTORY_H
#define PGO_FORMATS_DIRECTORY_H

#include "formats/load.h"

/* Merges the files in and below it, in the order of their names. What is no profile is passed over;
 * a profile that cannot be read, or does not go with those before it, gets a "skipped-file"
 * warning. NULL on failure, as when no file could be merged. */
struct pgo_profile *directory_load(const char *path, const struct load_options *options,
				   struct job *job);

#endif
