/* Resolves the GUIDs that an indexed profile's values and traces refer to.
 * They are few, so they get a small table of their own, and the full name table needs no index. */
#ifndef PGO_FORMATS_COUNTERS_INDEXED_REFERENCES_H
#define PGO_FORMATS_COUNTERS_INDEXED_REFERENCES_H

#include "src/model/profile.h"

/* On entry, call targets and vtable values hold GUIDs, and trace entries hold ids of `referenced`.
 * Turn them all into ids of the profile's names, adding unknown GUIDs without a text. */
bool resolve_references(struct pgo_profile *profile, struct names *referenced, struct job *job);

#endif
