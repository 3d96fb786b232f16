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
static enum side_index side_of(const struct timeline timelines[SIDES], uint32_t id)
{
	return id < timelines[SIDE_BASE].functions.len ? SIDE_BASE : SIDE_NEW;
}

static uint32_t row_of(const struct timeline timelines[SIDES], uint32_t id)
{
	return side_of(timelines, id) == SIDE_BASE
		       ? id
		       : id - (uint32_t)timelines[SIDE_BASE].functions.len;
}

/* Sets each id's row on the other side, or NONE. Copies of one function are paired in the order in
 * which they first ran. `items` is room for one item per id. */
static bool find_partners(uint32_t *partners, struct sort_item *items, size_t ids,
			  const struct timeline timelines[SIDES], const struct matching *matching,
			  struct job *job)
{
	size_t count = 0;

	for (uint32_t id = 0; id < ids; id++) {
		enum side_index side = side_of(timelines, id);
		uint32_t row = row_of(timelines, id);
		uint64_t name = shared_name(matching, side, name_of(&timelines[side], row));

		partners[id] = NONE;
		if (name != NONE)
			items[count++] =
				(struct sort_item){ name << 32 | (uint64_t)side << 31 |
							    MIN(median_of(&timelines[side], row),
								INT32_MAX),
						    id };
	}
	if (!sort_by_key(items, count, job))
		return false;
	for (size_t base = 0, new = 0; new < count; new ++) {
		if (items[new].key >> 32 != items[base].key >> 32)
			base = new;
		if (side_of(timelines, items[new].id) == SIDE_NEW &&
		    side_of(timelines, items[base].id) == SIDE_BASE) {
			partners[items[new].id] = row_of(timelines, items[base].id);
			partners[items[base++].id] = row_of(timelines, items[new].id);
		}
	}
	return true;
}

static struct pair pair_of(const struct timeline timelines[SIDES], const struct matching *matching,
			   const uint32_t *partners, uint32_t id)
{
	const struct timeline *base = &timelines[SIDE_BASE], *new = &timelines[SIDE_NEW];
	enum side_index side = side_of(timelines, id);
	struct pair pair = { 0 };

	pair.rows[side] = row_of(timelines, id);
	pair.rows[other_side(side)] = partners[id];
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
	uint32_t *partners = array_new(ids, sizeof *partners);
	bool ok = items && partners ? find_partners(partners, items, ids, timelines, matching, job)
				    : job_no_memory(job);

	list->ops = &ops;
	for (enum side_index side = 0; side < SIDES; side++)
		list->sides[side] = (struct pair_side){ &timelines[side], names[side] };
	for (uint32_t id = 0; ok && id < ids; id++) {
		struct pair pair = pair_of(timelines, matching, partners, id);

		if (id < in_base || !pair_has_both(&pair))
			items[count++] = (struct sort_item){ order_key(list, &pair), id };
		ok = job_tick(job, "Comparing traces", id, ids);
	}
	ok = ok && sort_by_key(items, count, job) &&
	     (vec_resize(list, count) || job_no_memory(job));
	for (size_t i = 0; ok && i < count; i++)
		list->at[i] = pair_of(timelines, matching, partners, items[i].id);
	pair_list_finish(list);
	free(items);
	free(partners);
	return ok;
}
