/* Pairs the functions of two timelines. */
#include "src/compare/startup.h"

#include "src/base/sort.h"

static uint64_t median_of(const void *timeline, uint32_t row)
{
	return ((const struct timeline *)timeline)->functions.at[row].median;
}

static name_id name_of(const void *timeline, uint32_t row)
{
	return ((const struct timeline *)timeline)->functions.at[row].name;
}

/* Ids number the base's functions first, and then those of the new side. */
static struct pair pair_of(const struct timeline timelines[SIDES], const struct matching *matching,
			   uint32_t id)
{
	const struct timeline *base = &timelines[SIDE_BASE], *new = &timelines[SIDE_NEW];
	enum side_index side = id < base->functions.len ? SIDE_BASE : SIDE_NEW;
	struct pair pair = { { NONE, NONE } };

	pair.rows[side] = side == SIDE_BASE ? id : id - (uint32_t)base->functions.len;

	name_id partner = matching->partners[side][name_of(&timelines[side], pair.rows[side])];

	if (partner != NONE)
		pair.rows[other_side(side)] = timelines[other_side(side)].by_name[partner];
	if (pair_has_both(&pair)) {
		if (median_of(base, pair.rows[SIDE_BASE]) != median_of(new, pair.rows[SIDE_NEW]))
			pair.status = PAIR_CHANGED;
		pair.loose = bitset_has(matching->loose, name_of(base, pair.rows[SIDE_BASE]));
	}
	return pair;
}

static uint64_t order_key(const struct pair_list *list, const struct pair *pair)
{
	uint64_t base = pair_amount(list, pair, SIDE_BASE), new = pair_amount(list, pair, SIDE_NEW);

	return pair_has_both(pair) ? ~(MAX(base, new) - MIN(base, new)) : 0;
}

bool pair_startups(struct pair_list *list, const struct timeline timelines[SIDES],
		   const struct name_source names[SIDES], const struct matching *matching,
		   struct job *job)
{
	static const struct row_ops ops = { median_of, name_of };
	size_t in_base = timelines[SIDE_BASE].functions.len;
	size_t ids = in_base + timelines[SIDE_NEW].functions.len, count = 0;
	struct sort_item *items = array_new(ids, sizeof *items);
	bool ok = items || job_no_memory(job);

	list->ops = &ops;
	for (enum side_index side = 0; side < SIDES; side++)
		list->sides[side] = (struct pair_side){ &timelines[side], names[side] };
	for (uint32_t id = 0; ok && id < ids; id++) {
		struct pair pair = pair_of(timelines, matching, id);

		if (id < in_base || !pair_has_both(&pair))
			items[count++] = (struct sort_item){ order_key(list, &pair), id };
		ok = job_tick(job, "Comparing traces", id, ids);
	}
	ok = ok && sort_by_key(items, count, job) &&
	     (vec_resize(list, count) || job_no_memory(job));
	for (size_t i = 0; ok && i < count; i++)
		list->at[i] = pair_of(timelines, matching, items[i].id);
	pair_list_finish(list);
	free(items);
	return ok;
}
