/* Loads the files of a merge. profile_load_merged() in formats/load.h is the other way in. */
#ifndef PGO_FORMATS_MERGING_MERGE_FILES_H
#define PGO_FORMATS_MERGING_MERGE_FILES_H

#include "formats/load.h"

/* Merge the profiles in an archive, as those of a directory are. Returns NULL on failure. */
struct pgo_profile *merge_archive(struct text bytes, const struct load_options *options,
				  struct job *job);

#endif
