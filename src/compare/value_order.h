/* Puts the unknown targets of a value site in the order in which llvm-profdata pairs them. */
#ifndef PGO_COMPARE_VALUE_ORDER_H
#define PGO_COMPARE_VALUE_ORDER_H

#include "src/base/sort.h"
#include "src/model/counters.h"

/* Each item's id is an index of the set's values, which must be call targets or vtables. It
 * overwrites the keys. */
bool order_unknown_targets(struct sort_item *items, size_t count, const struct counter_set *set,
			   const struct names *names, struct job *job);

#endif
