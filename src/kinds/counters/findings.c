/* Finds what looks wrong with a set of counters. */
#include "src/base/bitset.h"
#include "src/kinds/counters/counters.h"

/* One empty value site may lie in code that never ran. This many are no accident. */
enum {
	TELLING_SITES = 16,
};

static bool examine_counters(const struct pgo_profile *profile, const struct counter_set *set,
			     struct findings *found, struct job *job)
{
	uint64_t *seen = bitset_new(names_count(&profile->names));
	uint64_t *repeated = bitset_new(names_count(&profile->names));
	bool ok = (seen && repeated) || job_no_memory(job);

	for (size_t i = 0; ok && i < set->records.len; i++) {
		const struct counter_record *record = &set->records.at[i];

		found->ran |= record->max || record->pseudo;
		if (record->max > PLAUSIBLE_COUNT)
			affected_add(&found->implausible, record->name);
		if (record->pseudo)
			affected_add(&found->pseudo, record->name);
		if (bitset_has(seen, record->name) && !bitset_has(repeated, record->name)) {
			affected_add(&found->rehashed, record->name);
			bitset_add(repeated, record->name);
		}
		bitset_add(seen, record->name);
		ok = job_tick(job, "Checking counts", i, set->records.len);
	}
	free(seen);
	free(repeated);
	return ok;
}

static bool lacks_values(const struct counter_set *set)
{
	size_t sites = 0;

	for (size_t i = 0; !set->values.len && i < set->records.len; i++) {
		struct counter_extras extras = counter_extras_of(set, &set->records.at[i]);

		for (enum value_kind kind = 0; set->records.at[i].max && kind < VALUE_KINDS; kind++)
			sites += extras.site_count[kind];
	}
	return sites >= TELLING_SITES;
}

bool counters_add_findings(const struct data_set *data, struct findings *findings, struct job *job)
{
	const struct pgo_profile *profile = data->profile;
	unsigned flags = profile->counter_flags;
	bool after_inlining = data->traits & TRAIT_AFTER_INLINING;

	return examine_counters(profile, data->counters, findings, job) &&
	       findings_warn_if(findings, flags & COUNTERS_COVERAGE, "coverage-only",
				flags & COUNTERS_ENTRY_ONLY
					? "Coverage only: a count says in how many runs a function "
					  "ran, not how often. Likely cause: a build with "
					  "-pgo-function-entry-coverage."
					: "Coverage only: a count says in how many runs a block "
					  "ran, not how often. Likely cause: a build with "
					  "-pgo-block-coverage or -enable-single-byte-coverage.",
				job) &&
	       findings_warn_if(findings,
				after_inlining && data->counters->records.len &&
					!profile->counts.records.len,
				"cs-only",
				"The profile is partial: it holds only counts taken after "
				"inlining. Likely cause: the run of -fcs-profile-generate has not "
				"been merged with the first profile, which the compiler needs too.",
				job) &&
	       findings_warn_if(
		       findings, !after_inlining && lacks_values(data->counters), "no-value-data",
		       "Value data is missing: functions that ran have indirect calls or memory "
		       "operations, but no value was recorded for any. Likely cause: continuous "
		       "mode (%c in LLVM_PROFILE_FILE), which cannot record them.",
		       job);
}
