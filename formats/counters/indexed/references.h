/* The GUIDs that an indexed profile's values and traces refer to. They are few beside its names, so
 * they get a table of their own, and the names are never indexed. */
#ifndef PGO_FORMATS_COUNTERS_INDEXED_REFERENCES_H
#define PGO_FORMATS_COUNTERS_INDEXED_REFERENCES_H

#include "src/model/profile.h"

/* Call targets and vtable values hold GUIDs, and trace entries ids of `referenced`. Make them all
 * ids of the profile's own names. A GUID that it lacks is added without a text. */
bool resolve_references(struct pgo_profile *profile, struct names *referenced, struct job *job);

#endif
