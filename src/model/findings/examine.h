/* Finds what is wrong with a loaded profile, quickly enough to do so before the first screen. */
#ifndef PGO_MODEL_FINDINGS_EXAMINE_H
#define PGO_MODEL_FINDINGS_EXAMINE_H

#include "src/model/profile.h"

/* Adds to the profile's warnings, and weighs those from loading it. A second call adds nothing. */
bool examine_profile(struct pgo_profile *profile, struct job *job);

#endif
