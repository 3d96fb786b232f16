/* From what a user typed to the names that it stands for. */
#ifndef PGO_NAMES_LOOKUP_H
#define PGO_NAMES_LOOKUP_H

#include "src/names/catalog.h"

typedef VEC(name_id) name_list;

/* Fill the empty list, in rising order, by the first of these that fits any name: a raw name; a
 * GUID, as 0x and hex digits or in decimal; a short or full name, or a symbol without its file and
 * suffixes; the last scopes of a short name. Only the last two demangle.
 * It may stay empty. Free it with vec_free(), after a failure too. */
bool catalog_lookup(struct catalog *catalog, struct text typed, name_list *found, struct job *job);

#endif
