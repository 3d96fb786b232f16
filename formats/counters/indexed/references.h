/* The GUIDs that an indexed profile's values and traces refer to. They are few beside its names, so
 * they get a table of their own, and the names are never indexed. */
#ifndef PGO_FORMATS_COUNTERS_INDEXED_REFERENCES_H
#define PGO_FORMATS_COUNTERS_INDEXED_REFERENCES_H

#include "src/model/profile.h"

struct references {
	struct names
		targets; /* until they are resolved, call targets and vtable values are its ids */
	struct names traced; /* and trace entries are ids of this */
};

/* Make them ids of the profile's own names. A GUID that it lacks is added without a text. */
bool resolve_references(struct pgo_profile *profile, struct references *references,
			struct job *job);

#endif
