/* Surveys each data set of a profile, and reports what can be wrong with any kind of data. */
#include "src/model/findings/examine.h"

#include "src/model/findings/parts.h"

static const char *why_nothing_ran(const struct pgo_profile *profile)
{
	enum data_id data = profile_first_data(profile);

	if (data == DATA_SAMPLES)
		return "The profile is empty: it holds no samples. Likely cause: the recording has "
		       "no branch records (use perf record -b), the program has no debug info "
		       "(build it with -g), or the converter was given the wrong binary.";
	if (data == DATA_HEAP)
		return "The heap profile is empty: it holds no allocation contexts. Likely cause: "
		       "the program had no debug info, or llvm-profdata dropped the contexts while "
		       "merging an indexed file. Build with -g, and merge the raw files again.";
	if (!profile_has(profile, data))
		return "The profile is empty: it holds no functions. Likely cause: no instrumented "
		       "code was linked in, or it was merged from empty files. Build with `clang "
		       "-fprofile-generate` or `rustc -Cprofile-generate`, and let the program "
		       "exit normally.";
	return "Every count in the profile is 0. Likely cause: the profile was written before the "
	       "work began, the counters were reset, or the work ran in another process. Put %p in "
	       "LLVM_PROFILE_FILE, so that each process writes a file.";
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

static bool report_all(struct survey *surveys)
{
	struct survey *counts = &surveys[DATA_COUNTS], *cs_counts = &surveys[DATA_CS_COUNTS];
	struct survey *samples = &surveys[DATA_SAMPLES];
	struct survey all = { surveys->profile, surveys->job };
	struct finding *overflow = findings_find(&surveys->profile->warnings, "count-overflow");

	if (overflow)
		overflow->severity = SEVERITY_ERROR;
	for (enum data_id data = 0; data < DATA_SETS; data++)
		all.whole = saturating_add(all.whole, surveys[data].whole);
	return report_losses(&all) && report_nothing_ran(surveys) &&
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
		vec_free(&surveys[data].pseudo.functions);
		free(surveys[data].repeated);
	}
	return ok;
}
