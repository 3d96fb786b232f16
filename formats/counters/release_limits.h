/* What the chosen data asks of the LLVM release that is to read it, as text or indexed. */
#ifndef PGO_FORMATS_COUNTERS_RELEASE_LIMITS_H
#define PGO_FORMATS_COUNTERS_RELEASE_LIMITS_H

#include "formats/counters/releases.h"
#include "formats/counters/selection.h"

/* What the chosen data uses, beyond counters. */
struct used_features {
	size_t traces, bitmaps, uniformity, vtable_values, surplus_values, pseudo_counts;
	bool front_end, heap;
};

struct used_features find_used_features(const struct selection *selection);

/* What may be written. */
struct writable_features {
	unsigned flags;
	bool bitmaps, vtables;
};

/* These three own up to each loss, and so fail the job if it is grave and the output not lossy. */
struct writable_features limit_to_release(struct output *output, const struct used_features *used,
					  enum file_format format);
/* False if the output's release is older than `since`. */
bool release_can_hold(struct output *output, unsigned since, const char *what);
/* Whether a compiler that reads this indexed version would take the counts for what they are. */
bool check_front_end(struct output *output, const struct used_features *used, unsigned version);

/* Clang's front end hashes a function by the rules of the profile's version, and ignores the
 * function if the hash differs. These are the versions whose rules the profile may follow. */
struct version_range front_end_versions(struct version_range native);

#endif
