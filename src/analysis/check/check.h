/* A check says whether a profile is fit to compile with, and what a compiler would ignore of it. */
#ifndef PGO_ANALYSIS_CHECK_CHECK_H
#define PGO_ANALYSIS_CHECK_CHECK_H

#include "src/analysis/check/build.h"

#define MISSING_FROM_TRACES "missing-traced-functions" /* a finding's id */

enum function_status {
	STATUS_STALE,      /* The build has its name, with another hash. */
	STATUS_MISSING,    /* The build lacks it. */
	STATUS_UNPROFILED, /* The build has it, and the profile does not. */
	FUNCTION_STATUSES,
};

/* A function of the profile whose data the compiler would ignore. */
struct ignored_function {
	name_id name;
	enum function_status status;
	uint64_t weight;           /* with that of the functions inlined into it */
	uint64_t hash, build_hash; /* if the build has hashes; the second only if it is stale */
	name_id new_name;          /* the unprofiled function that it probably became, or NONE */
};

/* All zeros is a check that has not run. */
struct check {
	bool done;
	finding_list findings; /* the profile's warnings and the check's own, with errors first */
	struct arena arena;
	uint64_t whole;
	/* The weight of the broken names, and that of the names that were too light to judge. */
	uint64_t broken, unjudged;

	/* The rest is empty without a binary. */
	struct build build;
	VEC(struct ignored_function) ignored;
	uint64_t weights[FUNCTION_STATUSES];
	size_t counts[FUNCTION_STATUSES];
	struct names unprofiled;
	struct catalog *unprofiled_catalog;
};

/* Fills an empty check. Free it with check_free(), after a failure too. */
bool check_run(struct check *check, const struct data_set *set, struct job *job);
void check_free(struct check *check);

/* The weight that a compiler would ignore. Without a binary, only broken names are known to be. */
static inline uint64_t check_unusable(const struct check *check)
{
	return check->build.binary ? saturating_add(check->weights[STATUS_STALE],
						    check->weights[STATUS_MISSING])
				   : check->broken;
}

#endif
