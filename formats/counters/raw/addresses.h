/* Finds the function or the vtable at a run-time address in a raw module. */
#ifndef PGO_FORMATS_COUNTERS_RAW_ADDRESSES_H
#define PGO_FORMATS_COUNTERS_RAW_ADDRESSES_H

#include "formats/counters/raw/module.h"
#include "src/base/sort.h"

/* All zeros is an empty table. Free it even after a failure. */
struct raw_addresses {
	VEC(struct raw_symbol) symbols;
	struct index functions;        /* ids of `symbols`, by address */
	VEC(struct sort_item) vtables; /* ids of `symbols`, sorted by address */
};

bool raw_addresses_read(struct raw_addresses *addresses, const struct raw_module *module,
			struct job *job);
/* Returns NULL if the module has nothing at the address. */
const struct raw_symbol *raw_addresses_find(const struct raw_addresses *addresses,
					    enum value_kind kind, uint64_t address);
void raw_addresses_free(struct raw_addresses *addresses);

#endif
