/* Adds up counter records that have the same name and hash, by llvm-profdata's rules. */
#ifndef PGO_MODEL_MERGE_COUNTER_SUM_H
#define PGO_MODEL_MERGE_COUNTER_SUM_H

#include "src/model/profile.h"

struct summed_value {
	struct value value;
	uint32_t site;
	uint32_t unknown_rank; /* numbers a site's unknown targets, which are added up in order */
};

/* Set the first two members and zero the rest. The set must start empty, and must not be read
 * before counter_sum_finish(). */
struct counter_sum {
	struct pgo_profile *profile;
	struct counter_set *set;

	struct index by_identity, by_value;
	uint32_t next_record;
	VEC(struct summed_value) values;
	VEC(bool) summed_sites; /* by site: whether several records went into it */
	size_t mismatches;      /* records left out because an earlier one has another shape */
	name_id first_mismatch;
};

/* Add copies of the records of `from`. `names` maps its name ids to the profile's, unless NULL. */
bool counter_sum_add(struct counter_sum *sum, const struct counter_set *from, const name_id *names,
		     struct job *job);
/* Adds a warning to the profile if some records or values had to be left out. */
bool counter_sum_finish(struct counter_sum *sum, struct job *job);
void counter_sum_free(struct counter_sum *sum);

/* Add up a profile's own records that share a name and hash, as some files list them twice. */
bool sum_equal_records(struct pgo_profile *profile, struct job *job);

#endif
