/* Defines the records of an instrumentation profile. */
#ifndef PGO_MODEL_COUNTERS_H
#define PGO_MODEL_COUNTERS_H

#include "src/model/names.h"

enum counter_flag {
	COUNTERS_LOOP_ENTRIES = 1 << 0,
	COUNTERS_IR = 1 << 1, /* if clear, the front end placed the counters */
	COUNTERS_CONTEXT_SENSITIVE = 1 << 2,
	COUNTERS_ENTRY_FIRST = 1 << 3,
	COUNTERS_CORRELATED = 1 << 4,
	COUNTERS_COVERAGE = 1 << 5,   /* whether a block ran, not how often */
	COUNTERS_ENTRY_ONLY = 1 << 6, /* with coverage: only whether the function ran */
	COUNTERS_MEMPROF = 1 << 7,
	COUNTERS_TEMPORAL = 1 << 8,
};

/* In IR-level profiles, this bit of a hash marks a record taken after inlining. */
#define HASH_CONTEXT_SENSITIVE (UINT64_C(1) << 60)
/* These values of counter 0 mark a function as hot or warm. Real counts stay below them. */
#define COUNT_PSEUDO_HOT UINT64_MAX
#define COUNT_PSEUDO_WARM (UINT64_MAX - 1)
#define COUNT_LARGEST (UINT64_MAX - 2)

enum value_kind {
	VALUE_CALL_TARGET,
	VALUE_MEMOP_SIZE,
	VALUE_VTABLE,
	VALUE_KINDS,
};

enum pseudo_count {
	PSEUDO_NONE,
	PSEUDO_HOT,
	PSEUDO_WARM,
};

struct value {
	uint64_t value; /* a size bucket; for the other kinds a name_id, NONE if unknown */
	uint64_t count;
};

enum {
	SITE_CAPACITY = 255, /* in the binary formats; text can list more values */
};

struct value_site {
	uint32_t first, count; /* a range of the set's `values`, in the file's order */
};

/* Few records have value sites or bitmaps, so those are stored apart from the records. */
struct counter_extras {
	uint32_t first_site[VALUE_KINDS], site_count[VALUE_KINDS];
	struct text bitmap;     /* MC/DC coverage bits */
	struct text uniformity; /* GPU profiles: one bit per counter */
};

struct counter_record {
	uint64_t hash;
	const void *counts; /* may be unaligned, in the file: read them with counter_at() */
	uint64_t sum, max;  /* 0 for a pseudo count */
	name_id name;
	uint32_t count;
	uint32_t extras; /* an index of the set's `extras`, or NONE */
	enum pseudo_count pseudo;
};

/* No two records have the same name and hash. */
struct counter_set {
	VEC(struct counter_record) records;
	VEC(struct counter_extras) extras;
	VEC(struct value_site) sites;
	VEC(struct value) values;
};

static inline uint64_t counter_at(const struct counter_record *record, size_t index)
{
	return load_le64((const char *)record->counts + index * sizeof(uint64_t));
}

/* Work out `sum`, `max` and `pseudo` from the counters. */
static inline void counter_record_measure(struct counter_record *record)
{
	uint64_t first = record->count ? counter_at(record, 0) : 0, sum = 0, max = 0;

	record->pseudo = first == COUNT_PSEUDO_HOT    ? PSEUDO_HOT
			 : first == COUNT_PSEUDO_WARM ? PSEUDO_WARM
						      : PSEUDO_NONE;

	size_t count = record->pseudo ? 0 : record->count;

	for (size_t i = 0; i < count; i++) {
		sum += counter_at(record, i);
		max = MAX(max, counter_at(record, i));
	}
	/* Fewer than 2^32 smaller counters cannot overflow, and the plain sum is quicker. */
	if (max > UINT32_MAX) {
		sum = 0;
		for (size_t i = 0; i < count; i++)
			sum = saturating_add(sum, counter_at(record, i));
	}
	record->sum = sum;
	record->max = max;
}

/* Returns all zeros for a record that has no extras. */
static inline struct counter_extras counter_extras_of(const struct counter_set *set,
						      const struct counter_record *record)
{
	return record->extras == NONE ? (struct counter_extras){ 0 }
				      : set->extras.at[record->extras];
}

/* Whether counter 0 is the call count. In IR-level profiles it may count any edge instead. */
static inline bool counter_zero_is_entry(const struct counter_record *record, unsigned flags)
{
	return record->count && !record->pseudo && !(flags & COUNTERS_COVERAGE) &&
	       (!(flags & COUNTERS_IR) || (flags & COUNTERS_ENTRY_FIRST) || record->count == 1);
}

static inline void counter_set_free(struct counter_set *set)
{
	vec_free(&set->records);
	vec_free(&set->extras);
	vec_free(&set->sites);
	vec_free(&set->values);
}

#endif
