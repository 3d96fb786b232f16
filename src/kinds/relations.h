/* Figures added up by another function's name and a place. */
#ifndef PGO_KINDS_RELATIONS_H
#define PGO_KINDS_RELATIONS_H

#include "src/model/location.h"
#include "src/model/names.h"

enum relation_flag {
	RELATION_INLINED = 1 << 0,
	RELATION_CALLED = 1 << 1,
	RELATION_SHOULD_INLINE = 1 << 2,
	RELATION_HAS_WEIGHT = 1 << 3,
	RELATION_HAS_COUNT = 1 << 4,
};

struct relation_key {
	name_id name; /* NONE in a table of places alone */
	struct location site;
	bool call; /* keeps the calls at a site apart from what was inlined there */
};

struct relation {
	struct relation_key key;
	uint64_t weight; /* in the unit of frame totals, or of the heap's metric */
	uint64_t count;  /* in the unit of line counts */
	unsigned flags;
	uint32_t copies; /* how many sample frames were added */
	uint32_t frame;  /* the heaviest of them */
	uint32_t weighed_until;
};

/* All zeros is an empty table. */
struct relations {
	VEC(struct relation) rows;
	struct index index;
	uint64_t weight, count; /* the sums, once it is finished */
	uint64_t most_weight, most_count;
};

enum relation_order {
	BY_WEIGHT, /* then by count */
	BY_COUNT,  /* then by weight */
	BY_SITE,   /* lines above the function first; then by count */
};

/* The row with this key, new if need be, valid until the next call. NULL on failure. */
struct relation *relations_row(struct relations *table, struct relation_key key, struct job *job);
/* The same, much faster, for a table whose equal keys all come in a row. */
struct relation *relations_next_row(struct relations *table, struct relation_key key,
				    struct job *job);
/* Sort and sum. No row may be added afterwards. */
bool relations_finish(struct relations *table, enum relation_order order, struct job *job);
void relations_free(struct relations *table);

/* Add the weight of positions `from` to `until` of some depth-first order, unless they lie within
 * those added last: recursion counts once. */
static inline void relation_weigh(struct relation *row, uint64_t weight, uint32_t from,
				  uint32_t until)
{
	row->flags |= RELATION_HAS_WEIGHT;
	if (from < row->weighed_until)
		return;
	row->weight = saturating_add(row->weight, weight);
	row->weighed_until = until;
}

static inline void relation_count(struct relation *row, uint64_t count)
{
	row->flags |= RELATION_HAS_COUNT;
	row->count = saturating_add(row->count, count);
}

#endif
