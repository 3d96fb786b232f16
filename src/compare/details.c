#include "src/compare/details.h"

#include "src/analysis/function/counter_records.h"
#include "src/analysis/function/usage.h"
#include "src/base/sort.h"

struct aligner {
	struct details *details;
	const struct matching *matching;
	/* Calls that stand on one line on each side: keyed by this side's line and then the
	 * other's. */
	VEC(struct sort_item) anchors[SIDES];
	struct job *job;
};

static bool add_half(struct aligner *aligner, enum detail_kind kind, enum side_index side,
		     struct detail_key key, struct detail_half half)
{
	struct detail_table *table = &aligner->details->tables[kind];
	struct index_probe probe =
		index_probe(&table->index, hash_pair(hash_pair(key.name, key.anchor), key.place));
	uint32_t id;

	do
		id = index_next(&table->index, &probe);
	while (id != NONE && memcmp(&table->rows.at[id].key, &key, sizeof key) != 0);
	if (id == NONE) {
		id = (uint32_t)table->rows.len;
		if (!vec_push(&table->rows, (struct detail){ .key = key }) ||
		    !index_add(&table->index, probe.hash, id))
			return job_no_memory(aligner->job);
	}

	struct detail_half *sum = &table->rows.at[id].halves[side];

	table->sums[side] = saturating_add(table->sums[side], half.amount);
	if (sum->present) {
		sum->one_site &= sum->site.offset == half.site.offset;
		sum->flags |= half.flags;
		sum->amount = saturating_add(sum->amount, half.amount);
	} else {
		*sum = half;
		sum->present = sum->one_site = true;
	}
	return job_tick(aligner->job, "Comparing a function", id, 0);
}

/* Equal for partners, and for no other two names. */
static struct detail_key key_of_name(const struct aligner *aligner, enum side_index side,
				     name_id name)
{
	name_id shared = name == NONE ? NONE : shared_name(aligner->matching, side, name);
	bool alone = name != NONE && shared == NONE;

	return (struct detail_key){ .name = alone ? (uint64_t)(side + 1) << 32 | name : shared };
}

/* The last anchor at or above a line, or NULL. */
static const struct sort_item *anchor_above(const struct aligner *aligner, enum side_index side,
					    int64_t line)
{
	const struct sort_item *anchors = aligner->anchors[side].at;
	size_t low = 0;

	for (size_t high = aligner->anchors[side].len; low < high;) {
		size_t middle = low + (high - low) / 2;

		if ((int64_t)(anchors[middle].key >> 32) <= line)
			low = middle + 1;
		else
			high = middle;
	}
	return low ? &anchors[low - 1] : NULL;
}

/* Its `place` is where the new side would have it, in a form that sorts. */
static struct detail_key key_of_place(const struct aligner *aligner, enum side_index side,
				      int64_t line, uint32_t discriminator)
{
	const struct sort_item *anchor = anchor_above(aligner, side, line);
	struct detail_key key = { .anchor = aligner->details->apart ? side : 0 };

	if (anchor) {
		uint64_t here = anchor->key >> 32, there = (uint32_t)anchor->key;

		key.anchor = (side == SIDE_BASE ? anchor->key : there << 32 | here) + 1;
		line += side == SIDE_BASE ? (int64_t)there - (int64_t)here : 0;
	}
	key.place = (uint64_t)(line - INT32_MIN) << 32 | discriminator;
	return key;
}

static bool add_values(struct aligner *aligner, enum detail_kind kind, enum side_index side,
		       const site_values *values)
{
	for (size_t i = 0; i < values->len; i++) {
		const struct site_value *row = &values->at[i];

		if (!row->value)
			continue;

		name_id name =
			kind == DETAIL_CALLERS ? row->record->name : (name_id)row->value->value;
		struct detail_key key = key_of_name(aligner, side, name);

		if (kind != DETAIL_CALLERS && !aligner->details->apart)
			key.place = row->site;
		if (!add_half(aligner, kind, side, key,
			      (struct detail_half){ .name = name,
						    .site = { row->site },
						    .amount = row->value->count }))
			return false;
	}
	return true;
}

/* Buckets of old and new releases that start alike but end apart are different rows. */
static bool add_sizes(struct aligner *aligner, enum side_index side, const site_values *values,
		      bool old_buckets)
{
	for (size_t i = 0; i < values->len; i++) {
		const struct site_value *row = &values->at[i];

		if (!row->value)
			continue;

		struct detail_half half = { .name = NONE,
					    .site = { row->site },
					    .amount = row->value->count,
					    .min_size = row->value->value,
					    .max_size = memop_bucket_end(row->value->value,
									 old_buckets) };
		uint64_t site = aligner->details->apart ? 0 : row->site;
		struct detail_key key = { half.min_size,
					  site << 32 | MIN(half.min_size, UINT32_MAX),
					  half.max_size };

		if (!add_half(aligner, DETAIL_SIZES, side, key, half))
			return false;
	}
	return true;
}

static bool add_counters(struct aligner *aligner, enum side_index side, struct study *study,
			 name_id name, const struct counter_record *record)
{
	enum data_id data = study_query(study)->data;
	const struct counter_set *set = profile_counters(study_profile(study), data);
	struct function_records found = { 0 };
	bool ok =
		records_find(&found, study, data == DATA_TRACES ? DATA_COUNTS : data, name,
			     record ? (uint32_t)(record - set->records.at) : NONE, aligner->job) &&
		add_values(aligner, DETAIL_CALLERS, side, &found.callers) &&
		(!record ||
		 (add_values(aligner, DETAIL_TARGETS, side, &found.values[VALUE_CALL_TARGET]) &&
		  add_values(aligner, DETAIL_VTABLES, side, &found.values[VALUE_VTABLE])));

	if (ok && record && found.values[VALUE_MEMOP_SIZE].len)
		ok = add_sizes(aligner, side, &found.values[VALUE_MEMOP_SIZE],
			       memop_buckets_are_old(study_profile(study), set));
	for (uint32_t i = 0; ok && record && !record->pseudo && i < record->count; i++)
		ok = add_half(aligner, DETAIL_PLACES, side, key_of_place(aligner, side, i, 0),
			      (struct detail_half){ .name = NONE,
						    .site = { i },
						    .amount = counter_at(record, i) });
	records_free(&found);
	return ok;
}

/* Those rows that have a weight, or else a count. */
static bool add_relations(struct aligner *aligner, enum detail_kind kind, enum side_index side,
			  const struct relations *relations, bool weights)
{
	for (size_t i = 0; i < relations->rows.len; i++) {
		const struct relation *row = &relations->rows.at[i];
		struct location site = row->key.site;
		struct detail_half half = { .flags = row->flags,
					    .name = row->key.name,
					    .site = site,
					    .amount = weights ? row->weight : row->count };

		if ((!weights || row->flags & RELATION_HAS_WEIGHT) &&
		    !add_half(aligner, kind, side,
			      kind == DETAIL_PLACES
				      ? key_of_place(aligner, side, location_lines(site),
						     site.discriminator)
				      : key_of_name(aligner, side, row->key.name),
			      half))
			return false;
	}
	return true;
}

static bool add_anchors(struct aligner *aligner, const struct detail_table *calls)
{
	for (size_t i = 0; i < calls->rows.len; i++) {
		const struct detail_half *halves = calls->rows.at[i].halves;
		int64_t base = location_lines(halves[SIDE_BASE].site);
		int64_t new = location_lines(halves[SIDE_NEW].site);

		if (!halves[SIDE_BASE].one_site || !halves[SIDE_NEW].one_site || base < 0 ||
		    new < 0)
			continue;
		if (!vec_push(&aligner->anchors[SIDE_BASE],
			      (struct sort_item){ base << 32 | new }) ||
		    !vec_push(&aligner->anchors[SIDE_NEW], (struct sort_item){ new << 32 | base }))
			return job_no_memory(aligner->job);
		aligner->details->anchored |= base != new;
	}
	return true;
}

static bool find_anchors(struct aligner *aligner)
{
	bool ok = add_anchors(aligner, &aligner->details->tables[DETAIL_TARGETS]) &&
		  add_anchors(aligner, &aligner->details->tables[DETAIL_CALLEES]);

	for (size_t side = 0; ok && side < SIDES; side++)
		ok = sort_by_key(aligner->anchors[side].at, aligner->anchors[side].len,
				 aligner->job);
	return ok;
}

static bool add_usages(struct aligner *aligner, struct study *const studies[SIDES],
		       const name_id names[SIDES], bool shifted)
{
	bool heap = study_query(studies[SIDE_NEW])->data == DATA_HEAP, ok = true;
	struct usage usages[SIDES] = { 0 };

	for (enum side_index side = 0; ok && side < SIDES; side++)
		ok = names[side] == NONE ||
		     (usage_find(&usages[side], studies[side], names[side], NONE, aligner->job) &&
		      add_relations(aligner, DETAIL_TARGETS, side, &usages[side].targets, false) &&
		      add_relations(aligner, DETAIL_CALLEES, side, &usages[side].callees, true) &&
		      add_relations(aligner, DETAIL_CALLERS, side, &usages[side].callers, heap));
	ok = ok && (!shifted || find_anchors(aligner));
	for (enum side_index side = 0; side < SIDES; side++) {
		ok = ok && add_relations(aligner, DETAIL_PLACES, side, &usages[side].lines, false);
		usage_free(&usages[side]);
		vec_free(&aligner->anchors[side]);
	}
	return ok;
}

static bool sort_places(struct detail_table *table, struct job *job)
{
	size_t count = table->rows.len;
	struct sort_item *items = array_new(count, sizeof *items);
	struct detail *sorted = array_new(count, sizeof *sorted);
	bool ok = (items && sorted) || job_no_memory(job);

	for (uint32_t i = 0; ok && i < count; i++)
		items[i] = (struct sort_item){ table->rows.at[i].key.place, i };
	ok = ok && sort_by_key(items, count, job);
	for (size_t i = 0; ok && i < count; i++)
		sorted[i] = table->rows.at[items[i].id];
	if (ok && count)
		memcpy(table->rows.at, sorted, count * sizeof *sorted);
	free(items);
	free(sorted);
	return ok;
}

static const char *why_apart(const struct pairing *pairing, const struct pair *pair)
{
	const struct counter_record *base = pair_record(pairing, pair, SIDE_BASE);
	const struct counter_record *new = pair_record(pairing, pair, SIDE_NEW);

	if (pair->rows[SIDE_BASE] == NONE || pair->rows[SIDE_NEW] == NONE)
		return NULL;
	if (pairing->obstacle || pair->status != PAIR_STALE)
		return pairing->obstacle;
	if (!base || !new)
		return "the checksums differ, so one probe id may mean two different blocks";
	return base->hash == new->hash
		       ? "the number of counters differs"
		       : "the hashes differ, so one index may mean two different edges";
}

bool details_find(struct details *details, struct study *const studies[SIDES],
		  const struct pairing *pairing, const struct matching *matching,
		  const struct pair *pair, const name_id names[SIDES], struct job *job)
{
	struct aligner aligner = { .details = details, .matching = matching, .job = job };
	bool ok = true;

	details->apart = why_apart(pairing, pair);
	if (both_have(pairing->sets, TRAIT_COUNTERS)) {
		for (enum side_index side = 0; ok && side < SIDES; side++)
			ok = names[side] == NONE ||
			     add_counters(&aligner, side, studies[side], names[side],
					  pair_record(pairing, pair, side));
	} else if (pairing->sets[SIDE_BASE]->kind == pairing->sets[SIDE_NEW]->kind) {
		ok = add_usages(&aligner, studies, names, pair->status == PAIR_SHIFTED);
	}
	for (size_t kind = 0; kind < DETAIL_KINDS; kind++)
		index_free(&details->tables[kind].index);
	return ok && sort_places(&details->tables[DETAIL_PLACES], job) &&
	       sort_places(&details->tables[DETAIL_SIZES], job);
}

void details_free(struct details *details)
{
	for (size_t kind = 0; kind < DETAIL_KINDS; kind++)
		vec_free(&details->tables[kind].rows);
	*details = (struct details){ 0 };
}
