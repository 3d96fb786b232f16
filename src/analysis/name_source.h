/* Borrows the other profile's name for a function that one profile knows only by its GUID. */
#ifndef PGO_ANALYSIS_NAME_SOURCE_H
#define PGO_ANALYSIS_NAME_SOURCE_H

#include "src/analysis/study.h"

struct name_source {
	struct catalog *own, *other; /* `other` is NULL if there is no profile to borrow from. */
	const name_id *partners;     /* for each of its own names, the other profile's, or NONE */
	const struct matches *other_matches; /* what the patterns match in the other profile */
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

/* Whether a pattern matches the function's own name, or the one that it borrows. */
static inline bool readable_name_matches(const struct name_source *names, const struct matches *own,
					 enum pattern_role role, name_id id)
{
	if (!own->names[role])
		return false;

	struct name_ref shown = readable_name(names, id);

	return bitset_has(own->names[role], id) ||
	       (shown.catalog != names->own &&
		bitset_has(names->other_matches->names[role], shown.id));
}

/* Like matches_keep(), but a borrowed name counts too. */
static inline bool readable_name_is_kept(const struct name_source *names, const struct matches *own,
					 name_id id)
{
	return (!own->names[PATTERN_FILTER] ||
		readable_name_matches(names, own, PATTERN_FILTER, id)) &&
	       !readable_name_matches(names, own, PATTERN_EXCLUDE, id);
}

#endif
