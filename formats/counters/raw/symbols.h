/* Maps the GUIDs and run-time addresses in raw modules to the profile's names. */
#ifndef PGO_FORMATS_COUNTERS_RAW_SYMBOLS_H
#define PGO_FORMATS_COUNTERS_RAW_SYMBOLS_H

#include "formats/counters/raw/addresses.h"
#include "formats/reader.h"

/* Set `input`, zero the rest, and call raw_symbols_enter() for each module. */
struct raw_symbols {
	struct input *input;
	name_id *own_names; /* by known name: one more than its id in the profile, or 0 */
	name_id next_known;

	/* The rest describes the current module. Each part is read when it is first needed. */
	const struct raw_module *module;
	bool names_read, addresses_read;
	struct names listed;
	struct raw_addresses addresses;
};

/* Switch to a module, and add its vtables to the profile's list. */
bool raw_symbols_enter(struct raw_symbols *symbols, const struct raw_module *module);

/* Returns the name with this GUID, or NONE on failure. It has no text if the module lists none. The
 * module's names are unpacked only if the input's known names lack the GUID. */
name_id raw_name(struct raw_symbols *symbols, uint64_t guid);
/* Find or add a name whose text the caller has. The text is copied. */
name_id raw_name_from_text(struct raw_symbols *symbols, struct text text);
/* This is the `resolve` function of a struct target_resolver. */
name_id raw_name_at(void *context, enum value_kind kind, uint64_t address);
void raw_symbols_free(struct raw_symbols *symbols);

#endif
