/* From a path to a profile. */
#ifndef PGO_FORMATS_LOAD_H
#define PGO_FORMATS_LOAD_H

#include "src/model/profile.h"

struct binary;

struct load_options {
	struct binary *binary; /* the profiled program, or NULL */
	/* Map the file and do not copy it. The caller must survive SIGBUS if the file shrinks. */
	bool map;
	/* Names from other files, indexed by GUID, or NULL. The profile may point to their texts.
	 */
	const struct names *known_names;
};

/* A file, a directory of profiles, or "-" for stdin. NULL on failure; the job's message does not
 * repeat the path. The code is PGO_ERR_FORMAT only for what is no profile at all: an empty file is
 * PGO_ERR_TRUNCATED. Free the result with profile_free(). */
struct pgo_profile *profile_load(const char *path, const struct load_options *options,
				 struct job *job);

/* The same from memory, which is copied. */
struct pgo_profile *profile_load_bytes(struct text bytes, const struct load_options *options,
				       struct job *job);

#endif
