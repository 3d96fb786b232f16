/* Stable sorting of many items, by number or by text, that a job can cancel. */
#ifndef PGO_BASE_SORT_H
#define PGO_BASE_SORT_H

#include <stddef.h>

#include "src/base/job.h"
#include "src/base/text.h"

/* For a falling order, use ~key. */
struct sort_item {
	uint64_t key;
	uint32_t id;
} __attribute__((packed, aligned(4)));

/* By rising key. After a failure the items are in no particular order. */
bool sort_by_key(struct sort_item *items, size_t count, struct job *job);

/* By the bytes of text(context, id). The keys are scratch space. */
bool sort_by_text(struct sort_item *items, size_t count, bool falling,
		  struct text (*text)(const void *context, uint32_t id), const void *context,
		  struct job *job);

/* The `capacity` first of any number of items, by key and then id, without keeping the rest. */
struct shortlist {
	struct sort_item *items; /* the caller's, with room for `capacity` */
	size_t len, capacity;
};

void shortlist_insert(struct shortlist *list, struct sort_item item);
/* Put the items in order. Nothing may be offered afterwards. */
void shortlist_finish(struct shortlist *list);

/* Ids must rise from one call to the next. */
static inline void shortlist_offer(struct shortlist *list, struct sort_item item)
{
	if (list->len < list->capacity || (list->len && item.key < list->items[0].key))
		shortlist_insert(list, item);
}

#endif
