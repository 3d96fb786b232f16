/* Repeats how llvm-profdata reorders a site's targets before it measures their overlap.
 *
 * A site lists each unknown target by itself, but all have the value 0. LLVM sorts both sides by
 * value and pairs equal values in turn. Its sort is not stable for more than 16 values, and on real
 * profiles that moves the overlap by several points. */
#include "src/compare/value_order.h"

#include "src/base/introsort.h"

bool order_unknown_targets(struct sort_item *items, size_t count, const struct counter_set *set,
			   const struct names *names, struct job *job)
{
	size_t unknown = 0;

	for (size_t i = 0; i < count; i++) {
		unknown += set->values.at[items[i].id].value == NONE;
		items[i].key = ~set->values.at[items[i].id].count;
	}
	if (unknown < 2)
		return true;
	/* A merged profile lists the most frequent first. */
	if (!sort_by_key(items, count, job))
		return false;
	for (size_t i = 0; i < count; i++) {
		name_id name = (name_id)set->values.at[items[i].id].value;

		items[i].key = name == NONE ? 0 : names_guid(names, name);
	}
	introsort(items, count);
	return true;
}
