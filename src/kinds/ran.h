/* Says which functions of a counter profile ran, and holds those that the profile omits. */
#ifndef PGO_KINDS_RAN_H
#define PGO_KINDS_RAN_H

#include "src/binary/coverage/coverage.h"

/* The choices of --ran. */
enum ran_filter {
	RAN_ANY,
	RAN_YES,
	RAN_NO,
};

/* What the binaries say about a profile's functions. All zeros is an empty one.
 *
 * Functions are numbered: first the profile's records, then the omitted functions, and last the
 * namesakes. A namesake has the name and hash of an earlier function, and so shares its record, but
 * the coverage mapping puts it in another file. Test programs often have such a `main`. */
struct inventory {
	bool known; /* The binaries belong to the profile, and their functions could be read. */
	VEC(struct counter_record) omitted; /* All their counters are 0. */
	VEC(uint32_t) namesakes;            /* the function whose record each one shares */
	const struct coverage *coverage;    /* NULL without a coverage mapping */
	VEC(uint32_t) mapped; /* by function: 1 + its index in the coverage, or 0 if it has none */
	struct arena arena;
};

/* Returns NULL if no coverage mapping has the function. */
static inline const struct mapped_function *inventory_mapped(const struct inventory *inventory,
							     uint32_t function)
{
	if (!inventory->coverage || function >= inventory->mapped.len ||
	    !inventory->mapped.at[function])
		return NULL;
	return &inventory->coverage->functions.at[inventory->mapped.at[function] - 1];
}

/* A function that is marked hot or warm has no counts, but it ran. */
static inline bool record_ran(const struct counter_record *record)
{
	return record->sum || record->pseudo;
}

static inline bool ran_filter_keeps(enum ran_filter filter, bool ran)
{
	return filter != (ran ? RAN_NO : RAN_YES);
}

/* The counters of a function that is marked hot or warm are not counts, so both leave it out. */
static inline uint32_t record_counters(const struct counter_record *record)
{
	return record->pseudo ? 0 : record->count;
}

static inline uint32_t record_counters_ran(const struct counter_record *record)
{
	uint32_t ran = 0;

	for (size_t i = 0, count = record->sum ? record->count : 0; i < count; i++)
		ran += counter_at(record, i) != 0;
	return ran;
}

static inline void inventory_free(struct inventory *inventory)
{
	vec_free(&inventory->omitted);
	vec_free(&inventory->namesakes);
	vec_free(&inventory->mapped);
	arena_free(&inventory->arena);
	*inventory = (struct inventory){ 0 };
}

#endif
