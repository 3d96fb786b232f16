/* Collects the referenced GUIDs, finds them in one pass over the names, and turns them into ids. */
#include "formats/counters/indexed/references.h"

#include "src/base/bitset.h"

enum {
	SIEVE_BITS = 1 << 20,
};

/* Store in `ids` the profile's id for each referenced name. */
static bool find_names(struct names *names, struct names *referenced, name_id *ids, struct job *job)
{
	/* Most names are not referenced, and this bit filter rules them out without a search. */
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

/* Without `ids`, GUIDs become ids of `referenced`. With `ids`, those become the profile's ids. */
struct renaming {
	struct names *referenced;
	const name_id *ids;
	struct job *job;
};

static void rename_site(struct counter_set *set, struct value_site site,
			const struct renaming *renaming)
{
	for (uint32_t i = site.first; i < site.first + site.count; i++) {
		uint64_t *value = &set->values.at[i].value;

		if (!renaming->ids)
			*value = *value ? names_intern_guid(renaming->referenced, *value,
							    renaming->job)
					: NONE;
		else if (*value != NONE)
			*value = renaming->ids[*value];
	}
}

static bool rename_values(struct counter_set *set, const struct renaming *renaming)
{
	for (size_t i = 0;
	     i < set->extras.len && job_tick(renaming->job, "Reading values", i, set->extras.len);
	     i++) {
		const struct counter_extras *extras = &set->extras.at[i];

		for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++) {
			if (kind == VALUE_MEMOP_SIZE)
				continue;
			for (uint32_t site = 0; site < extras->site_count[kind]; site++)
				rename_site(set, set->sites.at[extras->first_site[kind] + site],
					    renaming);
		}
	}
	return job_ok(renaming->job);
}

static bool rename_all_values(struct pgo_profile *profile, struct renaming renaming)
{
	return rename_values(&profile->counts, &renaming) &&
	       rename_values(&profile->cs_counts, &renaming);
}

bool resolve_references(struct pgo_profile *profile, struct names *referenced, struct job *job)
{
	struct trace_set *traces = &profile->traces;

	if (!rename_all_values(profile, (struct renaming){ referenced, NULL, job }))
		return false;
	if (!names_count(referenced))
		return true;

	name_id *ids = array_new(names_count(referenced), sizeof *ids);
	bool ok = (ids || job_no_memory(job)) &&
		  find_names(&profile->names, referenced, ids, job) &&
		  rename_all_values(profile, (struct renaming){ referenced, ids, job });

	for (size_t i = 0; ok && i < traces->entries.len; i++)
		traces->entries.at[i] = ids[traces->entries.at[i]];
	free(ids);
	return ok;
}
