/* Names as they stand next to each other in a list. */
#ifndef PGO_NAMES_LABELS_H
#define PGO_NAMES_LABELS_H

#include "src/base/arena.h"
#include "src/names/catalog.h"
#include "src/names/symbols/shorten.h"

struct label {
	struct name_ref name;
	uint64_t hash; /* of a counter record: the last thing that can tell two rows apart */
	bool has_hash;
	struct text text; /* the result */
};

/* Give each label its name in the form, plus the shortest part that sets it apart from other
 * functions that would read alike. Labels without a name are left alone. */
bool labels_tell_apart(struct label *labels, size_t count, enum name_form form, struct arena *arena,
		       struct job *job);

#endif
