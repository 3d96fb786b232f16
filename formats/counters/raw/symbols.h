/* From the GUIDs and run-time addresses of one raw module to the profile's names. */
#ifndef PGO_FORMATS_COUNTERS_RAW_SYMBOLS_H
#define PGO_FORMATS_COUNTERS_RAW_SYMBOLS_H

#include "formats/counters/raw/module.h"
#include "formats/reader.h"
#include "src/base/sort.h"

struct symbol {
	uint64_t guid;
	uint32_t size;
};

/* Set the first two fields and zero the rest. Each part is read when it is first needed. */
struct raw_symbols {
	struct input *input;
	const struct raw_module *module;

	struct names listed; /* in the module's lists of names */
	bool names_read, addresses_read;
	VEC(struct symbol) symbols;
	VEC(struct sort_item) by_address[VALUE_KINDS]; /* ids of `symbols` */
};

/* NONE on failure. A name that the module does not list has no text. Unless the GUID is new to
 * the input's known names, nothing is unpacked. */
name_id raw_name(struct raw_symbols *symbols, uint64_t guid);
/* The same for a name whose text is at hand, and is copied. */
name_id raw_name_from_text(struct raw_symbols *symbols, struct text text);
/* For a struct target_resolver. */
name_id raw_name_at(void *context, enum value_kind kind, uint64_t address);
/* Add the module's vtables to the profile's list. Call it before anything refers to them. */
bool list_raw_vtables(struct raw_symbols *symbols);
void raw_symbols_free(struct raw_symbols *symbols);

#endif
