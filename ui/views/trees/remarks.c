/* Writes the notes and the status line that the Tree and Flame tabs share. */
#include "ui/views/trees/remarks.h"

#include "ui/document/figures.h"
#include "ui/session/tree_choice.h"
#include "ui/views/calls/calls.h"
#include "ui/views/functions/ran_notes.h"

static double uncalled_share(const struct shown_tree *shown, enum side_index side)
{
	const struct call_tree *calls = shown->sides[side].calls;

	return share_of(calls->uncalled, calls->tree.whole);
}

static void remark_on_calls(const struct shown_tree *shown, struct document *document)
{
	const struct call_tree *new = shown->sides[SIDE_NEW].calls;
	const struct call_tree *base = shown->sides[shown_tree_first_side(shown)].calls;
	bool divided = base->divided || new->divided;
	const char *uncalled =
		document_printf(document, "%s", figure_share(uncalled_share(shown, SIDE_NEW)).text);

	if (shown->alignment)
		uncalled = document_printf(document, "%s (base) and %s (new)",
					   figure_share(uncalled_share(shown, SIDE_BASE)).text,
					   uncalled);
	document_note(document, STYLE_DIM, "%sNo caller is known for %s%s.",
		      divided ? "Estimated from call counts. " : "", uncalled,
		      shown->alignment ? "" : " of the weight");
	if (!note_missing_calls(document, shown->sides[SIDE_NEW].study) && shown->alignment)
		note_missing_calls(document, shown->sides[SIDE_BASE].study);
	if (base->collapsed || new->collapsed)
		document_note(document, STYLE_DIM,
			      "Recursive calls are collapsed. The tree by inlining shows them as "
			      "recorded.");
	if (base->cut || new->cut)
		document_note(document, STYLE_WARNING,
			      "A chain of calls is too deep to show whole, so its rest is a "
			      "top-level row.");
	document_fact(document, "estimated", NULL, UNIT_FLAG, cell_count(divided));
	document_fact(document, "uncalled_share", NULL, UNIT_SHARE,
		      cell_part(new->uncalled, new->tree.whole));
}

static void remark_on_files(const struct side *side, struct document *document)
{
	if (!side->binary)
		document_note(document, STYLE_DIM,
			      "Only static functions have a file in the profile. Pass --binary for "
			      "the rest.");
	else if (binary_debug_problem(side->binary) &&
		 !study_data(side->study)->inventory->coverage)
		document_note(document, STYLE_WARNING, "Source files are unknown: %s %s.",
			      binary_path(binary_with_debug_problem(side->binary)),
			      binary_debug_problem(side->binary));
}

static void remark_on_reach(const struct shown_tree *shown, struct document *document)
{
	const struct shown_side *side = &shown->sides[SIDE_NEW];
	const struct data_set *set = study_data(side->study);
	struct reach all = side->reach[tree_size(side->tree)];

	note_omitted_functions(document, set);
	if (has_several_instances(set))
		document_note(
			document, STYLE_DIM,
			"As in llvm-cov, all instances of one definition count as one function.");
	if (all.functions.all)
		note_missing_counts(document, set);
	document_fact(document, "functions", NULL, UNIT_COUNT, cell_count(all.functions.all));
	document_fact(document, "ran", NULL, UNIT_COUNT, cell_count(all.functions.ran));
	document_fact(document, "counters", NULL, UNIT_COUNT, cell_count(all.counters.all));
	document_fact(document, "counters_ran", NULL, UNIT_COUNT, cell_count(all.counters.ran));
	if (shown_tree_has(shown, SHOWN_LINES)) {
		document_fact(document, "lines", NULL, UNIT_COUNT, cell_count(all.lines.all));
		document_fact(document, "lines_ran", NULL, UNIT_COUNT, cell_count(all.lines.ran));
	}
	document_fact(document, "probably_sparse", NULL, UNIT_FLAG,
		      cell_count(is_probably_sparse(set)));
}

void remark_on_limits(const struct shown_tree *shown, struct view *view)
{
	struct document *document = &view->document;
	const struct data_set *set = study_data(shown->sides[SIDE_NEW].study);

	if (shown->by == BY_CALLS)
		remark_on_calls(shown, document);
	if (shown->filter_hash)
		document_note(
			document, STYLE_DIM,
			"Weights count only the paths through a function that matches the filter.");
	if (shown->alignment && view->session->settings.statuses)
		document_note(document, STYLE_DIM,
			      "The status filter applies to lists, but not to trees.");
	if (shown->tree->cut_depth)
		document_note(document, STYLE_WARNING,
			      "These stacks are too deep to invert whole, so they end after %s "
			      "frames. Set a filter to see deeper.",
			      figure_count(shown->tree->cut_depth).text);
	if (!shown_tree_has(shown, SHOWN_SCOPES)) {
		if (set->ran != RAN_ANY)
			document_note(document, STYLE_DIM,
				      "--ran applies to the trees by scopes and by files, but not "
				      "to this one.");
		return;
	}
	if (!shown_tree_has(shown, SHOWN_PAIRED | SHOWN_INVERTED))
		remark_on_reach(shown, document);
	if (shown->options & TREE_BY_FILE)
		remark_on_files(view->session->shown, document);
	if (study_pattern(shown->sides[SIDE_NEW].study, PATTERN_FOLD))
		document_note(document, STYLE_DIM,
			      "Folding has no effect here: scopes and files have no callers.");
}

static size_t count_roots(const struct tree *tree)
{
	size_t count = 0;

	for (uint32_t root = 0; root < tree_size(tree); root = tree_end(tree, root))
		count++;
	return count;
}

static const char *extent_of(const struct shown_tree *shown, struct document *document)
{
	const struct shown_side *side = &shown->sides[SIDE_NEW];

	if (shown->tree->abridged) /* It is not known how many frames the whole tree has. */
		return document_printf(document, "%s functions",
				       figure_count(count_roots(shown->tree)).text);
	if (!shown_tree_has(shown, SHOWN_SCOPES) ||
	    shown_tree_has(shown, SHOWN_PAIRED | SHOWN_INVERTED))
		return document_printf(document, "%s frame%s",
				       figure_count(tree_size(shown->tree)).text,
				       plural(tree_size(shown->tree)));

	struct reach all = side->reach[tree_size(side->tree)];

	if (study_data(side->study)->ran != RAN_ANY)
		return document_printf(document, "%s function%s",
				       figure_count(all.functions.all).text,
				       plural(all.functions.all));
	return document_printf(document, "%s of %s functions ran",
			       figure_count(all.functions.ran).text,
			       figure_count(all.functions.all).text);
}

void remark_on_status(const struct shown_tree *shown, struct document *document)
{
	const struct shown_side *side = &shown->sides[SIDE_NEW];
	const char *inverted = shown_tree_has(shown, SHOWN_INVERTED) ? ", inverted" : "";
	const char *extent = extent_of(shown, document);

	if (shown_tree_filter(shown))
		extent = document_printf(
			document, "matches weigh %s",
			figure_share(
				share_of(tree_weight_through(side->tree, shown_tree_filter(shown)),
					 side->tree->whole))
				.text);
	if (shown_tree_has(shown, TRAIT_ALLOCATIONS))
		extent = document_printf(document, "%s, by %s", extent,
					 metric_name(study_query(side->study)->metric));
	document_status(document, "By %s%s: %s", tree_by_name(shown->by), inverted, extent);
}

void remark_on_no_match(const struct shown_tree *shown, struct session *session)
{
	session_say(session, shown_tree_filter(shown) ? "Nothing here matches the filter."
						      : "There is no filter. Press / to type one.");
}
