/* Finds the instrumented functions that the binaries have and the profile omits. A sparse profile
 * omits all that did not run. Any profile omits a program that did not run at all, and the unused
 * functions, which only a coverage mapping lists. */
#include "formats/counters/program_records.h"
#include "src/kinds/counters/counters.h"

#define ACTIVITY "Looking for functions that the profile omits"

struct search {
	const struct data_set *data;
	struct inventory *inventory;
	VEC(uint64_t) guids; /* by function */
	struct index by_guid;
	struct job *job;
};

static bool list_function(struct search *search, uint64_t guid)
{
	return (vec_push(&search->guids, guid) &&
		index_add(&search->by_guid, hash_number(guid), (uint32_t)search->guids.len - 1)) ||
	       job_no_memory(search->job);
}

/* Returns the number of a function with this GUID and, unless that is NULL, this hash; or NONE. */
static uint32_t find_function(const struct search *search, uint64_t guid, const uint64_t *hash)
{
	struct index_probe probe = index_probe(&search->by_guid, hash_number(guid));

	for (uint32_t id; (id = index_next(&search->by_guid, &probe)) != NONE;)
		if (search->guids.at[id] == guid &&
		    (!hash || data_set_record(search->data, id)->hash == *hash))
			return id;
	return NONE;
}

static bool list_profiled(struct search *search)
{
	const struct counter_set *set = search->data->counters;
	struct names *names = &search->data->profile->names;
	bool ok = names_index_guids(names, search->job);

	for (size_t i = 0; ok && i < set->records.len; i++)
		ok = list_function(search, names_guid(names, set->records.at[i].name)) &&
		     job_tick(search->job, ACTIVITY, i, set->records.len);
	return ok;
}

/* The text is copied, since the profile can outlive the binary. Returns NONE on failure. */
static name_id add_name(const struct search *search, uint64_t guid, struct text spelled)
{
	struct pgo_profile *profile = search->data->profile;
	size_t count = names_count(&profile->names);
	name_id name = names_intern_guid(&profile->names, guid, search->job);

	profile->names_from_binary += names_count(&profile->names) - count;
	if (name == NONE || name < count || !spelled.at)
		return name;

	struct text text = arena_copy(&profile->arena, spelled);

	if (!text.at) {
		job_no_memory(search->job);
		return NONE;
	}
	names_recover(&profile->names, name, text);
	return name;
}

static bool add_omitted(struct search *search, struct counter_record record, uint64_t guid,
			struct text spelled)
{
	record.name = add_name(search, guid, spelled);
	record.extras = NONE;
	return record.name != NONE && list_function(search, guid) &&
	       (vec_push(&search->inventory->omitted, record) || job_no_memory(search->job));
}

/* One build has counters from before inlining or from after it, and each has its own data set. */
static bool belongs_to_set(const struct data_set *data, uint64_t hash)
{
	return !(data->profile->counter_flags & COUNTERS_IR) ||
	       !(hash & HASH_CONTEXT_SENSITIVE) == !(data->traits & TRAIT_AFTER_INLINING);
}

static uint32_t without_timestamp(const struct data_set *data, uint32_t counters)
{
	unsigned flags = data->profile->counter_flags;
	uint32_t timestamp = flags & COUNTERS_COVERAGE ? sizeof(uint64_t) : 1;

	return (flags & COUNTERS_TEMPORAL) && counters > timestamp ? counters - timestamp
								   : counters;
}

/* A function that the profile has under another hash is stale, which is not the same as not run. */
static bool add_instrumented(struct search *search, const struct program_records *records,
			     const struct names *spelled)
{
	for (size_t i = 0; i < records->len; i++) {
		const struct program_record *found = &records->at[i];
		struct counter_record record = {
			found->hash, .count = without_timestamp(search->data, found->counters)
		};

		if (!job_tick(search->job, ACTIVITY, i, records->len))
			return false;
		if (!belongs_to_set(search->data, found->hash) ||
		    find_function(search, found->guid, NULL) != NONE)
			continue;

		name_id name = names_find_guid(spelled, found->guid);

		if (!add_omitted(search, record, found->guid,
				 name == NONE ? (struct text){ 0 } : names_text(spelled, name)))
			return false;
	}
	return true;
}

/* Stores whether one of the binary's functions has the name and the hash of one in the profile. */
static bool search_binary(struct search *search, struct binary *binary, bool *belongs)
{
	const struct data_set *data = search->data;
	struct program_records records = { 0 };
	struct pgo_profile *spelled = NULL;
	struct binary_section counters;

	if (!binary_section(binary, "__llvm_prf_cnts", &counters))
		return true;

	bool ok = read_program_records(binary, &records, search->job) &&
		  match_program_records(&records, data->counters, &data->profile->names,
					search->job) &&
		  (!records.len || ((spelled = read_program_names(binary, search->job)) &&
				    add_instrumented(search, &records, &spelled->names)));

	for (size_t i = 0; i < records.len; i++)
		*belongs |= records.at[i].profiled != NONE;
	profile_free(spelled);
	vec_free(&records);
	return ok;
}

/* Returns the number of a mapped function, or NONE if it has none yet. */
static uint32_t number_of(const struct search *search, const struct mapped_function *function)
{
	return find_function(search, function->guid, &function->hash);
}

/* A crate or a source file that does not use a generic or a template maps a placeholder for it. If
 * there is a real instance, the placeholder would wrongly list the function as one that did not
 * run. This marks the first instance of each definition that has a real one. */
static void mark_instantiated(const struct search *search, const struct coverage *coverage,
			      uint64_t *instantiated)
{
	for (size_t i = 0; i < coverage->functions.len; i++)
		if (number_of(search, &coverage->functions.at[i]) != NONE)
			bitset_add(instantiated, coverage->functions.at[i].first_instance);
}

static bool add_unused(struct search *search, const struct coverage *coverage)
{
	uint64_t *instantiated = bitset_new(coverage->functions.len);
	bool ok = instantiated || job_no_memory(search->job);

	if (ok)
		mark_instantiated(search, coverage, instantiated);
	for (size_t i = 0; ok && i < coverage->functions.len; i++) {
		const struct mapped_function *function = &coverage->functions.at[i];
		struct counter_record record = { function->hash, .count = function->counters };

		ok = (number_of(search, function) != NONE ||
		      bitset_has(instantiated, function->first_instance) ||
		      add_omitted(search, record, function->guid, function->name)) &&
		     job_tick(search->job, ACTIVITY, i, coverage->functions.len);
	}
	free(instantiated);
	return ok;
}

static bool link_mapped(const struct search *search, const struct coverage *coverage)
{
	struct inventory *inventory = search->inventory;
	bool ok = vec_resize(&inventory->mapped, data_set_functions(search->data));

	inventory->coverage = coverage;
	for (uint32_t i = 0; ok && i < coverage->functions.len; i++) {
		uint32_t number = number_of(search, &coverage->functions.at[i]);

		if (number != NONE && !inventory->mapped.at[number])
			inventory->mapped.at[number] = 1 + i;
		else if (number != NONE)
			ok = vec_push(&inventory->namesakes, number) &&
			     vec_push(&inventory->mapped, 1 + i);
	}
	return ok || job_no_memory(search->job);
}

/* All the records share one array of zeros. */
static bool add_counters(struct inventory *inventory, struct job *job)
{
	uint32_t most = 0;

	for (size_t i = 0; i < inventory->omitted.len; i++)
		most = MAX(most, inventory->omitted.at[i].count);

	const uint64_t *zeros = arena_array(&inventory->arena, most + (size_t)1, sizeof *zeros);

	for (size_t i = 0; i < inventory->omitted.len; i++)
		inventory->omitted.at[i].counts = zeros;
	return zeros || job_no_memory(job);
}

/* A binary that cannot be read, or is from another program, only leaves the list unknown. The views
 * that need its code say what is wrong with it. */
bool counters_take_inventory(struct data_set *data, struct inventory *inventory, struct job *job)
{
	struct job attempt = { .watch = job->watch, .watcher = job->watcher };
	struct search search = { data, inventory, .job = &attempt };
	const struct coverage *coverage = NULL;
	size_t names_before = names_count(&data->profile->names);
	bool ok = list_profiled(&search), belongs = false;

	for (struct binary *binary = data->binary; ok && binary; binary = binary_next(binary))
		ok = search_binary(&search, binary, &belongs);
	ok = ok && belongs && counters_try_coverage(data, &coverage, &attempt) &&
	     (!coverage || (add_unused(&search, coverage) && link_mapped(&search, coverage)));
	vec_free(&search.guids);
	index_free(&search.by_guid);
	inventory->known = ok && add_counters(inventory, &attempt);
	if (!inventory->known) {
		inventory_free(inventory);
		profile_keep_names(data->profile, names_before);
	}
	if (attempt.error.code == PGO_ERR_NOMEM || attempt.error.code == PGO_ERR_CANCELLED)
		return job_fail(job, attempt.error.code, "%s", attempt.error.message);
	return true;
}
