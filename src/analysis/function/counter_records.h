/* One function of a counter profile: its records, their value sites, and who calls it. */
#ifndef PGO_ANALYSIS_FUNCTION_COUNTER_RECORDS_H
#define PGO_ANALYSIS_FUNCTION_COUNTER_RECORDS_H

#include "src/analysis/study.h"

enum {
	DOMINANT_PERCENT = 80,
};

/* One value of a site, or a site without any. */
struct site_value {
	const struct counter_record *record;
	const struct value *value; /* NULL if the site was never reached */
	enum value_kind kind;
	uint32_t site; /* from 0, among the record's sites of this kind */
	uint64_t site_total;
};

typedef VEC(struct site_value) site_values;

/* All zeros is an empty one. */
struct function_records {
	VEC(uint32_t) records; /* one per hash */
	size_t all_records;    /* chosen or not */
	/* By site. Within one, sizes rise and the other kinds fall by count. */
	site_values values[VALUE_KINDS];
	site_values callers; /* the sites where it is a target or a vtable, by falling count */
};

/* `chosen` is one of the function's records, or NONE for all. Free it after a failure too. */
bool records_find(struct function_records *found, struct study *study, enum data_id data,
		  name_id name, uint32_t chosen, struct job *job);
void records_free(struct function_records *found);

/* Never of the unknown target, which may stand for many. */
static inline bool site_value_dominates(const struct site_value *row)
{
	return row->value && row->value->value != NONE && row->site_total &&
	       (uint128)row->value->count * 100 >= (uint128)row->site_total * DOMINANT_PERCENT;
}

/* Whether sizes are in the buckets of LLVM 11 and before: 0 to 8, up to 8191, and more. */
bool memop_buckets_are_old(const struct pgo_profile *profile, const struct counter_set *set);
/* The largest size in the bucket that starts at `size`; UINT64_MAX if it has no end. */
uint64_t memop_bucket_end(uint64_t size, bool old);

#endif
