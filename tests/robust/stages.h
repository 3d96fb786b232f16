/* All that is done with a profile once it has loaded, for tests that run it on anything. */
#ifndef PGO_TESTS_ROBUST_STAGES_H
#define PGO_TESTS_ROBUST_STAGES_H

#include "src/model/profile.h"

struct binary;

struct trial {
	struct pgo_profile *profile;
	struct pgo_profile *base; /* to compare it with; NULL for itself */
	struct binary *binary;    /* or NULL */
	enum data_id data;
	uint64_t digest; /* of the results, so that two trials can be compared */
	bool reload;     /* load what is written again, which must succeed */
	struct job job;
};

#define SET(data) (1U << DATA_##data)

struct stage {
	const char *name;
	unsigned sets; /* the data sets that it applies to */
	bool (*run)(struct trial *trial);
};

/* The last has no name. A stage aborts if its result contradicts itself. */
extern const struct stage stages[];

static inline bool stage_applies(const struct stage *stage, const struct pgo_profile *profile,
				 enum data_id data)
{
	return (stage->sets & 1U << data) &&
	       (profile_has(profile, data) || data == profile_first_data(profile));
}

/* One of the stages. */
bool compare_with_base(struct trial *trial);
/* A stage for a counter profile with its binary: the calls, the lines and a function's page. */
bool read_machine_code(struct trial *trial);
/* A stage for a small program: the functions that its profile omits, in a tree of files. */
bool find_omitted_functions(struct trial *trial);
/* The same for a coverage build: the tracefile, the lines and the listing of each function. */
bool read_mapping(struct trial *trial);
/* Opens a program that a small_programs.sh has built, and loads the profile inside it. The
 * caller frees the trial's binary and profile, after a failure too. */
bool open_small_program(struct trial *trial, const char *path);

/* Run each stage on each data set, and digest the results and the refusals. */
uint64_t run_all_stages(struct pgo_profile *profile);

#endif
