/* Collects a binary's functions from its counter records, its probes, its symbols and its DWARF. */
#include "src/analysis/check/build.h"

#include <stdio.h>

#include "formats/counters/program_records.h"
#include "src/binary/probe_descriptors.h"
#include "src/names/parts.h"

#define ACTIVITY "Looking in the binary"

struct collector {
	struct build *build;
	struct job *job;
};

/* A compiler keeps .__uniq.N when it looks a function up, and drops the suffixes after it. */
struct text symbol_of(struct text name)
{
	struct name_parts parts = name_split(name);
	struct suffix suffix;

	if (suffix_next(&parts.suffixes, &suffix) && suffix.role == SUFFIX_UNIQUE)
		parts.symbol.len += suffix.text.len;
	return parts.symbol;
}

static bool add_symbol(struct build *build, struct text name, struct job *job)
{
	struct text symbol = symbol_of(name), bare = name_split(name).symbol;

	return names_intern(&build->symbols, symbol, job) != NONE &&
	       (bare.len == symbol.len || names_intern(&build->symbols, bare, job) != NONE);
}

static bool add_function(struct build *build, struct build_function function, struct job *job)
{
	uint32_t id = (uint32_t)build->functions.len;

	return ((vec_push(&build->functions, function) &&
		 index_add(&build->by_guid, hash_number(function.guid), id)) ||
		job_no_memory(job)) &&
	       job_tick(job, ACTIVITY, id, 0);
}

static bool add_descriptor(void *context, const struct probe_descriptor *descriptor)
{
	const struct collector *collector = context;
	struct build_function function = { descriptor->guid, descriptor->checksum,
					   descriptor->name };

	return add_function(collector->build, function, collector->job);
}

/* Returns NULL on failure. */
static const struct names *read_names(struct build *build, struct binary *binary, struct job *job)
{
	struct pgo_profile *listed = read_program_names(binary, job);

	if (listed && vec_push(&build->listed, listed))
		return &listed->names;
	profile_free(listed);
	job_no_memory(job);
	return NULL;
}

static bool read_records(struct build *build, struct binary *binary, struct job *job)
{
	struct program_records records = { 0 };
	const struct names *names = NULL;
	bool ok = read_program_records(binary, &records, job) &&
		  (!records.len || (names = read_names(build, binary, job)));

	for (size_t i = 0; ok && i < records.len; i++) {
		struct build_function function = { records.at[i].guid, records.at[i].hash };
		name_id name = names_find_guid(names, function.guid);

		if (name != NONE)
			function.name = names_text(names, name);
		ok = add_function(build, function, job);
	}
	vec_free(&records);
	return ok;
}

/* A binary whose records cannot be read, such as a separate debug file, still has names. */
static bool read_functions(struct build *build, bool probes, struct job *job)
{
	struct job attempt = { .watch = job->watch, .watcher = job->watcher };
	struct collector collector = { build, &attempt };
	struct binary *binary = build->binary;

	while (binary &&
	       (probes ? each_probe_descriptor(binary, add_descriptor, &collector, &attempt)
		       : read_records(build, binary, &attempt)))
		binary = binary_next(binary);
	if (!binary)
		return true;
	if (attempt.error.code == PGO_ERR_NOMEM || attempt.error.code == PGO_ERR_CANCELLED)
		return job_fail(job, attempt.error.code, "%s", attempt.error.message);
	snprintf(build->why_no_hashes, sizeof build->why_no_hashes, "%s", attempt.error.message);
	return true;
}

/* A build with -fcs-profile-generate holds only hashes from after inlining, and any other only
 * hashes from before. */
static bool is_same_stage(const struct build *build, const struct data_set *set)
{
	uint64_t mark = set->traits & TRAIT_AFTER_INLINING ? HASH_CONTEXT_SENSITIVE : 0;

	for (size_t i = 0; i < build->functions.len; i++)
		if ((build->functions.at[i].hash & HASH_CONTEXT_SENSITIVE) == mark)
			return true;
	return !(set->profile->counter_flags & COUNTERS_IR);
}

static const char *why_no_hashes(const struct build *build, const struct data_set *set)
{
	if (set->traits & TRAIT_PROBES)
		return build->functions.len ? ""
					    : "the binary has no .pseudo_probe_desc; build it with "
					      "-fpseudo-probe-for-profiling";
	if (!(set->traits & TRAIT_COUNTERS))
		return "this kind of profile has no hashes";
	if (!build->functions.len)
		return "the binary is not instrumented; build it with the flags of the training "
		       "build, such as -fprofile-generate";
	return is_same_stage(build, set) ? ""
					 : "the profile and the binary must both come from "
					   "-fcs-profile-generate, or neither";
}

bool build_open(struct build *build, const struct data_set *set, struct job *job)
{
	build->binary = set->binary;
	if (!read_functions(build, set->traits & TRAIT_PROBES, job))
		return false;
	if (build_has_hashes(build))
		snprintf(build->why_no_hashes, sizeof build->why_no_hashes, "%s",
			 why_no_hashes(build, set));
	return true;
}

void build_close(struct build *build)
{
	vec_free(&build->functions);
	index_free(&build->by_guid);
	for (size_t i = 0; i < build->listed.len; i++)
		profile_free(build->listed.at[i]);
	vec_free(&build->listed);
	names_free(&build->symbols);
	*build = (struct build){ 0 };
}

const struct build_function *build_next(const struct build *build, uint64_t guid,
					struct index_probe *probe)
{
	for (uint32_t id; (id = index_next(&build->by_guid, probe)) != NONE;)
		if (build->functions.at[id].guid == guid)
			return &build->functions.at[id];
	return NULL;
}

/* The binary's table only grows, so this takes the names that are new since the last call. */
static bool take_names(struct build *build, const struct names *names, struct job *job)
{
	for (size_t *at = &build->binary_names_taken; names && *at < names_count(names); ++*at)
		if (!add_symbol(build, names_text(names, (name_id)*at), job) ||
		    !job_tick(job, ACTIVITY, *at, names_count(names)))
			return false;
	return names != NULL;
}

static bool read_symbols(struct build *build, struct job *job)
{
	/* The empty name marks the table as read, even for a binary without any symbol. */
	if (names_intern(&build->symbols, TEXT(""), job) == NONE)
		return false;
	for (size_t i = 0; i < build->functions.len; i++)
		if ((build->functions.at[i].name.at &&
		     !add_symbol(build, build->functions.at[i].name, job)) ||
		    !job_tick(job, ACTIVITY, i, build->functions.len))
			return false;
	return take_names(build, binary_symbols(build->binary, job), job);
}

bool build_has_symbol(struct build *build, const struct names *names, name_id name, struct job *job)
{
	struct text text = names_text(names, name);

	if (!text.at) {
		struct index_probe probe = build_probe(build, names_guid(names, name));

		return build_next(build, names_guid(names, name), &probe) != NULL;
	}

	struct text symbol = symbol_of(text);

	if (!symbol.len || (!names_count(&build->symbols) && !read_symbols(build, job)))
		return false;
	/* DWARF is slow to read, so it waits until the symbols lack a name. */
	if (!build->has_read_dwarf && names_find_text(&build->symbols, symbol) == NONE)
		build->has_read_dwarf = take_names(build, binary_names(build->binary, job), job);
	return names_find_text(&build->symbols, symbol) != NONE;
}
