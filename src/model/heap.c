/* Packs, unpacks and adds up the statistics of heap blocks. */
#include "src/model/heap.h"

enum combination {
	SUM,
	LEAST,
	MOST,
};

static const struct {
	const char *name;
	enum combination combination;
} fields[HEAP_FIELDS] = {
	{ "alloc_count", SUM },
	{ "total_access_count", SUM },
	{ "min_access_count", LEAST },
	{ "max_access_count", MOST },
	{ "total_size", SUM },
	{ "min_size", LEAST },
	{ "max_size", MOST },
	{ "alloc_timestamp", MOST },
	{ "dealloc_timestamp", MOST },
	{ "total_lifetime", SUM },
	{ "min_lifetime", LEAST },
	{ "max_lifetime", MOST },
	{ "alloc_cpu_id", MOST },
	{ "dealloc_cpu_id", MOST },
	{ "num_migrated_cpu", SUM },
	{ "num_lifetime_overlaps", SUM },
	{ "num_same_alloc_cpu", SUM },
	{ "num_same_dealloc_cpu", SUM },
	{ "data_type_id", MOST },
	{ "total_access_density", SUM },
	{ "min_access_density", LEAST },
	{ "max_access_density", MOST },
	{ "total_lifetime_access_density", SUM },
	{ "min_lifetime_access_density", LEAST },
	{ "max_lifetime_access_density", MOST },
	{ "access_histogram_size", MOST },
	{ "access_histogram", MOST },
};

const char *heap_field_name(enum heap_field field)
{
	return fields[field].name;
}

void heap_info_pack(const struct heap_info *info, uint64_t *packed)
{
	*packed = info->known;
	for (uint32_t left = info->known; left; left &= left - 1)
		*++packed = info->of[__builtin_ctz(left)];
}

struct heap_info heap_info_unpack(const uint64_t *packed)
{
	struct heap_info info = { .known = (uint32_t)*packed };

	for (uint32_t left = info.known; left; left &= left - 1)
		info.of[__builtin_ctz(left)] = *++packed;
	return info;
}

void heap_info_add(struct heap_info *info, const struct heap_info *more)
{
	info->known &= more->known;
	for (enum heap_field field = 0; field < HEAP_FIELDS; field++) {
		uint64_t a = info->of[field], b = more->of[field];

		if (!(info->known & HEAP_BIT(field)))
			info->of[field] = 0;
		else if (fields[field].combination == SUM)
			info->of[field] = saturating_add(a, b);
		else
			info->of[field] =
				fields[field].combination == LEAST ? MIN(a, b) : MAX(a, b);
	}
}

void heap_sites_free(struct heap_sites *sites)
{
	vec_free(&sites->sites);
	free(sites->members);
	free(sites->site_of);
}

void heap_set_free(struct heap_set *set)
{
	vec_free(&set->frames);
	vec_free(&set->stack_frames);
	vec_free(&set->contexts);
	vec_free(&set->values);
	vec_free(&set->buckets);
	heap_sites_free(&set->by_site);
	vec_free(&set->record_order);
	vec_free(&set->entries);
	vec_free(&set->call_sites);
	vec_free(&set->callees);
	names_free(&set->data.strings);
	vec_free(&set->data.sampled);
	vec_free(&set->data.cold);
	vec_free(&set->data.places);
}
