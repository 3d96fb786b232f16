/* Many profiles added up into one, as llvm-profdata merge does. */
#ifndef PGO_MODEL_MERGE_MERGE_H
#define PGO_MODEL_MERGE_MERGE_H

#include "src/model/profile.h"

struct merge;

/* `into` must be empty. Until the merge is finished only its names may be read; they are indexed
 * by GUID, and their texts never move. NULL on failure. */
struct merge *merge_new(struct pgo_profile *into, struct job *job);
/* Why the profile does not go with those added so far, such as "is IR-level"; NULL if it does. */
const char *merge_conflict(const struct merge *merge, const struct pgo_profile *from);
/* Copies what it keeps. Warnings and the fields that describe a file are left to the caller. */
bool merge_add(struct merge *merge, const struct pgo_profile *from);
bool merge_finish(struct merge *merge);
void merge_free(struct merge *merge);

/* How counters with the flags `added` differ, if they cannot be added to the others; else NULL. */
const char *counter_flags_conflict(unsigned flags, unsigned added);
/* Keep the first of equal binary ids. */
bool drop_repeated_ids(struct pgo_profile *profile, struct job *job);

#endif
