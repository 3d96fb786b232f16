/* Turns skipped files and the losses of a merge into losses of the export. */
#include "ui/export/losses.h"

#include "src/base/bitset.h"
#include "src/model/merge/losses.h"

enum {
	LOSSES_IN_AN_ERROR = 2, /* an error is one short line */
};

static bool accept_skipped(struct output *output)
{
	const struct sources *sources = &output->profile->sources;
	size_t skipped = output->profile->files_skipped;
	const char *first = "";

	for (size_t i = 0; !*first && i < sources->files.len; i++)
		if (sources->files.at[i].why_skipped)
			first = sources->files.at[i].name;
	return !skipped ||
	       output_may_lose(output,
			       "the counts of %zu skipped file%s are missing (see `info`%s%s)",
			       skipped, skipped == 1 ? "" : "s", *first ? " about " : "", first);
}

/* A sample record is also written if the filter matches a function that it has inlined. */
static bool is_exported(struct study *study, const struct matches *matches, name_id name)
{
	const uint64_t *excluded = matches->names[PATTERN_EXCLUDE];

	if (study_traits(study) & TRAIT_SAMPLED)
		return !excluded || !bitset_has(excluded, name);
	return matches_keep(matches, name);
}

/* An earlier merge can leave two kinds of huge count in a single file, and writing them again loses
 * nothing. One at the very limit is LLVM's mark for a sum that overflowed. In an indexed file, one
 * below 2^63 may have been multiplied by a weight. */
static bool is_result_of_merging(const struct pgo_profile *profile, const struct loss *loss)
{
	return loss->kind == LOSS_IMPLAUSIBLE && !profile->files_merged &&
	       (loss->amount >= COUNT_LARGEST ||
		(profile->format == FORMAT_INDEXED && loss->amount <= INT64_MAX));
}

static bool accept_kind(struct output *output, struct study *study, enum loss_kind kind)
{
	const struct sources *sources = &output->profile->sources;
	struct buffer text = { 0 };
	const struct matches *matches = study_matches(study, output->job);
	bool matters = false;

	if (!matches)
		return false;
	for (size_t i = 0; i < sources->losses.len; i++)
		matters |= sources->losses.at[i].kind == kind &&
			   !is_result_of_merging(output->profile, &sources->losses.at[i]) &&
			   is_exported(study, matches, sources->losses.at[i].function);
	if (!matters)
		return true;
	describe_losses(output->profile, kind, LOSSES_IN_AN_ERROR, &text);

	const char *description = buffer_string(&text);
	bool ok = buffer_ok(&text, output->job) && output_may_lose(output, "%s", description);

	buffer_free(&text);
	return ok;
}

bool accept_losses(struct output *output, struct study *study)
{
	return accept_skipped(output) && (!output->profile->sources.losses.len ||
					  (accept_kind(output, study, LOSS_MISMATCH) &&
					   accept_kind(output, study, LOSS_IMPLAUSIBLE)));
}
