/* Adding up counter records of equal name and hash, by llvm-profdata's rules. */
#ifndef PGO_MODEL_MERGE_COUNTER_SUM_H
#define PGO_MODEL_MERGE_COUNTER_SUM_H

#include "src/model/profile.h"

struct summed_value {
	struct value value;
	uint32_t site;
	uint32_t unknown_rank; /* a site's unknown targets stay apart, and are paired in order */
};

/* Set the first two fields and zero the rest. The set must be empty, and is not fit to read until
 * the sum is finished. */
struct counter_sum {
	struct pgo_profile *profile;
	struct counter_set *set;

	struct index by_identity, by_value;
	uint32_t next_record;
	VEC(struct summed_value) values;
	VEC(bool) summed_sites; /* by site: whether several records went into it */
	size_t misfits;         /* records whose shape differs from the first of their identity */
	name_id first_misfit;
};

/* Copies all that it keeps. `names` turns the names of `from` into the profile's, unless NULL. */
bool counter_sum_add(struct counter_sum *sum, const struct counter_set *from, const name_id *names,
		     struct job *job);
/* Adds a warning to the profile if some records or values did not fit. */
bool counter_sum_finish(struct counter_sum *sum, struct job *job);
void counter_sum_free(struct counter_sum *sum);

/* For a reader whose file may list a name and hash twice. */
bool sum_equal_records(struct pgo_profile *profile, struct job *job);

#endif
