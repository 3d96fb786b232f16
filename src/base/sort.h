/* Sorts many items by number or by text; the sort is stable, and a job can cancel it. */
#ifndef PGO_BASE_SORT_H
#define PGO_BASE_SORT_H

#include <stdlib.h>

#include "src/base/job.h"
#include "src/base/text.h"

/* To sort from largest to smallest, use ~key. */
struct sort_item {
	uint64_t key;
	uint32_t id;
} __attribute__((packed, aligned(4)));

/* Sort from the smallest key to the largest. After a failure the order is undefined. */
bool sort_by_key(struct sort_item *items, size_t count, struct job *job);
/* Put an array into the order of sorted items, whose ids are its indices. */
bool sort_apply(void *array, size_t size, const struct sort_item *items, size_t count,
		struct job *job);

/* This is qsort() for an array that is often in order already, and may be empty. */
static inline void sort_if_needed(void *array, size_t count, size_t size,
				  int (*compare)(const void *, const void *))
{
	for (size_t i = 1; i < count; i++) {
		if (compare((char *)array + (i - 1) * size, (char *)array + i * size) > 0) {
			qsort(array, count, size, compare);
			return;
		}
	}
}

/* Returns how many of the sorted items have a key of at most `key`. */
static inline size_t count_keys_up_to(const struct sort_item *items, size_t count, uint64_t key)
{
	size_t low = 0, high = count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (items[middle].key <= key)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* Sort by the bytes of text(context, id). This overwrites the keys. */
bool sort_by_text(struct sort_item *items, size_t count, bool descending,
		  struct text (*text)(const void *context, uint32_t id), const void *context,
		  struct job *job);

/* The same, but only the first `wanted` items end up right, and the others are undefined. */
bool select_by_text(struct sort_item *items, size_t count, size_t wanted, bool descending,
		    struct text (*text)(const void *context, uint32_t id), const void *context,
		    struct job *job);

/* A shortlist keeps the `capacity` smallest of the items offered to it, by key and then id. */
struct shortlist {
	struct sort_item *items; /* owned by the caller, with room for `capacity` */
	size_t len, capacity;
};

void shortlist_insert(struct shortlist *list, struct sort_item item);
/* Put the items in order. Nothing may be offered afterwards. */
void shortlist_finish(struct shortlist *list);

/* Ids must increase from one call to the next. */
static inline void shortlist_offer(struct shortlist *list, struct sort_item item)
{
	if (list->len < list->capacity || (list->len && item.key < list->items[0].key))
		shortlist_insert(list, item);
}

#endif
