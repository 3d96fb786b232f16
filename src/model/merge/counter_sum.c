/* Sums the counters, bitmaps and value sites of matching records, found through a hash index. */
#include "src/model/merge/counter_sum.h"

#include "src/base/bitset.h"
#include "src/base/sort.h"
#include "src/model/merge/merge.h"

struct addend {
	struct counter_sum *sum;
	const struct counter_set *from;
	const name_id *names;
	uint64_t weight;
	struct job *job;
};

static name_id renamed(const struct addend *addend, name_id name)
{
	return addend->names && name != NONE ? addend->names[name] : name;
}

static bool record_is(const struct counter_record *record, name_id name, uint64_t hash)
{
	return record->name == name && record->hash == hash;
}

static uint32_t find_record(const struct index *index, const struct counter_set *set, name_id name,
			    uint64_t hash)
{
	struct index_probe probe = index_probe(index, hash_pair(name, hash));
	uint32_t id;

	do
		id = index_next(index, &probe);
	while (id != NONE && !record_is(&set->records.at[id], name, hash));
	return id;
}

static bool add_site(const struct addend *addend, enum value_kind kind, struct value_site from,
		     uint32_t site)
{
	uint32_t unknowns = 0;

	for (uint32_t i = 0; i < from.count; i++) {
		struct summed_value added = { addend->from->values.at[from.first + i], site };

		added.value.count = weighted(added.value.count, addend->weight);
		if (kind != VALUE_MEMOP_SIZE) {
			added.value.value = renamed(addend, (name_id)added.value.value);
			added.unknown_rank = added.value.value == NONE ? ++unknowns : 0;
		}
		if (!value_sum_add(&addend->sum->summed, added))
			return job_no_memory(addend->job);
	}
	return true;
}

static bool start_extras(const struct addend *addend, struct counter_record *record,
			 struct counter_extras extras)
{
	struct counter_sum *sum = addend->sum;
	struct text *bitmaps[] = { &extras.bitmap, &extras.uniformity };

	for (size_t i = 0; i < COUNT_OF(bitmaps); i++)
		if (bitmaps[i]->len &&
		    !(*bitmaps[i] = arena_copy(&sum->profile->arena, *bitmaps[i])).at)
			return false;
	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++) {
		extras.first_site[kind] = (uint32_t)sum->set->sites.len;
		if (!vec_resize(&sum->set->sites, sum->set->sites.len + extras.site_count[kind]))
			return false;
	}
	record->extras = (uint32_t)sum->set->extras.len;
	return vec_resize(&sum->summed_sites, sum->set->sites.len) &&
	       vec_push(&sum->set->extras, extras);
}

static bool start_record(const struct addend *addend, struct counter_record record)
{
	struct counter_sum *sum = addend->sum;
	void *counts = arena_array(&sum->profile->arena, record.count, sizeof(uint64_t));

	if (!counts)
		return false;
	memcpy(counts, record.counts, record.count * sizeof(uint64_t));
	for (size_t i = 0; addend->weight > 1 && !record.pseudo && i < record.count; i++)
		store_le64((char *)counts + i * 8,
			   MIN(weighted(counter_at(&record, i), addend->weight), COUNT_LARGEST));
	record.counts = counts;
	record.name = renamed(addend, record.name);
	return (record.extras == NONE ||
		start_extras(addend, &record, addend->from->extras.at[record.extras])) &&
	       index_add(&sum->by_identity, hash_pair(record.name, record.hash),
			 (uint32_t)sum->set->records.len) &&
	       vec_push(&sum->set->records, record);
}

/* The sum's counters and bitmaps are its own copies, so it may write to them. */
static void add_counters(struct counter_record *into, const struct counter_record *from,
			 uint64_t weight)
{
	char *counts = (char *)into->counts;

	if (into->pseudo) {
		store_le64(counts, MAX(counter_at(into, 0), counter_at(from, 0)));
		return;
	}
	for (size_t i = 0, count = from->sum ? from->count : 0; i < count; i++) {
		uint64_t sum = saturating_add(load_le64(counts + i * 8),
					      weighted(counter_at(from, i), weight));

		store_le64(counts + i * 8, MIN(sum, COUNT_LARGEST));
	}
}

/* A condition was seen if any run saw it; a block is uniform only if all runs found it so. */
static bool add_bitmaps(const struct counter_extras *into, const struct counter_extras *from)
{
	for (size_t i = 0; i < MIN(into->uniformity.len, from->uniformity.len); i++)
		((uint8_t *)into->uniformity.at)[i] &= (uint8_t)from->uniformity.at[i];
	if (into->bitmap.len != from->bitmap.len)
		return false;
	for (size_t i = 0; i < into->bitmap.len; i++)
		((uint8_t *)into->bitmap.at)[i] |= (uint8_t)from->bitmap.at[i];
	return true;
}

static bool leave_out(const struct addend *addend, name_id name, uint64_t counts)
{
	return loss_add_mismatch(addend->sum->losses, name, weighted(counts, addend->weight),
				 addend->job);
}

static uint64_t sum_of_values(const struct counter_set *set, const struct counter_extras *extras,
			      enum value_kind kind)
{
	uint64_t total = 0;

	for (uint32_t i = 0; i < extras->site_count[kind]; i++) {
		struct value_site site = set->sites.at[extras->first_site[kind] + i];

		for (uint32_t j = 0; j < site.count; j++)
			total = saturating_add(total, set->values.at[site.first + j].count);
	}
	return total;
}

static bool add_extras(const struct addend *addend, const struct counter_record *record,
		       const struct counter_record *added, bool first)
{
	struct counter_sum *sum = addend->sum;
	struct counter_extras into = counter_extras_of(sum->set, record);
	struct counter_extras from = counter_extras_of(addend->from, added);
	bool same_shape = add_bitmaps(&into, &from);
	uint64_t lost = 0;

	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++) {
		if (into.site_count[kind] != from.site_count[kind]) {
			same_shape = false;
			lost = saturating_add(lost, sum_of_values(addend->from, &from, kind));
			continue;
		}
		for (uint32_t i = 0; i < into.site_count[kind]; i++) {
			uint32_t site = into.first_site[kind] + i;

			sum->summed_sites.at[site] = !first;
			if (!add_site(addend, kind,
				      addend->from->sites.at[from.first_site[kind] + i], site))
				return false;
		}
	}
	return same_shape || leave_out(addend, record->name, lost);
}

/* Runs of one program list their records in one order, so the next record is tried first. */
static uint32_t find_summed(struct counter_sum *sum, name_id name, uint64_t hash)
{
	uint32_t id = sum->next_record;

	if (id >= sum->set->records.len || !record_is(&sum->set->records.at[id], name, hash))
		id = find_record(&sum->by_identity, sum->set, name, hash);
	sum->next_record = id + 1;
	return id;
}

static bool add_record(const struct addend *addend, const struct counter_record *added)
{
	struct counter_sum *sum = addend->sum;
	uint32_t id = find_summed(sum, renamed(addend, added->name), added->hash);
	bool first = id >= sum->set->records.len;

	if (first) {
		id = (uint32_t)sum->set->records.len;
		if (!start_record(addend, *added))
			return job_no_memory(addend->job);
	}

	struct counter_record *record = &sum->set->records.at[id];

	if (record->count != added->count || !record->pseudo != !added->pseudo)
		return leave_out(addend, record->name, added->sum);
	if (!first)
		add_counters(record, added, addend->weight);
	return (record->extras == NONE && added->extras == NONE) ||
	       add_extras(addend, record, added, first);
}

bool counter_sum_add(struct counter_sum *sum, const struct counter_set *from, const name_id *names,
		     uint64_t weight, struct job *job)
{
	struct addend addend = { sum, from, names, weight, job };

	for (size_t i = 0; i < from->records.len; i++)
		if (!job_tick(job, "Merging", i, from->records.len) ||
		    !add_record(&addend, &from->records.at[i]))
			return false;
	return true;
}

/* Returns a new array that holds the value kind of each site. */
static uint8_t *kinds_of_sites(const struct counter_set *set)
{
	uint8_t *kinds = array_new(set->sites.len, 1);

	for (size_t i = 0; kinds && i < set->extras.len; i++)
		for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++)
			memset(kinds + set->extras.at[i].first_site[kind], (int)kind,
			       set->extras.at[i].site_count[kind]);
	return kinds;
}

/* LLVM leaves a summed site in the order of its stored values. That breaks ties between equal
 * counts, and so decides which call a compiler promotes. */
static uint64_t place_in_site(const struct counter_sum *sum, const struct summed_value *summed,
			      enum value_kind kind)
{
	uint64_t value = summed->value.value;

	if (!sum->summed_sites.at[summed->site] || summed->unknown_rank)
		return 0;
	return kind == VALUE_MEMOP_SIZE ? value : names_guid(&sum->profile->names, (name_id)value);
}

static bool store_values(struct counter_sum *sum, const uint8_t *kinds, struct sort_item *order,
			 struct job *job)
{
	struct counter_set *set = sum->set;

	for (uint32_t i = 0; i < sum->summed.values.len; i++) {
		const struct summed_value *summed = &sum->summed.values.at[i];

		order[i] = (struct sort_item){ place_in_site(sum, summed, kinds[summed->site]), i };
	}
	if (!sort_by_key(order, sum->summed.values.len, job))
		return false;
	value_sum_place_sites(&sum->summed, set);
	for (size_t i = 0; i < sum->summed.values.len; i++) {
		const struct summed_value *summed = &sum->summed.values.at[order[i].id];
		struct value_site *site = &set->sites.at[summed->site];

		set->values.at[site->first + site->count++] = summed->value;
	}
	return true;
}

static bool keep_most_frequent(struct counter_set *set, struct value_site *site,
			       struct sort_item *order, struct job *job)
{
	struct value *values = &set->values.at[site->first], kept[SITE_CAPACITY];

	for (uint32_t i = 0; i < site->count; i++)
		order[i] = (struct sort_item){ ~values[i].count, i };
	if (!sort_by_key(order, site->count, job))
		return false;
	for (size_t i = 0; i < SITE_CAPACITY; i++)
		kept[i] = values[order[i].id];
	memcpy(values, kept, sizeof kept);
	site->count = SITE_CAPACITY;
	return true;
}

/* Limit sites once, at the end. llvm-profdata does so after each file, so file order affects it. */
static bool cut_crowded_sites(struct counter_sum *sum, struct sort_item *order, struct job *job)
{
	size_t crowded = 0;

	for (size_t i = 0; i < sum->set->sites.len; i++) {
		struct value_site *site = &sum->set->sites.at[i];

		if (site->count <= SITE_CAPACITY || !sum->summed_sites.at[i])
			continue;
		if (!keep_most_frequent(sum->set, site, order, job))
			return false;
		crowded++;
	}
	return !crowded || profile_warn(sum->profile, job, "crowded-sites",
					"A profile holds at most %d values for one site, so the "
					"rarest values of %zu site%s were dropped. Likely cause: "
					"an indirect call with very many targets.",
					SITE_CAPACITY, crowded, plural(crowded));
}

bool counter_sum_finish(struct counter_sum *sum, struct job *job)
{
	struct counter_set *set = sum->set;
	struct sort_item *order = array_new(sum->summed.values.len, sizeof *order);
	uint8_t *kinds = kinds_of_sites(set);
	bool ok = ((order && kinds && vec_resize(&set->values, sum->summed.values.len)) ||
		   job_no_memory(job)) &&
		  store_values(sum, kinds, order, job) && cut_crowded_sites(sum, order, job);

	free(order);
	free(kinds);
	for (size_t i = 0; ok && i < set->records.len; i++) {
		counter_record_measure(&set->records.at[i]);
		ok = job_tick(job, "Merging", i, set->records.len);
	}
	return ok;
}

void counter_sum_free(struct counter_sum *sum)
{
	index_free(&sum->by_identity);
	value_sum_free(&sum->summed);
	vec_free(&sum->summed_sites);
}

/* Only records whose name is in `repeated` can be equal. */
static bool find_equal_records(const struct counter_set *set, const uint64_t *repeated, bool *found,
			       struct job *job)
{
	struct index index = { 0 };

	for (uint32_t i = 0; i < set->records.len && !*found && job_ok(job); i++) {
		const struct counter_record *record = &set->records.at[i];

		if (!bitset_has(repeated, record->name))
			continue;
		*found = find_record(&index, set, record->name, record->hash) != NONE;
		if (!index_add(&index, hash_pair(record->name, record->hash), i))
			job_no_memory(job);
	}
	index_free(&index);
	return job_ok(job);
}

static bool has_equal_records(const struct counter_set *set, size_t name_count, bool *found,
			      struct job *job)
{
	uint64_t *seen = bitset_new(name_count), *repeated = bitset_new(name_count);
	bool ok = (seen && repeated) || job_no_memory(job);

	for (size_t i = 0; ok && i < set->records.len; i++) {
		name_id name = set->records.at[i].name;

		bitset_add(bitset_has(seen, name) ? repeated : seen, name);
	}
	ok = ok && find_equal_records(set, repeated, found, job);
	free(seen);
	free(repeated);
	return ok;
}

static bool sum_within(struct loss_log *losses, struct counter_set *set, struct job *job)
{
	struct pgo_profile *profile = losses->profile;
	bool needed = false;

	if (!has_equal_records(set, names_count(&profile->names), &needed, job) || !needed)
		return job_ok(job);

	struct counter_set listed = *set;
	struct counter_sum sum = { profile, set, losses };

	*set = (struct counter_set){ 0 };

	bool ok = counter_sum_add(&sum, &listed, NULL, 1, job) && counter_sum_finish(&sum, job);

	counter_sum_free(&sum);
	counter_set_free(&listed);
	return ok;
}

bool sum_equal_records(struct pgo_profile *profile, struct job *job)
{
	struct loss_log losses = { profile, NONE };
	bool ok = sum_within(&losses, &profile->counts, job) &&
		  sum_within(&losses, &profile->cs_counts, job);

	loss_log_free(&losses);
	return ok;
}
