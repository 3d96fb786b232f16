/* What looks wrong with a profile that reads well. */
#ifndef PGO_ANALYSIS_WARNINGS_H
#define PGO_ANALYSIS_WARNINGS_H

#include "src/model/profile.h"

/* Add to the profile's warnings, each with its likely cause. A second call adds none twice. */
bool find_warnings(struct pgo_profile *profile, struct job *job);

#endif
