/* Which LLVM releases write which versions of the counter formats. */
#ifndef PGO_FORMATS_COUNTERS_RELEASES_H
#define PGO_FORMATS_COUNTERS_RELEASES_H

#include "src/model/profile.h"

/* In plain words; NULL for a version that is not read. */
const char *indexed_writers(uint64_t version);
const char *raw_writers(uint64_t version);

/* What a release from 12 on writes, which is the newest version that it reads. */
unsigned indexed_version_of_release(unsigned release);
/* The first release that reads a version from 7 on. */
unsigned release_of_indexed_version(unsigned version);

struct version_range {
	unsigned oldest, newest;
};

/* The indexed versions that belong to the releases that may have written the profile.
 * Both are 0 if it does not say, as text does not. */
struct version_range native_versions(const struct pgo_profile *profile);

#endif
