/* Implements the hash index with xxHash and linear probing. */
#include "src/base/index.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "src/base/vec.h"

/* Address-space randomisation gives a seed without any state to set up. */
static uint64_t seed(void)
{
	static const char anchor;

	return (uintptr_t)&anchor;
}

uint32_t hash_bytes(const void *bytes, size_t len)
{
	return (uint32_t)XXH3_64bits_withSeed(len ? bytes : "", len, seed());
}

uint32_t hash_pair(uint64_t a, uint64_t b)
{
	uint64_t pair[] = { a, b };

	return (uint32_t)XXH3_64bits_withSeed(pair, sizeof pair, seed());
}

static void place(struct index *index, struct index_slot slot)
{
	size_t at = slot.hash & (index->capacity - 1);

	while (index->slots[at].id_plus_one)
		at = (at + 1) & (index->capacity - 1);
	index->slots[at] = slot;
}

static bool has_room(size_t capacity, size_t count)
{
	return count <= capacity / 8 * 5;
}

bool index_reserve(struct index *index, size_t count)
{
	struct index larger = { .capacity = 16, .len = index->len };

	if (has_room(index->capacity, count))
		return true;
	if (count >= NONE / 4)
		return false;
	while (!has_room(larger.capacity, count))
		larger.capacity *= 2;
	larger.slots = array_new(larger.capacity, sizeof *larger.slots);
	if (!larger.slots)
		return false;
	for (size_t i = 0; i < index->capacity; i++)
		if (index->slots[i].id_plus_one)
			place(&larger, index->slots[i]);
	free(index->slots);
	*index = larger;
	return true;
}

bool index_add(struct index *index, uint32_t hash, uint32_t id)
{
	if (!index_reserve(index, index->len + 1))
		return false;
	place(index, (struct index_slot){ hash, id + 1 });
	index->len++;
	return true;
}

void index_free(struct index *index)
{
	free(index->slots);
	*index = (struct index){ 0 };
}
