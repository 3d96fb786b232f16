/* Sorts address ranges by their start, and links each to the range that encloses it. */
#include "src/binary/elfutils/ranges.h"

#include "src/base/number.h"

bool range_map_add(struct range_map *map, uint64_t start, uint64_t end, uint32_t owner,
		   struct job *job)
{
	return (vec_push(&map->starts, (struct sort_item){ start, (uint32_t)map->ranges.len }) &&
		vec_push(&map->ranges, (struct range){ end, owner, NONE })) ||
	       job_no_memory(job);
}

static struct range *range_at(const struct range_map *map, size_t position)
{
	return &map->ranges.at[map->starts.at[position].id];
}

static uint32_t enclosing_range(const struct range_map *map, uint32_t position, uint64_t address)
{
	while (position != NONE && range_at(map, position)->end <= address)
		position = range_at(map, position)->enclosing;
	return position;
}

bool range_map_finish(struct range_map *map, struct job *job)
{
	if (!sort_by_key(map->starts.at, map->starts.len, job))
		return false;
	for (uint32_t i = 1; i < map->starts.len; i++)
		range_at(map, i)->enclosing = enclosing_range(map, i - 1, map->starts.at[i].key);
	return true;
}

uint32_t range_map_find(const struct range_map *map, uint64_t address)
{
	uint32_t low = (uint32_t)count_keys_up_to(map->starts.at, map->starts.len, address);
	uint32_t position = enclosing_range(map, low ? low - 1 : NONE, address);

	return position == NONE ? NONE : range_at(map, position)->owner;
}

void range_map_free(struct range_map *map)
{
	vec_free(&map->ranges);
	vec_free(&map->starts);
}
