/* Finds the names in a profile that match what the user typed. */
#ifndef PGO_NAMES_LOOKUP_H
#define PGO_NAMES_LOOKUP_H

#include "src/names/catalog.h"

typedef VEC(name_id) name_list;

/* Fill the empty list with ids in increasing order, using the first of these that matches: a raw
 * name; a GUID, as 0x and hex digits or in decimal; a short or full name, or a symbol without its
 * file and suffixes; the last scopes of a short name. Only the last two need demangling. The list
 * may stay empty. Free it with vec_free(), even after a failure. */
bool catalog_lookup(struct catalog *catalog, struct text typed, name_list *found, struct job *job);

#endif
