/* Warns where a list of what ran, or of what did not, could mislead. */
#include "ui/views/functions/ran_notes.h"

#include "src/analysis/reach.h"

void note_omitted_functions(struct document *document, const struct data_set *set)
{
	const char *remedy = set->binary ? "The binary does not list them either."
					 : "Pass the program as --binary to list them.";

	if (is_probably_sparse(set))
		document_note(document, STYLE_DIM,
			      "Every function in the profile ran, so it is probably sparse: it "
			      "omits those that did not. %s",
			      remedy);
	else if ((set->traits & TRAIT_COUNTERS) && !set->binary &&
		 !(set->profile->counter_flags & COUNTERS_IR) && set->counters->records.len)
		document_note(document, STYLE_DIM,
			      "The profile omits unused functions. For a coverage build, --binary "
			      "lists them.");
}

void note_missing_counts(struct document *document, const struct data_set *set)
{
	if (set->ran == RAN_NO)
		document_note(document, STYLE_DIM,
			      "No count is recorded for these functions. One may still have run, "
			      "if it was inlined before instrumentation or came from an "
			      "uninstrumented library.");
}
