/* Maps the 64-bit ids and addresses of a file to indexes of the model. */
#ifndef PGO_FORMATS_HEAP_ID_MAP_H
#define PGO_FORMATS_HEAP_ID_MAP_H

#include "src/base/index.h"
#include "src/base/sort.h"
#include "src/base/vec.h"

/* A zeroed map is empty. */
struct id_map {
	VEC(struct sort_item) pairs;
	struct index index;
};

/* Returns NONE if the key is not in the map. */
static inline uint32_t id_map_find(const struct id_map *map, uint64_t key)
{
	struct index_probe probe = index_probe(&map->index, hash_number(key));

	for (uint32_t pair; (pair = index_next(&map->index, &probe)) < map->pairs.len;)
		if (map->pairs.at[pair].key == key)
			return map->pairs.at[pair].id;
	return NONE;
}

/* The key must be new. */
static inline bool id_map_add(struct id_map *map, uint64_t key, uint32_t id, struct job *job)
{
	return (vec_push(&map->pairs, (struct sort_item){ key, id }) &&
		index_add(&map->index, hash_number(key), (uint32_t)map->pairs.len - 1)) ||
	       job_no_memory(job);
}

static inline void id_map_free(struct id_map *map)
{
	vec_free(&map->pairs);
	index_free(&map->index);
}

#endif
