/* Adds many profiles up into one, as llvm-profdata merge does. */
#ifndef PGO_MODEL_MERGE_MERGE_H
#define PGO_MODEL_MERGE_MERGE_H

#include "src/model/profile.h"

struct merge;

/* `into` must be empty. Until the merge is finished only its names may be read; they are indexed by
 * GUID, and their texts never move. Returns NULL on failure. */
struct merge *merge_new(struct pgo_profile *into, struct job *job);
/* Returns why the profile cannot be merged with the earlier ones, or NULL if it can. */
const char *merge_conflict(const struct merge *merge, const struct pgo_profile *from);
/* Copies all the data that it keeps. The caller deals with warnings and the format fields. */
bool merge_add(struct merge *merge, const struct pgo_profile *from);
bool merge_finish(struct merge *merge);
void merge_free(struct merge *merge);

/* Returns why counters with the flags `added` cannot be merged with the others, or NULL. */
const char *counter_flags_conflict(unsigned flags, unsigned added);
/* Remove duplicates from the profile's binary ids, keeping the first of each. */
bool drop_repeated_ids(struct pgo_profile *profile, struct job *job);

#endif
