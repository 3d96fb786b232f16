/* Adds many profiles up into one, as llvm-profdata merge does. */
#ifndef PGO_MODEL_MERGE_MERGE_H
#define PGO_MODEL_MERGE_MERGE_H

#include "src/model/profile.h"

struct merge;

enum {
	DEFAULT_TRACE_COUNT = 100, /* the same as in llvm-profdata */
};

struct trace_limits {
	uint64_t count;  /* of the traces that are kept */
	uint64_t length; /* of each */
};

/* Where a profile that is added comes from. */
struct merge_origin {
	uint32_t file;  /* an index of the `sources.files` of the result */
	uint32_t files; /* 1, unless it is the sum of that file and others of the same build */
	uint64_t weight;
};

static inline uint64_t weighted(uint64_t count, uint64_t weight)
{
	uint64_t product;

	return __builtin_mul_overflow(count, weight, &product) ? UINT64_MAX : product;
}

/* `into` must be empty. Until the merge is finished only its names may be read; they are indexed by
 * GUID, and their texts never move. Returns NULL on failure. */
struct merge *merge_new(struct pgo_profile *into, struct trace_limits limits, struct job *job);
/* Returns why the profile cannot be merged with the earlier ones, or NULL if it can. */
const char *merge_conflict(const struct merge *merge, const struct pgo_profile *from);
/* Copies all the data that it keeps, and sets the file's `build` if that is 0. The caller deals
 * with the format fields, and with the warnings of `from`, which must not have been examined. */
bool merge_add(struct merge *merge, const struct pgo_profile *from, struct merge_origin origin);
/* Completes the result and its list of losses, which examine_profile() turns into findings. */
bool merge_finish(struct merge *merge);
void merge_free(struct merge *merge);

/* Returns why counters with the flags `added` cannot be merged with the others, or NULL. */
const char *counter_flags_conflict(unsigned flags, unsigned added);
/* Remove duplicates from the profile's binary ids, keeping the first of each. */
bool drop_repeated_ids(struct pgo_profile *profile, struct job *job);

#endif
