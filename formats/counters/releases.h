/* Says which LLVM releases write which versions of the counter formats. */
#ifndef PGO_FORMATS_COUNTERS_RELEASES_H
#define PGO_FORMATS_COUNTERS_RELEASES_H

#include "src/model/profile.h"

/* These name the releases in plain words, or return NULL for a version that pgoview cannot read. */
const char *indexed_writers(uint64_t version);
const char *raw_writers(uint64_t version);

/* Returns the version that a release from 12 on writes, which is the newest that it reads. */
unsigned indexed_version_of_release(unsigned release);
/* Returns the first release that reads a version. The version must be 5, or 7 or later. */
unsigned release_of_indexed_version(unsigned version);

struct version_range {
	unsigned oldest, newest;
};

/* Returns the range of indexed versions of the releases that may have written the profile. Both
 * ends are 0 if the format does not tell, as with text. */
struct version_range native_versions(const struct pgo_profile *profile);

/* Raw version 10 spans two ways of hashing front-end functions. For such a profile this returns the
 * oldest release that hashes as its compiler did, and for any other profile 0. */
unsigned front_end_release(const struct pgo_profile *profile);

#endif
