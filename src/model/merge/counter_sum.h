/* Adds up counter records that have the same name and hash, by llvm-profdata's rules. */
#ifndef PGO_MODEL_MERGE_COUNTER_SUM_H
#define PGO_MODEL_MERGE_COUNTER_SUM_H

#include "src/model/merge/losses.h"
#include "src/model/merge/value_sum.h"

/* Set the first three members and zero the rest. The set must start empty, and must not be read
 * before counter_sum_finish(). */
struct counter_sum {
	struct pgo_profile *profile;
	struct counter_set *set;
	struct loss_log
		*losses; /* gets what is left out because an earlier record has another shape */

	struct index by_identity;
	uint32_t next_record;
	struct value_sum summed;
	VEC(bool) summed_sites; /* by site: whether several records went into it */
};

/* Add copies of the records of `from`, with their counts multiplied by `weight`. `names` maps its
 * name ids to the profile's, unless NULL. */
bool counter_sum_add(struct counter_sum *sum, const struct counter_set *from, const name_id *names,
		     uint64_t weight, struct job *job);
/* Adds a warning to the profile if some sites had too many values. */
bool counter_sum_finish(struct counter_sum *sum, struct job *job);
void counter_sum_free(struct counter_sum *sum);

/* Add up a profile's own records that share a name and hash, as some files list them twice. */
bool sum_equal_records(struct pgo_profile *profile, struct job *job);

#endif
