/* Implements Musser's introsort: quicksort, which gives way to heapsort if it recurses too deeply,
 * and which leaves short ranges to insertion sort. */
#include "src/base/introsort.h"

enum {
	SHORT_RANGE = 16,
};

static void swap(struct sort_item *a, struct sort_item *b)
{
	struct sort_item kept = *a;

	*a = *b;
	*b = kept;
}

/* Moves the hole at `top` down to a leaf, and then back up to where `item` belongs. */
static void place_in_heap(struct sort_item *heap, size_t count, size_t top, struct sort_item item)
{
	size_t hole = top;

	for (size_t child; (child = 2 * hole + 1) < count; hole = child) {
		if (child + 1 < count && heap[child + 1].key >= heap[child].key)
			child++;
		heap[hole] = heap[child];
	}
	for (; hole > top && heap[(hole - 1) / 2].key < item.key; hole = (hole - 1) / 2)
		heap[hole] = heap[(hole - 1) / 2];
	heap[hole] = item;
}

static void heap_sort(struct sort_item *items, size_t count)
{
	for (size_t top = count / 2; top-- > 0;)
		place_in_heap(items, count, top, items[top]);
	while (--count) {
		struct sort_item last = items[count];

		items[count] = items[0];
		place_in_heap(items, count, 0, last);
	}
}

static struct sort_item *median(struct sort_item *a, struct sort_item *b, struct sort_item *c)
{
	if (a->key < b->key)
		return b->key < c->key ? b : a->key < c->key ? c : a;
	return a->key < c->key ? a : b->key < c->key ? c : b;
}

/* Returns where the larger keys start. */
static size_t partition(struct sort_item *items, size_t count)
{
	swap(items, median(&items[1], &items[count / 2], &items[count - 1]));
	for (size_t low = 1, high = count - 1;; low++, high--) {
		while (items[low].key < items->key)
			low++;
		while (items[high].key > items->key)
			high--;
		if (low >= high)
			return low;
		swap(&items[low], &items[high]);
	}
}

static void insertion_sort(struct sort_item *items, size_t count)
{
	for (size_t i = 1; i < count; i++)
		for (size_t at = i; at && items[at].key < items[at - 1].key; at--)
			swap(&items[at], &items[at - 1]);
}

static void sort_range(struct sort_item *items, size_t count, unsigned depth_left)
{
	if (count <= SHORT_RANGE) {
		insertion_sort(items, count);
	} else if (!depth_left) {
		heap_sort(items, count);
	} else {
		size_t cut = partition(items, count);

		sort_range(items, cut, depth_left - 1);
		sort_range(items + cut, count - cut, depth_left - 1);
	}
}

void introsort(struct sort_item *items, size_t count)
{
	unsigned depth = 0;

	for (size_t rest = count; rest > 1; rest /= 2)
		depth += 2;
	sort_range(items, count, depth);
}
