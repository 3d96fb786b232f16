/* Finds the instrumented functions that the binaries have and the profile omits. A sparse profile
 * omits all that did not run, and any profile omits a program that did not run at all. */
#include "formats/counters/program_records.h"
#include "src/kinds/counters/counters.h"

#define ACTIVITY "Looking for functions that the profile omits"

struct search {
	const struct data_set *data;
	struct omitted *omitted;
	/* The names that have a record, in the profile or among the omitted ones, by GUID. */
	struct names listed;
	struct job *job;
};

static bool list_profiled(struct search *search)
{
	const struct counter_set *set = search->data->counters;
	struct names *names = &search->data->profile->names;
	bool ok = names_index_guids(names, search->job);

	for (size_t i = 0; ok && i < set->records.len; i++)
		ok = names_append_hashed(&search->listed, (struct text){ 0 },
					 names_guid(names, set->records.at[i].name),
					 search->job) != NONE &&
		     job_tick(search->job, ACTIVITY, i, set->records.len);
	return ok && names_index_guids(&search->listed, search->job);
}

/* The text is copied, since the profile can outlive the binary. Returns NONE on failure. */
static name_id add_name(const struct search *search, uint64_t guid, const struct names *spelled)
{
	struct pgo_profile *profile = search->data->profile;
	size_t count = names_count(&profile->names);
	name_id name = names_intern_guid(&profile->names, guid, search->job);
	name_id known = names_find_guid(spelled, guid);

	profile->names_from_binary += names_count(&profile->names) - count;
	if (name == NONE || name < count || known == NONE)
		return name;

	struct text text = arena_copy(&profile->arena, names_text(spelled, known));

	if (!text.at) {
		job_no_memory(search->job);
		return NONE;
	}
	names_recover(&profile->names, name, text);
	return name;
}

/* A function that the profile has under another hash is stale, which is not the same as not run. */
static bool add_if_omitted(struct search *search, struct counter_record record, uint64_t guid,
			   const struct names *spelled)
{
	size_t count = names_count(&search->listed);
	name_id id = names_intern_guid(&search->listed, guid, search->job);

	if (id == NONE || id < count)
		return id != NONE;
	record.name = add_name(search, guid, spelled);
	record.extras = NONE;
	return record.name != NONE &&
	       (vec_push(&search->omitted->records, record) || job_no_memory(search->job));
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

static bool add_instrumented(struct search *search, const struct program_records *records,
			     const struct names *spelled)
{
	for (size_t i = 0; i < records->len; i++) {
		const struct program_record *found = &records->at[i];
		struct counter_record record = {
			found->hash, .count = without_timestamp(search->data, found->counters)
		};

		if ((belongs_to_set(search->data, found->hash) &&
		     !add_if_omitted(search, record, found->guid, spelled)) ||
		    !job_tick(search->job, ACTIVITY, i, records->len))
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

/* All the records share one array of zeros. */
static bool add_counters(struct omitted *omitted, struct job *job)
{
	uint32_t most = 0;

	for (size_t i = 0; i < omitted->records.len; i++)
		most = MAX(most, omitted->records.at[i].count);

	const uint64_t *zeros = arena_array(&omitted->arena, most + (size_t)1, sizeof *zeros);

	for (size_t i = 0; i < omitted->records.len; i++)
		omitted->records.at[i].counts = zeros;
	return zeros || job_no_memory(job);
}

/* A binary that cannot be read, or is from another program, only leaves the list unknown. The views
 * that need its code say what is wrong with it. */
bool counters_find_omitted(const struct data_set *data, struct omitted *omitted, struct job *job)
{
	struct job attempt = { .watch = job->watch, .watcher = job->watcher };
	struct search search = { data, omitted, .job = &attempt };
	size_t names_before = names_count(&data->profile->names);
	bool ok = list_profiled(&search), belongs = false;

	for (struct binary *binary = data->binary; ok && binary; binary = binary_next(binary))
		ok = search_binary(&search, binary, &belongs);
	names_free(&search.listed);
	omitted->known = ok && belongs && add_counters(omitted, &attempt);
	if (!omitted->known) {
		omitted_free(omitted);
		profile_keep_names(data->profile, names_before);
	}
	if (attempt.error.code == PGO_ERR_NOMEM || attempt.error.code == PGO_ERR_CANCELLED)
		return job_fail(job, attempt.error.code, "%s", attempt.error.message);
	return true;
}
