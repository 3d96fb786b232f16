#include "formats/counters/indexed/references.h"

#include "src/base/bitset.h"

enum {
	SIEVE_BITS = 1 << 20,
};

/* Fills `ids`, which is by referenced name. */
static bool find_names(struct names *names, struct names *referenced, name_id *ids, struct job *job)
{
	/* Most names are not referenced, and one bit of this says so without a search. */
	uint64_t *sieve = bitset_new(SIEVE_BITS);

	if (!sieve)
		return job_no_memory(job);
	for (name_id id = 0; id < names_count(referenced); id++) {
		bitset_add(sieve, names_guid(referenced, id) % SIEVE_BITS);
		ids[id] = NONE;
	}
	for (name_id id = (name_id)names_count(names); id-- > 0;) {
		uint64_t guid = names_guid(names, id);
		name_id found = bitset_has(sieve, guid % SIEVE_BITS)
					? names_find_guid(referenced, guid)
					: NONE;

		if (found != NONE)
			ids[found] = id;
	}
	free(sieve);
	for (name_id id = 0; id < names_count(referenced) && job_ok(job); id++)
		if (ids[id] == NONE)
			ids[id] = names_append_hashed(names, (struct text){ 0 },
						      names_guid(referenced, id), job);
	return job_ok(job);
}

static void rename_site(struct counter_set *set, struct value_site site, const name_id *ids)
{
	for (uint32_t i = site.first; i < site.first + site.count; i++)
		if (set->values.at[i].value != NONE)
			set->values.at[i].value = ids[set->values.at[i].value];
}

static void rename_values(struct counter_set *set, const name_id *ids)
{
	for (size_t i = 0; i < set->extras.len; i++) {
		const struct counter_extras *extras = &set->extras.at[i];

		for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++) {
			if (kind == VALUE_MEMOP_SIZE)
				continue;
			for (uint32_t site = 0; site < extras->site_count[kind]; site++)
				rename_site(set, set->sites.at[extras->first_site[kind] + site],
					    ids);
		}
	}
}

static void rename_traces(struct trace_set *set, const struct references *references,
			  const name_id *ids, name_id *traced_ids)
{
	for (name_id id = 0; id < names_count(&references->traced); id++)
		traced_ids[id] = ids[names_find_guid(&references->targets,
						     names_guid(&references->traced, id))];
	for (size_t i = 0; i < set->entries.len; i++)
		set->entries.at[i] = traced_ids[set->entries.at[i]];
}

bool resolve_references(struct pgo_profile *profile, struct references *references, struct job *job)
{
	struct names *all = &references->targets;
	size_t traced = names_count(&references->traced);

	for (name_id id = 0; id < traced; id++)
		if (names_intern_guid(all, names_guid(&references->traced, id), job) == NONE ||
		    !job_tick(job, "Reading traces", id, traced))
			return false;
	if (!names_count(all))
		return true;

	name_id *ids = array_new(names_count(all) + traced, sizeof *ids);
	bool ok = ids ? find_names(&profile->names, all, ids, job) : job_no_memory(job);

	if (ok) {
		rename_values(&profile->counts, ids);
		rename_values(&profile->cs_counts, ids);
		rename_traces(&profile->traces, references, ids, ids + names_count(all));
	}
	free(ids);
	return ok;
}
