/* Runs the steps of a check, and adds the findings that are too slow for the first screen. */
#include "src/analysis/check/steps.h"

static bool take_warnings(struct check *check, const struct pgo_profile *profile,
			  enum severity severity, struct job *job)
{
	for (size_t i = 0; i < profile->warnings.len; i++)
		if (profile->warnings.at[i].severity == severity &&
		    !vec_push(&check->findings, profile->warnings.at[i]))
			return job_no_memory(job);
	return true;
}

static bool report_raw_file(struct check *check, const struct pgo_profile *profile, struct job *job)
{
	struct finding finding = { "raw-file", .weight = check->whole, .whole = check->whole };

	return (profile->format != FORMAT_RAW && profile->format != FORMAT_HEAP_RAW) ||
	       check_report(check, finding, job,
			    "The profile is raw, as the program wrote it, and a compiler cannot "
			    "use any of it until it is merged. Run `llvm-profdata merge%s` or "
			    "`pgoview merge` on it, and compile with the result.",
			    profile->format == FORMAT_HEAP_RAW ? " --profiled-binary" : "");
}

/* `weights` is by name. It leaves out entries without a name, which the Timeline tab counts. */
static bool find_missing_traced(struct symptom *missing, struct build *build,
				const struct pgo_profile *profile, const uint64_t *weights,
				struct job *job)
{
	uint64_t *seen = bitset_new(names_count(&profile->names));
	bool ok = seen || job_no_memory(job);

	for (size_t i = 0; ok && i < profile->traces.entries.len; i++) {
		name_id name = profile->traces.entries.at[i];

		if (name == NONE || bitset_has(seen, name) || !names_text(&profile->names, name).at)
			continue;
		bitset_add(seen, name);
		ok = (build_has_symbol(build, &profile->names, name, job) ||
		      symptom_add(missing, name, weights[name], job)) &&
		     job_ok(job) &&
		     job_tick(job, "Checking traces", i, profile->traces.entries.len);
	}
	free(seen);
	return ok;
}

static bool report_missing_traced(struct check *check, const struct pgo_profile *profile,
				  struct job *job)
{
	if (!profile->traces.entries.len)
		return true;

	uint64_t *weights = array_new(names_count(&profile->names), sizeof *weights), whole = 0;
	struct symptom missing = { 0 };

	if (!weights)
		return job_no_memory(job);
	for (size_t i = 0; i < profile->counts.records.len; i++) {
		const struct counter_record *record = &profile->counts.records.at[i];

		weights[record->name] = saturating_add(weights[record->name], record->sum);
		whole = saturating_add(whole, record->sum);
	}

	bool ok = find_missing_traced(&missing, &check->build, profile, weights, job) &&
		  (!missing.functions.len ||
		   check_report(
			   check, symptom_finding(&missing, MISSING_FROM_TRACES, whole), job,
			   "%s in a trace but not in the binary, with %s of the weight, so the "
			   "linker cannot order them. Likely cause: they were renamed or removed "
			   "since the run. Trace the new build.",
			   phrase_subject(&missing, &profile->names, "is", "are").text,
			   phrase_share(missing.weight, whole).text));

	free(weights);
	vec_free(&missing.functions);
	return ok;
}

static bool compare_with_binary(struct check *check, const struct data_set *set, struct job *job)
{
	return build_open(&check->build, set, job) && check_against_build(check, set, job) &&
	       report_ignored(check, set, job) && report_missing_traced(check, set->profile, job);
}

bool check_run(struct check *check, const struct data_set *set, struct job *job)
{
	check->done = take_warnings(check, set->profile, SEVERITY_ERROR, job) &&
		      take_warnings(check, set->profile, SEVERITY_WARNING, job) &&
		      find_broken_names(check, set, job) &&
		      (!set->binary || compare_with_binary(check, set, job)) &&
		      report_raw_file(check, set->profile, job);
	return check->done;
}

void check_free(struct check *check)
{
	vec_free(&check->findings);
	arena_free(&check->arena);
	vec_free(&check->ignored);
	if (check->unprofiled_catalog)
		catalog_free(check->unprofiled_catalog);
	names_free(&check->unprofiled);
	build_close(&check->build);
	*check = (struct check){ 0 };
}
