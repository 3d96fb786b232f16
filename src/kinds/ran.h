/* Says which functions of a counter profile ran, and holds those that the profile omits. */
#ifndef PGO_KINDS_RAN_H
#define PGO_KINDS_RAN_H

#include "src/base/arena.h"
#include "src/model/counters.h"

/* The choices of --ran. */
enum ran_filter {
	RAN_ANY,
	RAN_YES,
	RAN_NO,
};

/* The functions that the binaries have and the profile does not. A zeroed list is empty. */
struct omitted {
	VEC(struct counter_record) records; /* All their counters are 0. */
	struct arena arena;
	bool known; /* The binaries belong to the profile, and their functions could be read. */
};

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

static inline void omitted_free(struct omitted *omitted)
{
	vec_free(&omitted->records);
	arena_free(&omitted->arena);
	omitted->known = false;
}

#endif
