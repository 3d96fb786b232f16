/* Finds names for the GUIDs that heap profiles and MD5 sample profiles hold. */
#ifndef PGO_FORMATS_RECOVER_NAMES_H
#define PGO_FORMATS_RECOVER_NAMES_H

#include "src/binary/binary.h"

struct recovery {
	size_t hashed; /* functions that the file knows only by GUID */
	size_t found;
};

/* Take names from the profile itself and, unless it is NULL, from the binary. The texts are copied
 * into the profile. Adds a warning if the binary looks like the wrong one. */
bool recover_names(struct pgo_profile *profile, struct binary *binary, struct recovery *recovery,
		   struct job *job);

#endif
