/* Gives a set of counters the places and calls that follow from the program's machine code, or says
 * why the binary is of no use for that. */
#include <stdio.h>

#include "formats/counters/program_records.h"
#include "src/binary/code/join.h"
#include "src/binary/image.h"
#include "src/kinds/counters/counters.h"

static bool has_counters(struct binary *binary)
{
	struct binary_section counters;

	return binary_section(binary, "__llvm_prf_cnts", &counters);
}

static bool can_analyse(struct binary *binary)
{
	return has_counters(binary) && binary_processor(binary) != PROCESSOR_OTHER;
}

static size_t count_binaries(struct binary *first, bool (*test)(struct binary *))
{
	size_t count = 0;

	for (struct binary *binary = first; binary; binary = binary_next(binary))
		count += test(binary);
	return count;
}

const char *counters_code_obstacle(const struct data_set *data)
{
	if (!data->binary)
		return "Counters have no source lines of their own. Pass the instrumented program, "
		       "built with -g, as --binary.";
	if (!count_binaries(data->binary, has_counters))
		return "The binary has no counters, so it is probably the optimised build. Pass "
		       "the instrumented program, which wrote the profile, as --binary.";
	if (!count_binaries(data->binary, can_analyse))
		return "The binary's processor is not supported: pgoview finds the lines and calls "
		       "of counters only in 64-bit code for x86-64 and AArch64.";
#ifdef HAVE_CAPSTONE
	return data->code_error.code ? data->code_error.message : NULL;
#else
	return "This pgoview was built without Capstone, so it cannot find the lines and calls of "
	       "counters. Install libcapstone-dev and build it again.";
#endif
}

/* The binaries whose code can be analysed, in order. */
struct programs {
	size_t count;
	struct program_records *records;
	struct code_counts *counts;
};

/* The records of a set whose function a binary has, by whether the hashes agree. */
struct agreement {
	size_t matched, stale;
	uint64_t stale_weight, weight;
};

static void mark_records(const struct program_records *records, const struct names *names,
			 uint64_t *matched, uint64_t *named)
{
	for (size_t i = 0; i < records->len; i++) {
		const struct program_record *record = &records->at[i];
		name_id name = names_find_guid(names, record->guid);

		if (record->profiled != NONE)
			bitset_add(matched, record->profiled);
		else if (name != NONE)
			bitset_add(named, name);
	}
}

static bool find_agreement(const struct data_set *data, const struct programs *programs,
			   struct agreement *found, struct job *job)
{
	const struct counter_set *set = data->counters;
	const struct names *names = &data->profile->names;
	uint64_t *matched = bitset_new(set->records.len), *named = bitset_new(names_count(names));
	bool ok = (matched && named) || job_no_memory(job);

	for (size_t i = 0; ok && i < programs->count; i++)
		mark_records(&programs->records[i], names, matched, named);
	for (uint32_t i = 0; ok && i < set->records.len; i++) {
		const struct counter_record *record = &set->records.at[i];

		found->weight = saturating_add(found->weight, record->sum);
		if (bitset_has(matched, i)) {
			found->matched++;
		} else if (bitset_has(named, record->name)) {
			found->stale++;
			found->stale_weight = saturating_add(found->stale_weight, record->sum);
		}
	}
	free(matched);
	free(named);
	return ok;
}

/* A function that the binary lacks altogether is no sign of another build, since a profile also
 * covers the program's libraries. */
static bool check_hashes(struct data_set *data, const struct programs *programs, struct job *job)
{
	const struct pgo_profile *profile = data->profile;
	struct agreement found = { 0 };

	if (!find_agreement(data, programs, &found, job))
		return false;
	if (!found.matched)
		return job_fail(
			job, PGO_ERR_BINARY,
			"The binary is from another build: none of its functions has the name "
			"and hash of one in the profile. Pass the program that wrote the "
			"profile as --binary%s.",
			profile_has(profile, DATA_COUNTS) && profile_has(profile, DATA_CS_COUNTS)
				? ", or choose the other counters with --data"
				: "");
	if (found.stale)
		(void)snprintf(data->code_warning, sizeof data->code_warning,
			       "The binary is from another build: the hash differs for %zu of %zu "
			       "functions, with %.1f%% of the weight. Their lines and calls are "
			       "not shown.",
			       found.stale, found.stale + found.matched,
			       100 * share_of(found.stale_weight, found.weight));
	return true;
}

static void warn_of_unnamed_code(struct data_set *data)
{
	size_t unnamed = 0;

	for (size_t i = 0; i < data->code.functions.len; i++) {
		const struct code_function *function = &data->code.functions.at[i];

		unnamed += function->entries && function->record == NONE && !function->symbol.len;
	}
	if (unnamed && !*data->code_warning)
		(void)snprintf(data->code_warning, sizeof data->code_warning,
			       "The binary is stripped, so the callers and callees are unknown for "
			       "%zu of the functions that ran. Pass a build that has its symbols.",
			       unnamed);
}

static bool read_records(const struct data_set *data, struct program_records *records,
			 struct job *job)
{
	for (struct binary *binary = data->binary; binary; binary = binary_next(binary)) {
		if (!can_analyse(binary))
			continue;
		if (!read_program_records(binary, records, job) ||
		    !match_program_records(records++, data->counters, &data->profile->names, job))
			return false;
	}
	return true;
}

static bool count_programs(const struct data_set *data, const struct programs *programs,
			   struct job *job)
{
	size_t i = 0;

	for (struct binary *binary = data->binary; binary; binary = binary_next(binary)) {
		if (!can_analyse(binary))
			continue;
		if (!count_code(binary, &programs->records[i], data->profile, data->counters,
				&programs->counts[i], job))
			return false;
		i++;
	}
	return true;
}

static bool analyse(struct data_set *data, struct job *job)
{
	size_t count = count_binaries(data->binary, can_analyse);
	struct programs programs = { count, array_new(count, sizeof *programs.records),
				     array_new(count, sizeof *programs.counts) };
	bool allocated = programs.records && programs.counts;
	bool ok = (allocated || job_no_memory(job)) && read_records(data, programs.records, job) &&
		  check_hashes(data, &programs, job) && count_programs(data, &programs, job) &&
		  code_counts_join(&data->code, programs.counts, count, data->profile,
				   data->counters, job);

	for (size_t i = 0; allocated && i < count; i++) {
		vec_free(&programs.records[i]);
		code_counts_free(&programs.counts[i]);
	}
	free(programs.records);
	free(programs.counts);
	return ok;
}

const struct code_counts *counters_code(struct data_set *data, struct job *job)
{
	if (data->code.first_place)
		return &data->code;

	const char *obstacle = counters_code_obstacle(data);

	if (obstacle) {
		job_fail(job, PGO_ERR_BINARY, "%s", obstacle);
		return NULL;
	}
	if (analyse(data, job)) {
		warn_of_unnamed_code(data);
		return &data->code;
	}
	code_counts_free(&data->code);
	if (job->error.code != PGO_ERR_NOMEM && job->error.code != PGO_ERR_CANCELLED)
		data->code_error = job->error;
	return NULL;
}

bool counters_try_code(struct data_set *data, const struct code_counts **code, struct job *job)
{
	*code = counters_code(data, job);
	if (!*code && counters_code_obstacle(data))
		job->error = (struct pgo_error){ 0 };
	return job_ok(job);
}
