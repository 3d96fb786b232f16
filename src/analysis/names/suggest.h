/* Suggests which valid name a bad one was meant to be. */
#ifndef PGO_ANALYSIS_NAMES_SUGGEST_H
#define PGO_ANALYSIS_NAMES_SUGGEST_H

#include "src/names/catalog.h"

struct suspect {
	name_id name;
	name_id intended; /* or NONE */
	bool in_binary;   /* `intended` is among the binary's names, not the profile's */
};

/* Set `intended` for each bad name that exactly one valid symbol fits. It takes one pass over the
 * names, however many are bad. `binary` may be NULL. */
bool suggest_names(struct suspect *suspects, size_t count, struct catalog *catalog,
		   const struct names *binary, struct job *job);

#endif
