/* Loads a profile from a path or from memory. */
#ifndef PGO_FORMATS_LOAD_H
#define PGO_FORMATS_LOAD_H

#include "src/model/profile.h"

struct binary;

struct load_options {
	struct binary *binary; /* the profiled program, or NULL */
	/* Map the file instead of copying it. The caller must handle SIGBUS if the file shrinks. */
	bool map;
	/* Other files' names, indexed by GUID, or NULL. The profile may point to their texts. */
	const struct names *known_names;
};

/* Load a file, a directory of profiles, or "-" for stdin. Free the result with profile_free().
 * Returns NULL on failure; the job's message does not repeat the path. The code is PGO_ERR_FORMAT
 * only for a file that is not a profile at all: an empty file is PGO_ERR_TRUNCATED. */
struct pgo_profile *profile_load(const char *path, const struct load_options *options,
				 struct job *job);

/* Load a profile from bytes in memory, which are copied. */
struct pgo_profile *profile_load_bytes(struct text bytes, const struct load_options *options,
				       struct job *job);

#endif
