/* Computes LLVM's profile summary from the records, never from the copy stored in a file. */
#ifndef PGO_MODEL_SUMMARY_SUMMARY_H
#define PGO_MODEL_SUMMARY_SUMMARY_H

#include "src/model/profile.h"

enum {
	CUTOFFS = 16,
};

struct cutoff {
	uint32_t per_million;
	uint64_t min_count, counts;
};

struct summary {
	uint64_t functions, counts, sum, max;
	uint64_t max_function; /* the largest counter 0, or head count */
	uint64_t max_internal; /* the largest of the other counters */
	struct cutoff cutoffs[CUTOFFS];
};

/* Summarise counters or samples. `chosen` is a bitset of records, or NULL for all. */
bool summarise(const struct pgo_profile *profile, enum data_id data, const uint64_t *chosen,
	       struct summary *summary, struct job *job);

/* A count is hot from `hot` up, and cold up to `cold`. */
struct heat_thresholds {
	uint64_t hot, cold;
	bool known; /* false for the heap, and if nothing ran */
};

/* Find the thresholds that the compiler uses. Finding `cold` reads many of the counters and finding
 * `hot` very few, so `cold` is left at 0 unless `with_cold` is set. */
bool find_heat(const struct pgo_profile *profile, enum data_id data, bool with_cold,
	       struct heat_thresholds *heat, struct job *job);

#endif
