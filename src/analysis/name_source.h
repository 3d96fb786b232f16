/* Borrows the other profile's name for a function that one profile knows only by its GUID. */
#ifndef PGO_ANALYSIS_NAME_SOURCE_H
#define PGO_ANALYSIS_NAME_SOURCE_H

#include "src/names/catalog.h"

struct name_source {
	struct catalog *own, *other; /* `other` is NULL if there is no profile to borrow from. */
	const name_id *partners;     /* for each of its own names, the other profile's, or NONE */
};

/* The name to show for a function, which may belong to either catalog. `id` must not be NONE. */
static inline struct name_ref readable_name(const struct name_source *names, name_id id)
{
	if (names->other && !names_text(catalog_names(names->own), id).at &&
	    names->partners[id] != NONE &&
	    names_text(catalog_names(names->other), names->partners[id]).at)
		return (struct name_ref){ names->other, names->partners[id] };
	return (struct name_ref){ names->own, id };
}

#endif
