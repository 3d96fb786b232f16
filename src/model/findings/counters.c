/* Surveys a set of counters, and reports what its counts and its value sites lack. */
#include "src/base/bitset.h"
#include "src/model/findings/parts.h"

enum {
	/* One empty value site may lie in code that never ran. This many are no accident. */
	TELLING_SITES = 16,
	/* The run-time library holds this many values. By default the compiler adds one slot for
	 * each site, and a few more for a source file with hardly any sites. */
	RUNTIME_SLOTS = 1024,
	SPARE_SLOTS = 20,
};

static bool note_repeat(struct survey *survey, name_id name)
{
	if (!survey->repeated &&
	    !(survey->repeated = bitset_new(names_count(&survey->profile->names))))
		return job_no_memory(survey->job);
	bitset_add(survey->repeated, name);
	return true;
}

bool survey_counters(struct survey *survey, enum data_id data)
{
	const struct counter_set *set = profile_counters(survey->profile, data);
	uint64_t *seen = bitset_new(set->records.len ? names_count(&survey->profile->names) : 0);
	uint64_t whole = 0;
	struct job *job = survey->job;
	bool ok = seen || job_no_memory(job);

	for (size_t i = 0; ok && i < set->records.len; i++) {
		const struct counter_record *record = &set->records.at[i];

		whole = saturating_add(whole, record->sum);
		ok = (!record->pseudo || symptom_add(&survey->pseudo, record->name, 0, job)) &&
		     (!bitset_has(seen, record->name) || note_repeat(survey, record->name)) &&
		     job_tick(job, "Checking counts", i, set->records.len);
		bitset_add(seen, record->name);
	}
	free(seen);
	survey->whole = whole;
	survey->ran = whole || survey->pseudo.functions.len;
	return ok;
}

/* The value sites that hold nothing although their function ran. */
struct empty_sites {
	struct symptom owners;
	size_t count;
	size_t in_busy_functions; /* those of functions in which no counter is 0 */
};

static size_t count_empty_sites(const struct counter_set *set, const struct counter_record *record)
{
	struct counter_extras extras = counter_extras_of(set, record);
	size_t empty = 0;

	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++)
		for (uint32_t i = 0; i < extras.site_count[kind]; i++)
			empty += !set->sites.at[extras.first_site[kind] + i].count;
	return empty;
}

static bool has_zero_counter(const struct counter_record *record)
{
	for (size_t i = 0; i < record->count; i++)
		if (!counter_at(record, i))
			return true;
	return false;
}

static bool find_empty_sites(struct empty_sites *found, const struct counter_set *set,
			     bool read_counters, struct job *job)
{
	for (size_t i = 0; i < set->records.len; i++) {
		const struct counter_record *record = &set->records.at[i];
		size_t empty =
			record->max && record->extras != NONE ? count_empty_sites(set, record) : 0;

		if (!job_tick(job, "Checking values", i, set->records.len) ||
		    (empty && !symptom_add(&found->owners, record->name, record->sum, job)))
			return false;
		found->count += empty;
		if (empty && read_counters && !has_zero_counter(record))
			found->in_busy_functions += empty;
	}
	return true;
}

/* A site that ran gets a value unless the slots are used up, but the file says neither which sites
 * ran nor how many slots there were. So either many empty sites must lie in functions that seem to
 * have run throughout, or one run must have stored just as many values as a default build holds. */
static bool ran_out_of_slots(const struct pgo_profile *profile, const struct counter_set *set,
			     const struct empty_sites *empty)
{
	size_t slots = RUNTIME_SLOTS + set->sites.len;

	if (empty->in_busy_functions >= MAX(TELLING_SITES, set->sites.len / 50))
		return true;
	return empty->count && profile->format == FORMAT_RAW &&
	       set->values.len <= slots + SPARE_SLOTS + set->sites.len / 4;
}

static bool has_empty_site(const struct counter_set *set)
{
	for (size_t i = 0; i < set->sites.len; i++)
		if (!set->sites.at[i].count)
			return true;
	return false;
}

static bool report_values(struct survey *survey, const struct counter_set *set)
{
	bool may_be_full = set->values.len >= RUNTIME_SLOTS + set->sites.len;
	struct empty_sites empty = { 0 };

	if ((set->values.len && !may_be_full) || !has_empty_site(set))
		return true;

	bool ok = find_empty_sites(&empty, set, may_be_full, survey->job);
	struct finding finding = symptom_finding(
		&empty.owners, may_be_full ? "value-slots" : "no-value-data", survey->whole);

	finding.quiet = !may_be_full;
	if (ok && may_be_full && ran_out_of_slots(survey->profile, set, &empty))
		ok = survey_report(
			survey, finding,
			"The run-time library seems to have run out of value slots: %zu of %zu "
			"value sites recorded nothing, in functions that ran and hold %s of the "
			"weight. The compiler cannot promote those calls. Raise -mllvm "
			"-vp-counters-per-site (try 8), and profile again.",
			empty.count, set->sites.len,
			phrase_share(finding.weight, finding.whole).text);
	else if (ok && !may_be_full && empty.count >= TELLING_SITES)
		ok = survey_report(survey, finding,
				   "Value data is missing: functions with %s of the weight have "
				   "indirect calls or memory operations, but no value was recorded "
				   "for any. " NO_VALUES_CAUSE
				   ". Let the program write its profile at exit.",
				   phrase_share(finding.weight, finding.whole).text);
	vec_free(&empty.owners.functions);
	return ok;
}

static bool report_pseudo_counts(struct survey *survey)
{
	struct finding finding = symptom_finding(&survey->pseudo, "pseudo-counts", 0);

	finding.quiet = true;
	return !survey->pseudo.functions.len ||
	       survey_report(survey, finding,
			     "%s only a hot or warm mark instead of counts, and so no weight here. "
			     "Likely cause: llvm-profdata merge --supplement-instr-with-sample. "
			     "The compiler understands these marks, so you need not do anything.",
			     phrase_subject(&survey->pseudo, &survey->profile->names, "has", "have")
				     .text);
}

static bool report_coverage(struct survey *survey)
{
	unsigned flags = survey->profile->counter_flags;
	bool entry_only = flags & COUNTERS_ENTRY_ONLY;
	struct finding finding = { "coverage-only", .quiet = true, .weight = survey->whole,
				   .whole = survey->whole };

	return !(flags & COUNTERS_COVERAGE) ||
	       survey_report(survey, finding,
			     "The profile records coverage only: a count says in how many runs a "
			     "%s ran, not how often. Likely cause: a build with %s. Leave that out "
			     "to get real counts.",
			     entry_only ? "function" : "block",
			     entry_only ? "-pgo-function-entry-coverage"
					: "-pgo-block-coverage or -enable-single-byte-coverage");
}

static bool report_cs_only(struct survey *survey)
{
	const struct pgo_profile *profile = survey->profile;
	struct finding finding = { "cs-only", .quiet = true, .weight = survey->whole,
				   .whole = survey->whole };

	return !profile->cs_counts.records.len || profile->counts.records.len ||
	       survey_report(survey, finding,
			     "The profile is partial: it holds only counts taken after inlining. "
			     "Likely cause: it is the run of -fcs-profile-generate alone. Merge it "
			     "with the first profile, which the compiler needs too.");
}

bool report_counters(struct survey *survey, enum data_id data)
{
	if (data == DATA_CS_COUNTS)
		return report_pseudo_counts(survey) && report_cs_only(survey);
	return report_pseudo_counts(survey) && report_coverage(survey) &&
	       report_values(survey, &survey->profile->counts);
}
