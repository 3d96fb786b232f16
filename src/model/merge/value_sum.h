/* Adds up the counts of the values that value sites recorded. */
#ifndef PGO_MODEL_MERGE_VALUE_SUM_H
#define PGO_MODEL_MERGE_VALUE_SUM_H

#include "src/model/counters.h"

struct summed_value {
	struct value value;
	uint32_t site;
	uint32_t unknown_rank; /* numbers a site's unknown targets, which are added up in order */
};

/* A zeroed sum is empty. */
struct value_sum {
	VEC(struct summed_value) values; /* in the order in which they first came */
	struct index by_value;
};

/* Returns false if memory runs out. */
static inline bool value_sum_add(struct value_sum *sum, struct summed_value added)
{
	uint64_t place = (uint64_t)added.unknown_rank << 32 | added.site;
	struct index_probe probe = index_probe(&sum->by_value, hash_pair(place, added.value.value));

	for (uint32_t id; (id = index_next(&sum->by_value, &probe)) != NONE;) {
		struct summed_value *known = &sum->values.at[id];

		if (known->site == added.site && known->unknown_rank == added.unknown_rank &&
		    known->value.value == added.value.value) {
			known->value.count = saturating_add(known->value.count, added.value.count);
			return true;
		}
	}
	return vec_push(&sum->values, added) &&
	       index_add(&sum->by_value, probe.hash, (uint32_t)sum->values.len - 1);
}

/* Give each of the set's sites an empty range with room for its values. */
static inline void value_sum_place_sites(const struct value_sum *sum, struct counter_set *set)
{
	uint32_t first = 0;

	for (size_t i = 0; i < sum->values.len; i++)
		set->sites.at[sum->values.at[i].site].count++;
	for (size_t i = 0; i < set->sites.len; i++) {
		uint32_t count = set->sites.at[i].count;

		set->sites.at[i] = (struct value_site){ first, 0 };
		first += count;
	}
}

static inline void value_sum_free(struct value_sum *sum)
{
	vec_free(&sum->values);
	index_free(&sum->by_value);
}

#endif
