/* Gives each row of a function's details a key, and joins the rows of both sides by that key. */
#include "src/compare/paired_details.h"

#include "src/base/sort.h"

struct joiner {
	struct paired_details *paired;
	const struct copy_details *details; /* of both sides */
	const struct pairing *pairing;
	const struct matching *matching;
	const struct pair *pair;
	/* An anchor is a call that stands on exactly one line on each side. Its key is this side's
	 * line and then the other side's. */
	VEC(struct sort_item) anchors[SIDES];
	struct job *job;
};

/* The key's site is where the new side would have the line, in a form that sorts. */
static struct paired_key line_key(const struct joiner *joiner, enum side_index side, int64_t line,
				  uint32_t discriminator)
{
	const struct sort_item *anchors = joiner->anchors[side].at;
	size_t above = !anchors || line < 0 ? 0
					    : count_keys_up_to(anchors, joiner->anchors[side].len,
							       (uint64_t)line << 32 | UINT32_MAX);
	struct paired_key key = { .anchor = joiner->paired->obstacle ? side : 0 };

	if (above) {
		uint64_t here = anchors[above - 1].key >> 32,
			 there = (uint32_t)anchors[above - 1].key;

		key.anchor = (side == SIDE_BASE ? here << 32 | there : there << 32 | here) + 1;
		line += side == SIDE_BASE ? (int64_t)there - (int64_t)here : 0;
	}
	key.site = (uint64_t)(line - INT32_MIN) << 32 | discriminator;
	return key;
}

static struct paired_key key_of(const struct joiner *joiner, enum detail_table table,
				enum side_index side, const struct relation *row)
{
	struct location site = row->key.site;
	uint64_t value_site = joiner->paired->obstacle ? 0 : site.offset;

	switch (table) {
	case DETAIL_COUNTERS:
		return line_key(joiner, side, site.offset, 0);
	case DETAIL_LINES:
		return line_key(joiner, side, location_lines(site), site.discriminator);
	case DETAIL_SIZES:
		/* An old and a new bucket may start at one size and end at different ones. */
		return (struct paired_key){ row->min_size,
					    value_site << 32 | MIN(row->min_size, UINT32_MAX),
					    row->max_size };
	case DETAIL_INDIRECT_CALLS:
	case DETAIL_VTABLES:
		return (struct paired_key){ partner_key(joiner->matching, side, row->key.name),
					    value_site };
	default:
		return (struct paired_key){ partner_key(joiner->matching, side, row->key.name) };
	}
}

static bool add_row(struct paired_table *table, enum side_index side, struct paired_key key,
		    const struct relation *row, uint64_t amount, struct job *job)
{
	struct index_probe probe =
		index_probe(&table->index, hash_pair(hash_pair(key.name, key.anchor), key.site));
	uint32_t id;

	do
		id = index_next(&table->index, &probe);
	while (id != NONE && memcmp(&table->rows.at[id].key, &key, sizeof key) != 0);
	if (id == NONE) {
		id = (uint32_t)table->rows.len;
		if (!vec_push(&table->rows, (struct paired_relation){ .key = key }) ||
		    !index_add(&table->index, probe.hash, id))
			return job_no_memory(job);
	}

	struct relation_sum *sum = &table->rows.at[id].sides[side];

	if (!sum->first)
		*sum = (struct relation_sum){ row, .one_site = true };
	sum->one_site &= sum->first->key.site.offset == row->key.site.offset;
	sum->flags |= row->flags;
	sum->amount = saturating_add(sum->amount, amount);
	table->sums[side] = saturating_add(table->sums[side], amount);
	table->has_rows[side] = true;
	return job_tick(job, "Comparing a function", id, 0);
}

static bool add_copy(struct joiner *joiner, enum detail_table table, enum side_index side,
		     const struct relations *relations)
{
	unsigned traits = joiner->pairing->sets[side]->traits;
	bool callers = table == DETAIL_CALLERS || table == DETAIL_INDIRECT_CALLERS;
	bool by_weight = table == DETAIL_CALLEES || !(traits & TRAIT_COUNTS);

	/* Any records that this side has are in other pairs. */
	if (!callers && (traits & TRAIT_COUNTERS) && joiner->pair->rows[side] == NONE)
		return true;
	for (size_t i = 0; i < relations->rows.len; i++) {
		const struct relation *row = &relations->rows.at[i];
		bool known = row->flags & (by_weight ? RELATION_HAS_WEIGHT : RELATION_HAS_COUNT);

		if ((known || callers) &&
		    !add_row(&joiner->paired->tables[table], side, key_of(joiner, table, side, row),
			     row, by_weight ? row->weight : row->count, joiner->job))
			return false;
	}
	return true;
}

static bool add_side(struct joiner *joiner, enum detail_table table, enum side_index side)
{
	for (size_t i = 0; i < joiner->details[side].len; i++)
		if (!add_copy(joiner, table, side, &joiner->details[side].at[i].tables[table]))
			return false;
	return true;
}

static bool sort_by_site(struct paired_table *table, struct job *job)
{
	size_t count = table->rows.len;
	struct sort_item *items = array_new(count, sizeof *items);
	bool ok = items || job_no_memory(job);

	for (uint32_t i = 0; ok && i < count; i++)
		items[i] = (struct sort_item){ table->rows.at[i].key.site, i };
	ok = ok && sort_by_key(items, count, job) &&
	     sort_apply(table->rows.at, sizeof *table->rows.at, items, count, job);
	free(items);
	return ok;
}

static bool join(struct joiner *joiner, enum detail_table table)
{
	struct paired_table *result = &joiner->paired->tables[table];
	bool ok = add_side(joiner, table, SIDE_BASE) && add_side(joiner, table, SIDE_NEW);
	bool by_site = table == DETAIL_COUNTERS || table == DETAIL_LINES || table == DETAIL_SIZES;

	index_free(&result->index);
	return ok && (!by_site || sort_by_site(result, joiner->job));
}

static bool add_anchors(struct joiner *joiner, const struct paired_table *calls)
{
	for (size_t i = 0; i < calls->rows.len; i++) {
		const struct relation_sum *sides = calls->rows.at[i].sides;

		if (!sides[SIDE_BASE].one_site || !sides[SIDE_NEW].one_site)
			continue;

		int64_t base = location_lines(sides[SIDE_BASE].first->key.site);
		int64_t new = location_lines(sides[SIDE_NEW].first->key.site);

		if (base < 0 || new < 0)
			continue;
		if (!vec_push(&joiner->anchors[SIDE_BASE],
			      (struct sort_item){ base << 32 | new }) ||
		    !vec_push(&joiner->anchors[SIDE_NEW], (struct sort_item){ new << 32 | base }))
			return job_no_memory(joiner->job);
		joiner->paired->anchored |= base != new;
	}
	return true;
}

static bool find_anchors(struct joiner *joiner)
{
	bool ok = add_anchors(joiner, &joiner->paired->tables[DETAIL_LINE_TARGETS]) &&
		  add_anchors(joiner, &joiner->paired->tables[DETAIL_CALLEES]);

	for (size_t side = 0; ok && side < SIDES; side++)
		ok = sort_by_key(joiner->anchors[side].at, joiner->anchors[side].len, joiner->job);
	return ok;
}

static const char *find_obstacle(const struct pairing *pairing, const struct pair *pair)
{
	const struct counter_record *base = pair_record(pairing, pair, SIDE_BASE);
	const struct counter_record *new = pair_record(pairing, pair, SIDE_NEW);

	if (!pair_has_both(pair))
		return NULL;
	if (pairing->obstacle || pair->status != PAIR_STALE)
		return pairing->obstacle;
	if (!base || !new)
		return "its checksum changed, so the same probe id may now mean a different block";
	return base->hash == new->hash
		       ? "its number of counters changed"
		       : "its hash changed, so the same counter may now count a different edge";
}

bool pair_details(struct paired_details *paired, const struct copy_details details[SIDES],
		  const struct pairing *pairing, const struct matching *matching,
		  const struct pair *pair, struct job *job)
{
	static const enum detail_table tables[] = {
		DETAIL_COUNTERS, DETAIL_LINE_TARGETS, DETAIL_INDIRECT_CALLS,   DETAIL_VTABLES,
		DETAIL_SIZES,    DETAIL_CALLEES,      DETAIL_INDIRECT_CALLERS, DETAIL_CALLERS,
	};
	struct joiner joiner = { paired, details, pairing, matching, pair, .job = job };
	bool ok = true;

	paired->obstacle = find_obstacle(pairing, pair);
	for (size_t i = 0; ok && i < COUNT_OF(tables); i++)
		ok = join(&joiner, tables[i]);
	/* The lines come last, because the calls show how they have moved. */
	ok = ok && (pair->status != PAIR_SHIFTED || find_anchors(&joiner)) &&
	     join(&joiner, DETAIL_LINES);
	for (size_t side = 0; side < SIDES; side++)
		vec_free(&joiner.anchors[side]);
	return ok;
}

void paired_details_free(struct paired_details *paired)
{
	for (size_t i = 0; i < DETAIL_TABLES; i++)
		vec_free(&paired->tables[i].rows);
}
