/* Finds what looks wrong with a profile that was read without an error. */
#ifndef PGO_ANALYSIS_WARNINGS_H
#define PGO_ANALYSIS_WARNINGS_H

#include "src/analysis/study.h"

/* Adds to the profile's warnings, each with its likely cause. A second call adds none twice. */
bool find_warnings(struct study *study, struct job *job);

#endif
