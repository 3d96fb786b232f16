/* A relation is one row of a function's details: the figures for a site and another function. */
#ifndef PGO_KINDS_RELATIONS_H
#define PGO_KINDS_RELATIONS_H

#include "src/base/wide.h"
#include "src/model/counters.h"
#include "src/model/location.h"

enum relation_flag {
	RELATION_INLINED = 1 << 0,
	RELATION_CALLED = 1 << 1,
	RELATION_SHOULD_INLINE = 1 << 2,
	RELATION_HAS_WEIGHT = 1 << 3,
	RELATION_HAS_COUNT = 1 << 4,
	RELATION_ESTIMATED = 1 << 5, /* Its count is an estimate, which the page marks. */
	RELATION_NO_SITE = 1 << 6,   /* The site in its key means nothing. */
	RELATION_ENTRY = 1 << 7,     /* The counter is the function's number of calls. */
	RELATION_VTABLE = 1 << 8,    /* The value site records vtables. */
};

struct relation_key {
	name_id name;         /* NONE if no other function is involved, or if it is unknown */
	struct location site; /* For a counter or a value site, the offset is its index. */
	bool call; /* This keeps the calls at a site apart from what was inlined there. */
};

struct relation {
	struct relation_key key;
	uint64_t weight;    /* in the unit of the function's total */
	uint64_t count;     /* in the unit of line counts and counters */
	uint64_t inclusive; /* of a caller or callee: the weight beneath it in the call tree */
	unsigned flags;
	uint32_t copy;   /* the one copy of the named function that the row stands for, or NONE */
	uint32_t copies; /* how many copies were added to the row */
	uint32_t weighed_until; /* See relation_weigh(). */

	/* Only counters and value sites have the rest. */
	const struct counter_record *record;
	uint64_t site_total;
	uint64_t min_size, max_size; /* The maximum is UINT64_MAX if the bucket has no end. */
};

/* All zeros is an empty table. */
struct relations {
	VEC(struct relation) rows;
	struct index index;
	/* relations_finish() sets these. */
	uint64_t most_count;
	unsigned flags; /* those that any row has */
};

enum relation_order {
	AS_ADDED,
	BY_WEIGHT, /* then by count */
	BY_COUNT,  /* then by weight */
	BY_SITE,   /* with the lines above the function first; then by count */
	BY_SIZE,
};

/* Finds or adds the row with this key, which is valid until the next call. NULL on failure. */
struct relation *relations_row(struct relations *table, struct relation_key key, struct job *job);
/* The same, but much faster, for a table whose equal keys are added one after another. */
struct relation *relations_next_row(struct relations *table, struct relation_key key,
				    struct job *job);
/* Sorts the rows from `first` on. Afterwards relations_row() must not be used. */
bool relations_sort(struct relations *table, size_t first, enum relation_order order,
		    struct job *job);
/* Sorts all rows and sums them up. No row may be added afterwards. */
bool relations_finish(struct relations *table, enum relation_order order, struct job *job);
void relations_free(struct relations *table);

/* Adds the weight of the positions `from` to `until` in a depth-first order. Positions within
 * those added last are left out, so that recursion counts once. */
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

/* Whether a value takes 80% of its site. The unknown target never does, as it may be several. */
static inline bool relation_dominates(const struct relation *row)
{
	return row->key.name != NONE && row->site_total &&
	       !product_less(row->count, 100, row->site_total, 80);
}

#endif
