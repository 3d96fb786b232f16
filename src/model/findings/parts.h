/* What the files that examine a profile share. */
#ifndef PGO_MODEL_FINDINGS_PARTS_H
#define PGO_MODEL_FINDINGS_PARTS_H

#include "src/model/profile.h"

/* What one pass over a data set's counts has seen. */
struct survey {
	struct pgo_profile *profile;
	struct job *job;
	uint64_t whole; /* the sum of the records' weights */
	bool ran;       /* Some count is not 0. */
	struct symptom pseudo;
	uint64_t *repeated; /* a bitset of the names with several counter records, or NULL */
	uint64_t samples;   /* the sum of the line counts */
};

/* Adds a finding to the surveyed profile, unless it has one with this id. */
#define survey_report(survey, finding, ...) \
	(has_warning((survey)->profile, (finding).id) || \
	 findings_add(&(survey)->profile->warnings, &(survey)->profile->arena, finding, \
		      (survey)->job, __VA_ARGS__))

bool survey_counters(struct survey *survey, enum data_id data);
bool survey_samples(struct survey *survey);

/* These need the survey of their data set. */
bool report_mixed_builds(struct survey *survey, enum data_id data);
bool report_counters(struct survey *survey, enum data_id data);
bool report_samples(struct survey *survey);
/* `all` needs only the profile, the job and the weight of all data sets together. */
bool report_losses(struct survey *all);

#endif
