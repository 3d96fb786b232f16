#include "src/base/sort.h"
#include "tests/support/test.h"

enum {
	ITEMS = 3000,
	THREADED_ITEMS = 70000,
};

static int by_key_then_id(const void *left, const void *right)
{
	const struct sort_item *a = left, *b = right;

	return a->key != b->key ? compare_numbers(a->key, b->key) : compare_numbers(a->id, b->id);
}

static void numbers_sort_as_qsort_does_and_ties_keep_their_order(void **state)
{
	static struct sort_item items[THREADED_ITEMS], expected[THREADED_ITEMS];

	for (uint64_t seed = 1, round = 0; round < 20; round++) {
		size_t count = round ? ITEMS : THREADED_ITEMS;
		struct sort_item first[50];
		struct shortlist list = { first, 0, COUNT_OF(first) };

		for (uint32_t i = 0; i < count; i++) {
			uint64_t key = random_next(&seed);

			items[i] = expected[i] = (struct sort_item){ key >> key % 64, i };
			shortlist_offer(&list, items[i]);
		}
		qsort(expected, count, sizeof *expected, by_key_then_id);
		shortlist_finish(&list);
		assert_true(sort_by_key(items, count, &(struct job){ 0 }));
		assert_memory_equal(items, expected, count * sizeof *items);
		assert_memory_equal(first, expected, sizeof first);
	}
}

static struct text text_at(const void *texts, uint32_t id)
{
	return ((const struct text *)texts)[id];
}

static void texts_sort_bytewise_in_both_directions(void **state)
{
	static char bytes[ITEMS][20];
	static struct text texts[ITEMS];
	static struct sort_item items[ITEMS], first[ITEMS];
	uint64_t seed = 2;

	for (size_t i = 0; i < ITEMS; i++) {
		for (size_t at = 0; at < sizeof *bytes; at++)
			bytes[i][at] = random_below(&seed, 6) ? '\0' : '\xff';
		texts[i] = (struct text){ bytes[i], random_below(&seed, sizeof *bytes) };
	}
	for (int falling = 0; falling < 2; falling++) {
		for (uint32_t i = 0; i < ITEMS; i++)
			items[i].id = first[i].id = i;
		assert_true(
			sort_by_text(items, ITEMS, falling, text_at, texts, &(struct job){ 0 }));
		for (size_t i = 1; i < ITEMS; i++) {
			int order = text_compare(texts[items[i - 1].id], texts[items[i].id]);

			assert_true(order ? (order > 0) == falling : items[i - 1].id < items[i].id);
		}
		assert_true(select_by_text(first, ITEMS, 200, falling, text_at, texts,
					   &(struct job){ 0 }));
		for (size_t i = 0; i < 200; i++)
			assert_int_equal(first[i].id, items[i].id);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(numbers_sort_as_qsort_does_and_ties_keep_their_order),
		cmocka_unit_test(texts_sort_bytewise_in_both_directions),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
