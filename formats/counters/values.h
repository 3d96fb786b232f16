/* Reads a record's block of value profiles, which is the same in raw and indexed profiles. */
#ifndef PGO_FORMATS_COUNTERS_VALUES_H
#define PGO_FORMATS_COUNTERS_VALUES_H

#include "src/base/cursor.h"
#include "src/model/counters.h"

/* Turns what the file stores for a call target or a vtable into a name, or NONE. */
struct target_resolver {
	name_id (*resolve)(void *context, enum value_kind kind, uint64_t stored);
	void *context;
};

enum {
	EMPTY_VALUE_BLOCK = 8, /* the size of a block without values */
};

/* Append the block's sites and values to the set, and say in `extras` where they are.
 * Without a resolver, targets stay as they are stored. */
bool read_value_block(struct cursor *c, const struct target_resolver *resolver,
		      struct counter_set *set, struct counter_extras *extras);

#endif
