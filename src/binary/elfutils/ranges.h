/* Maps addresses to the owners of address ranges, which may nest. */
#ifndef PGO_BINARY_ELFUTILS_RANGES_H
#define PGO_BINARY_ELFUTILS_RANGES_H

#include "src/base/sort.h"
#include "src/base/vec.h"

struct range {
	uint64_t end;
	uint32_t owner;
	uint32_t enclosing; /* a position in `starts`, or NONE */
};

/* A zeroed map is empty. */
struct range_map {
	VEC(struct range) ranges;
	VEC(struct sort_item) starts;
};

/* Linkers move the code that they discard to address 0, 1 or -1. */
static inline bool range_is_linked(uint64_t start, uint64_t end)
{
	return start > 1 && start < end;
}

/* Add outer ranges before those within them, and then finish the map. */
bool range_map_add(struct range_map *map, uint64_t start, uint64_t end, uint32_t owner,
		   struct job *job);
bool range_map_finish(struct range_map *map, struct job *job);
/* Returns the owner of the innermost range that contains the address, or NONE. */
uint32_t range_map_find(const struct range_map *map, uint64_t address);
void range_map_free(struct range_map *map);

#endif
