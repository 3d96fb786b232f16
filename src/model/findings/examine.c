/* Surveys each data set of a profile, and reports what can be wrong with any kind of data. */
#include "src/model/findings/examine.h"

#include "src/model/findings/parts.h"

enum {
	/* Dropped counts are an error from this share of the weight up. */
	TELLING_LOSS_PERCENT = 1,
};

static const char *why_nothing_ran(const struct pgo_profile *profile)
{
	enum data_id data = profile_first_data(profile);

	if (data == DATA_SAMPLES)
		return "Nothing ever ran: the profile holds no samples. Likely cause: the "
		       "recording has no branch records (use perf record -b), the program has no "
		       "debug info (build it with -g), or the converter was given the wrong "
		       "binary.";
	if (data == DATA_HEAP)
		return "Nothing was allocated: the profile holds no contexts. Likely cause: the "
		       "program had no debug info, or llvm-profdata dropped the contexts while "
		       "merging an indexed file. Build with -g, and merge the raw files again.";
	if (!profile_has(profile, data))
		return "Nothing ever ran: the profile holds no functions. Likely cause: no "
		       "instrumented code was linked in, or it was merged from empty files. "
		       "Compile with -fprofile-generate, and let the program exit normally.";
	return "Nothing ever ran: every count is 0. Likely cause: the profile was written before "
	       "the work began, the counters were reset, or the work ran in another process. Put "
	       "%p in LLVM_PROFILE_FILE, so that each process writes a file.";
}

static bool report_nothing_ran(struct survey *surveys)
{
	const struct pgo_profile *profile = surveys->profile;
	struct finding finding = { "nothing-ran", .severity = SEVERITY_ERROR };

	for (enum data_id data = 0; data < DATA_SETS; data++)
		if (surveys[data].ran)
			return true;
	return profile->heap.contexts.len || profile->traces.entries.len ||
	       survey_report(surveys, finding, "%s", why_nothing_ran(profile));
}

/* Gives a finding from loading its weight and its functions, and keeps its message. */
static bool weigh_known(struct survey *survey, struct finding *known, struct finding weighed)
{
	finding_list copies = { 0 };
	bool ok = findings_add(&copies, &survey->profile->arena, weighed, survey->job, "%s",
			       known->message.at);

	if (ok)
		*known = *copies.at;
	vec_free(&copies);
	return ok;
}

static bool report_implausible(struct survey *survey)
{
	const struct symptom *wild = &survey->implausible;
	struct finding finding = symptom_finding(wild, "implausible-count", survey->whole);
	struct finding *known = findings_find(&survey->profile->warnings, finding.id);

	finding.severity = SEVERITY_ERROR;
	if (!wild->functions.len)
		return true;
	if (known)
		return known->whole || weigh_known(survey, known, finding);
	return survey_report(
		survey, finding,
		"%s a count above 2^56, which no run can reach. That is %s of the weight, so every "
		"share and threshold is wrong%s. Likely cause: threads raced for a counter, or "
		"memory or the file was corrupted. Profile again with -fprofile-update=atomic, or "
		"drop the function with export --exclude.",
		phrase_subject(wild, &survey->profile->names, "has", "have").text,
		phrase_share(wild->weight, survey->whole).text,
		survey->whole == UINT64_MAX ? ", and the sum has saturated" : "");
}

/* A merge has already said which counts it left out, but it did not know the final sum. */
static bool weigh_losses(struct survey *survey)
{
	const struct sources *sources = &survey->profile->sources;
	struct finding *known = findings_find(&survey->profile->warnings, "mismatched-records");
	struct symptom lost = { 0 };
	bool ok = true;

	for (size_t i = 0; ok && known && i < sources->losses.len; i++)
		if (sources->losses.at[i].kind == LOSS_MISMATCH)
			ok = symptom_add(&lost, sources->losses.at[i].function,
					 sources->losses.at[i].amount, survey->job);
	if (ok && lost.functions.len) {
		struct finding finding = symptom_finding(
			&lost, known->id, saturating_add(survey->whole, lost.weight));

		if (100 * share_of(finding.weight, finding.whole) >= TELLING_LOSS_PERCENT)
			finding.severity = SEVERITY_ERROR;
		ok = weigh_known(survey, known, finding);
	}
	vec_free(&lost.functions);
	return ok;
}

static bool report_all(struct survey *surveys)
{
	struct survey *counts = &surveys[DATA_COUNTS], *cs_counts = &surveys[DATA_CS_COUNTS];
	struct survey *samples = &surveys[DATA_SAMPLES];
	struct finding *overflow = findings_find(&surveys->profile->warnings, "count-overflow");

	if (overflow)
		overflow->severity = SEVERITY_ERROR;
	return weigh_losses(&surveys[profile_first_data(surveys->profile)]) &&
	       report_nothing_ran(surveys) && report_implausible(counts) &&
	       report_implausible(cs_counts) && report_implausible(samples) &&
	       report_mixed_builds(counts, DATA_COUNTS) &&
	       report_mixed_builds(cs_counts, DATA_CS_COUNTS) &&
	       report_counters(counts, DATA_COUNTS) && report_counters(cs_counts, DATA_CS_COUNTS) &&
	       report_samples(samples);
}

bool examine_profile(struct pgo_profile *profile, struct job *job)
{
	struct survey surveys[DATA_SETS];

	for (enum data_id data = 0; data < DATA_SETS; data++)
		surveys[data] = (struct survey){ profile, job };

	bool ok = survey_counters(&surveys[DATA_COUNTS], DATA_COUNTS) &&
		  survey_counters(&surveys[DATA_CS_COUNTS], DATA_CS_COUNTS) &&
		  survey_samples(&surveys[DATA_SAMPLES]) && report_all(surveys);

	for (enum data_id data = 0; data < DATA_SETS; data++) {
		vec_free(&surveys[data].implausible.functions);
		vec_free(&surveys[data].pseudo.functions);
		free(surveys[data].repeated);
	}
	return ok;
}
