/* Turns the findings of a profile's data sets into warnings. */
#include "src/analysis/warnings.h"

#include <inttypes.h>
#include <stdio.h>

static bool warn_about(struct affected affected, struct pgo_profile *profile, const char *id,
		       const char *symptom, const char *cause, struct job *job)
{
	if (!affected.count || has_warning(profile, id))
		return true;

	struct text name = names_text(&profile->names, affected.first);
	char guid[sizeof "0x0123456789abcdef"];

	if (!name.at) {
		snprintf(guid, sizeof guid, "0x%016" PRIx64,
			 names_guid(&profile->names, affected.first));
		name = text_of(guid);
	}
	if (affected.count == 1)
		return profile_warn(profile, job, id, "1 function has %s: %.*s. Likely cause: %s.",
				    symptom, TEXT_ARG(name), cause);
	return profile_warn(profile, job, id,
			    "%zu functions have %s, among them %.*s. Likely cause: %s.",
			    affected.count, symptom, TEXT_ARG(name), cause);
}

static bool warn_once(struct pgo_profile *profile, struct warning warning, struct job *job)
{
	return has_warning(profile, warning.id) ||
	       profile_warn(profile, job, warning.id, "%s", warning.message.at);
}

static const char *why_nothing_ran(struct study *study)
{
	const struct pgo_profile *profile = study_profile(study);
	const struct data_set *first = study_data_set(study, profile_first_data(profile));

	if ((first->traits & TRAIT_COUNTERS) && !profile_has(profile, first->id))
		return "Nothing ever ran: the profile holds no functions. Likely cause: no "
		       "instrumented code was linked in, or it was merged from empty files.";
	return first->kind->nothing_ran;
}

bool find_warnings(struct study *study, struct job *job)
{
	struct pgo_profile *profile = study_profile(study);
	struct warning nothing_ran = { "nothing-ran", text_of(why_nothing_ran(study)) };
	struct findings found = { 0 };
	bool ok = true;

	for (enum data_id id = 0; ok && id < DATA_SETS; id++) {
		const struct data_set *set = study_data_set(study, id);

		ok = set->kind->add_findings(set, &found, job);
	}
	ok = ok && (found.ran || warn_once(profile, nothing_ran, job)) &&
	     warn_about(found.implausible, profile, "implausible-count", "a count above 2^56",
			"threads raced for a counter (-fprofile-update=atomic prevents it), or "
			"memory or the file was corrupted",
			job) &&
	     warn_about(found.rehashed, profile, "several-hashes", "several hashes",
			"runs of different builds or programs were merged, or one inline "
			"function was compiled in different ways",
			job) &&
	     warn_about(found.pseudo, profile, "pseudo-counts",
			"a hot or warm mark in place of counts",
			"llvm-profdata merge --supplement-instr-with-sample", job);
	for (size_t i = 0; ok && i < found.warnings.len; i++)
		ok = warn_once(profile, found.warnings.at[i], job);
	vec_free(&found.warnings);
	return ok;
}
