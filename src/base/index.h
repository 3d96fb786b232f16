/* A hash table of 32-bit ids, whose keys stay in the caller's own array.
 *
 *	struct index_probe probe = index_probe(&index, hash_number(key));
 *	for (uint32_t id; (id = index_next(&index, &probe)) != NONE;)
 *		if (things[id].key == key)
 *			return id;
 *	ok = index_add(&index, probe.hash, new_id);
 */
#ifndef PGO_BASE_INDEX_H
#define PGO_BASE_INDEX_H

#include "src/base/number.h"
#include "src/base/text.h"

/* A zeroed index is empty. */
struct index {
	struct index_slot {
		uint32_t hash;
		uint32_t id_plus_one;
	} * slots;
	size_t capacity, len;
};

struct index_probe {
	uint32_t hash;
	size_t slot;
};

/* The hashes differ from run to run, so that no file can be built to collide. */
uint32_t hash_bytes(const void *bytes, size_t len);
uint32_t hash_pair(uint64_t a, uint64_t b);

static inline uint32_t hash_number(uint64_t value)
{
	return hash_pair(value, 0);
}

static inline uint32_t hash_text(struct text text)
{
	return hash_bytes(text.at, text.len);
}

static inline struct index_probe index_probe(const struct index *index, uint32_t hash)
{
	return (struct index_probe){ hash, hash & (index->capacity - 1) };
}

/* Returns the next id that is stored under the probe's hash, or NONE. */
static inline uint32_t index_next(const struct index *index, struct index_probe *probe)
{
	while (index->capacity && index->slots[probe->slot].id_plus_one) {
		struct index_slot slot = index->slots[probe->slot];

		probe->slot = (probe->slot + 1) & (index->capacity - 1);
		if (slot.hash == probe->hash)
			return slot.id_plus_one - 1;
	}
	return NONE;
}

/* Call this a few iterations before a lookup, since a large index misses the cache each time. */
static inline void index_prefetch(const struct index *index, uint32_t hash)
{
	if (index->capacity)
		__builtin_prefetch(&index->slots[hash & (index->capacity - 1)]);
}

/* Both functions return false when memory runs out. */
bool index_reserve(struct index *index, size_t count);
bool index_add(struct index *index, uint32_t hash, uint32_t id);
void index_free(struct index *index);

#endif
