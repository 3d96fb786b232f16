/* What the kinds of data find wrong with a profile, before it is put into warnings. */
#ifndef PGO_KINDS_FINDINGS_H
#define PGO_KINDS_FINDINGS_H

#include "src/model/profile.h"

/* A 4 GHz core that did nothing else would need seven months to count this far. */
#define PLAUSIBLE_COUNT (UINT64_C(1) << 56)

/* The functions that share one symptom. */
struct affected {
	size_t count;
	name_id first;
};

/* All zeros is a profile of which nothing is known yet. Release `warnings` with vec_free(). */
struct findings {
	bool ran; /* Some count is not 0. */
	struct affected implausible, rehashed, pseudo;
	VEC(struct warning) warnings; /* about the profile as a whole */
};

static inline void affected_add(struct affected *affected, name_id name)
{
	if (!affected->count++)
		affected->first = name;
}

/* Adds the warning if the condition holds. Both strings must be literals. */
static inline bool findings_warn_if(struct findings *findings, bool condition, const char *id,
				    const char *message, struct job *job)
{
	return !condition ||
	       vec_push(&findings->warnings, (struct warning){ id, text_of(message) }) ||
	       job_no_memory(job);
}

#endif
