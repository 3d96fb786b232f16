/* Labels the names in a list so that different functions do not look the same. */
#ifndef PGO_NAMES_LABELS_H
#define PGO_NAMES_LABELS_H

#include "src/base/arena.h"
#include "src/names/catalog.h"
#include "src/names/symbols/shorten.h"

struct label {
	struct name_ref name;
	uint64_t hash; /* of a counter record; the last resort for telling two rows apart */
	bool has_hash;
	struct text text; /* the result */
};

/* Set each label's text to its name in the given form, plus the shortest part that distinguishes it
 * from other functions that would look the same. Labels without a name are left alone. */
bool labels_tell_apart(struct label *labels, size_t count, enum name_form form, struct arena *arena,
		       struct job *job);

#endif
