/* Which LLVM releases write which versions of the counter formats. */
#ifndef PGO_FORMATS_COUNTERS_RELEASES_H
#define PGO_FORMATS_COUNTERS_RELEASES_H

enum {
	OLDEST_TARGET_RELEASE = 13,
};

/* In plain words. The version is one that is read. */
const char *indexed_writers(unsigned version);
/* What a release from OLDEST_TARGET_RELEASE on writes, which is the newest that it reads. */
unsigned indexed_version_of_release(unsigned release);

#endif
