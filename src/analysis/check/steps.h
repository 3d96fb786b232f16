/* The steps of a check, in the order in which they run. */
#ifndef PGO_ANALYSIS_CHECK_STEPS_H
#define PGO_ANALYSIS_CHECK_STEPS_H

#include "src/analysis/check/check.h"

/* Adds one of the check's own findings. It takes a format and its arguments. */
#define check_report(check, finding, job, ...) \
	findings_add(&(check)->findings, &(check)->arena, finding, job, __VA_ARGS__)

/* Sets `whole`, `broken` and `unjudged`, and reports the broken names. */
bool find_broken_names(struct check *check, const struct data_set *set, struct job *job);
/* Lists the ignored and the unprofiled functions. The build must be open. */
bool check_against_build(struct check *check, const struct data_set *set, struct job *job);
/* Pairs missing functions with unprofiled ones, and reports the ignored functions. */
bool report_ignored(struct check *check, const struct data_set *set, struct job *job);

#endif
