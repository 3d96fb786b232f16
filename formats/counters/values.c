/* Parses and validates a value block: its kinds, their sites and each site's values. */
#include "formats/counters/values.h"

#include <inttypes.h>

static bool read_site(struct cursor *c, const struct target_resolver *resolver,
		      enum value_kind kind, uint8_t declared, struct counter_set *set)
{
	size_t count = cursor_fit(c, declared, 2 * sizeof(uint64_t), "values");
	struct value_site site = { (uint32_t)set->values.len, (uint32_t)count };

	if (!vec_push(&set->sites, site) || !vec_reserve(&set->values, count))
		return job_no_memory(c->job);
	for (size_t i = 0; i < count; i++) {
		uint64_t value = cursor_u64(c);

		if (resolver && kind != VALUE_MEMOP_SIZE)
			value = resolver->resolve(resolver->context, kind, value);
		set->values.at[set->values.len++] = (struct value){ value, cursor_u64(c) };
	}
	return cursor_ok(c);
}

static bool read_kind(struct cursor *c, const struct target_resolver *resolver,
		      struct counter_set *set, struct counter_extras *extras)
{
	uint32_t kind = cursor_u32(c);
	struct text sizes = cursor_bytes(c, cursor_u32(c));

	cursor_pad8(c, sizes.len);
	if (kind >= VALUE_KINDS)
		return cursor_fail(c, PGO_ERR_MALFORMED,
				   "damaged: %" PRIu32 " is not a kind of value", kind);
	if (extras->site_count[kind])
		return cursor_fail(c, PGO_ERR_MALFORMED,
				   "damaged: values of kind %" PRIu32 " come twice", kind);
	extras->first_site[kind] = (uint32_t)set->sites.len;
	extras->site_count[kind] = (uint32_t)sizes.len;
	for (size_t i = 0; i < sizes.len; i++)
		if (!read_site(c, resolver, kind, (uint8_t)sizes.at[i], set))
			return false;
	return cursor_ok(c);
}

bool read_value_block(struct cursor *c, const struct target_resolver *resolver,
		      struct counter_set *set, struct counter_extras *extras)
{
	uint32_t size = cursor_u32(c);
	uint32_t kinds = cursor_u32(c);

	if (size == EMPTY_VALUE_BLOCK && !kinds)
		return true;
	if (size < EMPTY_VALUE_BLOCK || size % 8 || kinds > VALUE_KINDS)
		return cursor_fail(c, PGO_ERR_MALFORMED,
				   "damaged: value data cannot have %" PRIu32 " bytes and %" PRIu32
				   " kinds",
				   size, kinds);

	struct cursor block = cursor_take(c, size - EMPTY_VALUE_BLOCK, "the value data");

	while (kinds--)
		if (!read_kind(&block, resolver, set, extras))
			return false;
	if (cursor_left(&block))
		return cursor_fail(&block, PGO_ERR_MALFORMED,
				   "damaged: %zu bytes follow the last value", cursor_left(&block));
	return cursor_ok(c);
}
