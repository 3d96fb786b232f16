/* Reports the counts that are missing or implausible, from the profile's list of losses. */
#include "src/model/merge/losses.h"

#include "src/model/findings/parts.h"

enum {
	/* Dropped counts are an error from this share of the weight up. */
	TELLING_LOSS_PERCENT = 1,
	LOSSES_IN_A_FINDING = 10,
};

/* The losses of one kind. Free it even after a failure. */
struct losses_of_kind {
	struct symptom functions;
	struct buffer description;
};

static bool collect(const struct survey *all, enum loss_kind kind, struct losses_of_kind *found)
{
	const struct sources *sources = &all->profile->sources;

	for (size_t i = 0; i < sources->losses.len; i++) {
		const struct loss *loss = &sources->losses.at[i];

		if (loss->kind == kind &&
		    !symptom_add(&found->functions, loss->function, loss->weight, all->job))
			return false;
	}
	if (!found->functions.functions.len)
		return true;
	describe_losses(all->profile, kind, LOSSES_IN_A_FINDING, &found->description);
	buffer_string(&found->description);
	return buffer_ok(&found->description, all->job);
}

static bool report_mismatches(struct survey *all, const struct losses_of_kind *lost)
{
	struct finding finding =
		symptom_finding(&lost->functions, "mismatched-records",
				saturating_add(all->whole, lost->functions.weight));

	if (100 * share_of(finding.weight, finding.whole) >= TELLING_LOSS_PERCENT)
		finding.severity = SEVERITY_ERROR;
	return survey_report(all, finding,
			     "%s. Likely cause: builds with different sources or options were "
			     "mixed. Remove the old files, and profile again.",
			     lost->description.at);
}

static bool report_implausible(struct survey *all, const struct losses_of_kind *wild)
{
	struct finding finding = symptom_finding(&wild->functions, "implausible-count", all->whole);

	finding.severity = SEVERITY_ERROR;
	return survey_report(
		all, finding,
		"%s. No real run can count that high. That is %s of the weight, so every share and "
		"threshold is wrong%s. Likely cause: threads raced for a counter, or memory or the "
		"file was corrupted. Profile again with -fprofile-update=atomic, or drop the "
		"function with `pgoview export --exclude`.",
		wild->description.at, phrase_share(finding.weight, finding.whole).text,
		all->whole == UINT64_MAX ? ", and the sum has overflowed" : "");
}

static bool report_kind(struct survey *all, enum loss_kind kind,
			bool (*report)(struct survey *all, const struct losses_of_kind *losses))
{
	struct losses_of_kind found = { 0 };
	bool ok = collect(all, kind, &found) &&
		  (!found.functions.functions.len || report(all, &found));

	vec_free(&found.functions.functions);
	buffer_free(&found.description);
	return ok;
}

/* A merge has searched its files and their sum already. A single file needs the search only if its
 * whole weight is implausible, and only once. */
static bool find_implausible(struct survey *all)
{
	if (all->profile->files_merged || all->whole <= LARGEST_PLAUSIBLE ||
	    has_warning(all->profile, "implausible-count"))
		return true;

	struct loss_log log = { all->profile, NONE };
	bool ok = loss_add_implausible(&log, all->profile, NULL, all->job);

	loss_log_free(&log);
	return ok;
}

/* Each skipped file has a warning with its cause. This finding says what they mean together. */
static bool report_skipped(struct survey *all)
{
	size_t skipped = all->profile->files_skipped;
	struct finding finding = { "incomplete-merge", .quiet = true };

	return !skipped ||
	       survey_report(
		       all, finding,
		       "The merge is incomplete: %zu of %zu files %s skipped. Their weight is "
		       "unknown, and code that only those runs reached looks cold. Repeat "
		       "those runs, or remove the files if they do not belong.",
		       skipped, skipped + all->profile->files_merged,
		       skipped == 1 ? "was" : "were");
}

bool report_losses(struct survey *all)
{
	return report_kind(all, LOSS_MISMATCH, report_mismatches) && find_implausible(all) &&
	       report_kind(all, LOSS_IMPLAUSIBLE, report_implausible) && report_skipped(all);
}
