/* Implements a radix sort that starts at the highest bits, and the shortlist as a binary heap. */
#include "src/base/sort.h"

#include "src/base/number.h"
#include "src/base/parallel.h"
#include "src/base/vec.h"

enum {
	FEW_ITEMS = 48,
	MANY_ITEMS = 1 << 16,
	DIGIT_BITS = 8,
	DIGITS = 1 << DIGIT_BITS,
	TEXT_KEY_BYTES = 7,
	TEXTS_AT_ONCE = 64,
	FEWEST_CANDIDATES = 1024,
};

struct sorter {
	struct sort_item *spare;
	size_t placed, reported, count;
	struct job *job;
};

static void insertion_sort(struct sort_item *items, size_t count)
{
	for (size_t i = 1; i < count; i++) {
		struct sort_item item = items[i];
		size_t at = i;

		for (; at && items[at - 1].key > item.key; at--)
			items[at] = items[at - 1];
		items[at] = item;
	}
}

/* Count `count` more items as handled, and report progress once enough have been. */
static bool report_progress(struct sorter *sorter, size_t count)
{
	sorter->reported += count;
	if (sorter->reported < 0x4000)
		return true;
	sorter->reported = 0;
	return job_step(sorter->job, "Sorting", sorter->placed, sorter->count);
}

/* Group the items by the highest bits in which their keys differ, which suits counts, since most
 * are small and equal. Returns false if the groups need no more sorting. */
static bool split(struct sort_item *items, size_t count, struct sort_item *spare,
		  uint32_t ends[DIGITS])
{
	uint64_t differing = 0;

	for (size_t i = 1; i < count; i++)
		differing |= items[i].key ^ items[0].key;
	if (!differing)
		return false;

	int shift = MAX(64 - __builtin_clzll(differing) - DIGIT_BITS, 0);
	uint32_t start = 0;

	memset(ends, 0, DIGITS * sizeof *ends);
	for (size_t i = 0; i < count; i++)
		ends[items[i].key >> shift & (DIGITS - 1)]++;
	for (size_t digit = 0; digit < DIGITS; digit++) {
		start += ends[digit];
		ends[digit] = start - ends[digit];
	}
	for (size_t i = 0; i < count; i++)
		spare[ends[items[i].key >> shift & (DIGITS - 1)]++] = items[i];
	memcpy(items, spare, count * sizeof *items);
	return shift > 0;
}

static bool sort_range(struct sorter *sorter, struct sort_item *items, size_t count)
{
	uint32_t ends[DIGITS], start = 0;

	if (count <= FEW_ITEMS) {
		insertion_sort(items, count);
		return true;
	}

	bool more = split(items, count, sorter->spare, ends);

	if (!report_progress(sorter, count))
		return false;
	for (size_t digit = 0; more && digit < DIGITS; start = ends[digit++])
		if (ends[digit] - start > 1 &&
		    !sort_range(sorter, items + start, ends[digit] - start))
			return false;
	return true;
}

struct groups {
	struct sort_item *items, *spare;
	uint32_t ends[DIGITS];
};

static bool sort_group(const struct task *task)
{
	const struct groups *groups = task->context;
	size_t start = task->part ? groups->ends[task->part - 1] : 0;
	struct sorter sorter = { groups->spare + start, .job = task->job };

	return sort_range(&sorter, groups->items + start, groups->ends[task->part] - start);
}

bool sort_by_key(struct sort_item *items, size_t count, struct job *job)
{
	struct sorter sorter = { .job = job };
	bool ok;

	if (count > FEW_ITEMS && !(sorter.spare = array_new(count, sizeof *items)))
		return job_no_memory(job);
	if (count < MANY_ITEMS) {
		ok = sort_range(&sorter, items, count);
	} else {
		struct groups groups = { items, sorter.spare };

		ok = !split(items, count, groups.spare, groups.ends) ||
		     parallel_run(DIGITS, sort_group, &groups, "Sorting", job);
	}
	free(sorter.spare);
	return ok;
}

/* The key holds the next bytes of the text and then their number, so that a prefix sorts first. */
static uint64_t text_key(struct text text, size_t depth)
{
	size_t len = MIN(text.len - depth, TEXT_KEY_BYTES);
	uint64_t key = 0;

	/* Most texts go on, and one whole word is far quicker to load than seven bytes. */
	if (text.len - depth >= sizeof key) {
		memcpy(&key, text.at + depth, sizeof key);
		return (big_endian64(key) & ~UINT64_C(0xff)) | len;
	}
	if (len)
		memcpy(&key, text.at + depth, len);
	return big_endian64(key) | len;
}

/* A tie is a range of items whose texts agree in their first `depth` bytes. */
struct tie {
	size_t first, count, depth;
};

/* Texts lie all over memory. Fetching a batch in short loops lets their cache misses overlap. */
static void set_text_keys(struct sort_item *items, size_t count, size_t depth, uint64_t flip,
			  struct text (*text)(const void *context, uint32_t id),
			  const void *context)
{
	struct text texts[TEXTS_AT_ONCE];

	for (size_t i = 0; i < count; i++)
		texts[i] = text(context, items[i].id);
	for (size_t i = 0; i < count; i++)
		items[i].key = text_key(texts[i], depth) ^ flip;
}

bool sort_by_text(struct sort_item *items, size_t count, bool descending,
		  struct text (*text)(const void *context, uint32_t id), const void *context,
		  struct job *job)
{
	struct sorter sorter = { array_new(count, sizeof *items), .count = count, .job = job };
	VEC(struct tie) ties = { 0 };
	uint64_t flip = descending ? UINT64_MAX : 0;
	bool ok = sorter.spare && vec_push(&ties, (struct tie){ 0, count, 0 });

	while (ok && ties.len) {
		struct tie tie = ties.at[--ties.len];
		size_t end = tie.first + tie.count;

		for (size_t i = tie.first; ok && i < end; i += TEXTS_AT_ONCE) {
			size_t batch = MIN(end - i, TEXTS_AT_ONCE);

			set_text_keys(items + i, batch, tie.depth, flip, text, context);
			ok = report_progress(&sorter, batch);
		}
		ok = ok && (!tie.count || sort_range(&sorter, items + tie.first, tie.count));
		for (size_t first = tie.first, next; ok && first < end; first = next) {
			for (next = first + 1; next < end && items[next].key == items[first].key;)
				next++;
			if (next - first == 1 ||
			    ((items[first].key ^ flip) & 0xff) < TEXT_KEY_BYTES)
				sorter.placed += next - first;
			else
				ok = vec_push(&ties, (struct tie){ first, next - first,
								   tie.depth + TEXT_KEY_BYTES });
		}
	}
	free(sorter.spare);
	vec_free(&ties);
	return ok || job_no_memory(job);
}

/* Candidates gather at the front. Whenever there are too many, they are sorted and cut back, and
 * the last that stays is the one to beat. */
bool select_by_text(struct sort_item *items, size_t count, size_t wanted, bool descending,
		    struct text (*text)(const void *context, uint32_t id), const void *context,
		    struct job *job)
{
	size_t most = MAX(4 * wanted, FEWEST_CANDIDATES), kept = 0;
	struct text to_beat = { 0 };
	bool was_cut = false;

	for (size_t i = 0; wanted && i < count; i++) {
		int order = was_cut ? text_compare(text(context, items[i].id), to_beat) : 0;

		if (!job_tick(job, "Sorting", i, count))
			return false;
		if (was_cut && (descending ? order <= 0 : order >= 0))
			continue;
		items[kept++] = items[i];
		if (kept < most)
			continue;
		if (!sort_by_text(items, kept, descending, text, context, job))
			return false;
		kept = wanted;
		to_beat = text(context, items[kept - 1].id);
		was_cut = true;
	}
	return sort_by_text(items, kept, descending, text, context, job);
}

bool sort_apply(void *array, size_t size, const struct sort_item *items, size_t count,
		struct job *job)
{
	char *sorted = array_new(count, size);

	if (!sorted)
		return job_no_memory(job);
	for (size_t i = 0; i < count; i++)
		memcpy(sorted + i * size, (char *)array + items[i].id * size, size);
	if (count)
		memcpy(array, sorted, count * size);
	free(sorted);
	return true;
}

static bool comes_after(struct sort_item a, struct sort_item b)
{
	return a.key != b.key ? a.key > b.key : a.id > b.id;
}

/* A shortlist is a heap whose root is its largest item, which is the next to be dropped. */
static void replace_root(struct sort_item *heap, size_t len, struct sort_item item)
{
	size_t at = 0;

	for (size_t child; (child = 2 * at + 1) < len; at = child) {
		if (child + 1 < len && comes_after(heap[child + 1], heap[child]))
			child++;
		if (!comes_after(heap[child], item))
			break;
		heap[at] = heap[child];
	}
	heap[at] = item;
}

void shortlist_insert(struct shortlist *list, struct sort_item item)
{
	if (list->len == list->capacity) {
		replace_root(list->items, list->len, item);
		return;
	}

	size_t at = list->len++;

	for (; at && comes_after(item, list->items[(at - 1) / 2]); at = (at - 1) / 2)
		list->items[at] = list->items[(at - 1) / 2];
	list->items[at] = item;
}

void shortlist_finish(struct shortlist *list)
{
	for (size_t len = list->len; len-- > 1;) {
		struct sort_item last = list->items[len];

		list->items[len] = list->items[0];
		replace_root(list->items, len, last);
	}
}
