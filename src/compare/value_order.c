/* Repeats how llvm-profdata reorders a site's targets before it measures their overlap.
 *
 * A site lists each unknown target by itself, but all have the value 0. LLVM sorts both sides by
 * value and pairs equal values in turn. Its sort is not stable for more than 16 values, and on real
 * profiles that moves the overlap by several points. To give the same figure, this file makes the
 * quicksort passes of the GNU C++ library, which LLVM's Linux builds use. What follows them is a
 * stable sort, and is left to the caller. */
#include "src/compare/value_order.h"

enum {
	LONGEST_STABLE_RUN = 16,
};

static void swap(struct sort_item *a, struct sort_item *b)
{
	struct sort_item first = *a;

	*a = *b;
	*b = first;
}

/* Which of several equal keys it picks decides the order. */
static struct sort_item *median(struct sort_item *a, struct sort_item *b, struct sort_item *c)
{
	struct sort_item *low = a->key < b->key ? a : b, *high = low == a ? b : a;

	if (high->key < c->key)
		return high;
	return low->key < c->key ? c : low;
}

static void partition(struct sort_item *items, size_t count, unsigned passes)
{
	if (count <= LONGEST_STABLE_RUN || !passes)
		return;

	size_t low = 1, high = count - 1;

	swap(items, median(&items[1], &items[count / 2], &items[high]));
	for (;; low++, high--) {
		while (items[low].key < items->key)
			low++;
		while (items[high].key > items->key)
			high--;
		if (low >= high)
			break;
		swap(&items[low], &items[high]);
	}
	partition(items, low, passes - 1);
	partition(items + low, count - low, passes - 1);
}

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
	partition(items, count, 2 * (63 - (unsigned)__builtin_clzll(count)));
	return true;
}
