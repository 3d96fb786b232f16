/* From the GUIDs and run-time addresses of raw modules to the profile's names. */
#ifndef PGO_FORMATS_COUNTERS_RAW_SYMBOLS_H
#define PGO_FORMATS_COUNTERS_RAW_SYMBOLS_H

#include "formats/counters/raw/module.h"
#include "formats/reader.h"
#include "src/base/sort.h"

/* Set `input`, zero the rest, and call raw_symbols_enter() for each module. */
struct raw_symbols {
	struct input *input;
	name_id *own_names; /* by known name: one more than its id in the profile, or 0 */
	name_id next_known;

	/* Of the current module. Each part is read when it is first needed. */
	const struct raw_module *module;
	bool names_read, addresses_read;
	struct names listed;
	VEC(struct raw_symbol) symbols;
	struct index functions;        /* ids of `symbols`, by address */
	VEC(struct sort_item) vtables; /* the same, in order */
};

/* Also adds the module's vtables to the profile's list. */
bool raw_symbols_enter(struct raw_symbols *symbols, const struct raw_module *module);

/* NONE on failure. A name that the module does not list has no text. Unless the GUID is new to
 * the input's known names, nothing is unpacked. */
name_id raw_name(struct raw_symbols *symbols, uint64_t guid);
/* The same for a name whose text is at hand, and is copied. */
name_id raw_name_from_text(struct raw_symbols *symbols, struct text text);
/* For a struct target_resolver. */
name_id raw_name_at(void *context, enum value_kind kind, uint64_t address);
void raw_symbols_free(struct raw_symbols *symbols);

#endif
