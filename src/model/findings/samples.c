/* Surveys a sample profile, and reports if it is too thin or is partial. */
#include <inttypes.h>

#include "src/model/findings/parts.h"

enum {
	/* LLVM calls the lines hot that make up 99% of the samples. With under 100 samples that is
	 * every line, and with under 1,000 chance decides for most. */
	FEWEST_SAMPLES = 100,
	FEW_SAMPLES = 1000,
};

/* A record's lines follow one another, since those of each frame follow the last frame's. */
static uint64_t add_lines(struct survey *survey, const struct sample_frame *root)
{
	const struct sample_set *set = &survey->profile->samples;
	const struct sample_frame *last = &set->frames.at[root->end - 1];
	uint64_t largest = 0, sum = survey->samples;

	for (size_t i = root->first_line; i < last->first_line + last->line_count; i++) {
		largest = MAX(largest, sample_line_at(set, i).count);
		sum = saturating_add(sum, sample_line_at(set, i).count);
	}
	survey->samples = sum;
	return largest;
}

bool survey_samples(struct survey *survey)
{
	const struct sample_set *set = &survey->profile->samples;

	for (size_t i = 0; i < set->records.len; i++) {
		const struct sample_frame *root = &set->frames.at[set->records.at[i].frame];
		uint64_t largest = add_lines(survey, root);

		largest = MAX(largest, set->records.at[i].head);
		survey->ran |= largest || root->total;
		survey->whole = saturating_add(survey->whole, root->total);
		/* The weight of a damaged record is its wild count, whatever its total says. */
		if (largest > LARGEST_PLAUSIBLE)
			survey->whole = saturating_add(survey->whole,
						       saturating_subtract(largest, root->total));
		if (!job_tick(survey->job, "Checking counts", i, set->records.len))
			return false;
	}
	for (size_t i = 0; !survey->ran && i < set->frames.len; i++)
		survey->ran = set->frames.at[i].total > 0;
	return true;
}

/* A total may count each sample once for each byte of code, so it only rules the finding out. */
static bool report_few_samples(struct survey *survey)
{
	uint64_t most = MAX(survey->samples, survey->whole);
	struct finding finding = { "few-samples", .weight = survey->whole, .whole = survey->whole };

	finding.quiet = most >= FEWEST_SAMPLES;
	return !survey->ran || most >= FEW_SAMPLES ||
	       survey_report(survey, finding,
			     "Too few samples to trust: the profile holds only %" PRIu64
			     ", so chance decides what looks hot. Likely cause: a short recording. "
			     "Record for longer or at a higher frequency, or merge several runs.",
			     survey->samples ? survey->samples : survey->whole);
}

bool report_samples(struct survey *survey)
{
	struct finding partial = { "partial", .quiet = true };

	return report_few_samples(survey) &&
	       (!(survey->profile->samples.flags & SAMPLES_PARTIAL) ||
		survey_report(
			survey, partial,
			"The profile is partial: a function that it lacks may still be hot. "
			"Likely cause: it was merged with --gen-partial-profile, for code that "
			"several programs share. The compiler allows for that."));
}
