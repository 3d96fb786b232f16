/* Checks which features of a counter profile the target LLVM release can read. */
#ifndef PGO_FORMATS_COUNTERS_RELEASE_LIMITS_H
#define PGO_FORMATS_COUNTERS_RELEASE_LIMITS_H

#include "formats/counters/releases.h"
#include "formats/counters/selection.h"

struct used_features {
	size_t traces, bitmaps, uniformity, vtable_values, surplus_values, pseudo_counts;
	bool front_end, heap;
};

struct used_features find_used_features(const struct selection *selection);

struct writable_features {
	unsigned flags;
	bool bitmaps, vtables;
};

/* These three report each loss, and fail the job on one that needs --lossy unless it was given. */
struct writable_features limit_to_release(struct output *output, const struct used_features *used,
					  enum file_format format);
/* Returns false if the target release is older than `since`. */
bool release_can_hold(struct output *output, unsigned since, const char *what);
/* Check that a compiler that reads this indexed version would interpret the counts correctly. */
bool check_front_end(struct output *output, const struct used_features *used, unsigned version);

/* Clang's front end hashes a function by the rules of the profile's version, and ignores the
 * function if the hash differs. These are the versions whose rules the profile may follow. */
struct version_range front_end_versions(struct version_range native);

#endif
