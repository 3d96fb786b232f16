/* Writes the notes and the status line that the Tree and Flame tabs share. */
#include "ui/views/trees/remarks.h"

#include "ui/document/figures.h"

void remark_on_limits(const struct shown_tree *shown, struct view *view)
{
	struct document *document = &view->document;

	if (shown->filter_hash)
		document_note(document, STYLE_DIM, "Weights count only the paths through a match.");
	if (shown->alignment && view->session->settings.statuses)
		document_note(document, STYLE_DIM,
			      "A status narrows the lists, but not the trees.");
	if (shown->tree->cut_depth)
		document_note(
			document, STYLE_WARNING,
			"These stacks are too deep to invert whole, so they end after %s frames. "
			"A filter shows more.",
			figure_count(shown->tree->cut_depth).text);
	if (!shown_tree_has(shown, SHOWN_SCOPES))
		return;
	if (shown->options & TREE_BY_FILE)
		document_note(document, STYLE_DIM,
			      "A profile records the file of local functions only.");
	if (study_pattern(shown->sides[SIDE_NEW].study, PATTERN_FOLD))
		document_note(document, STYLE_DIM,
			      "Counters know no callers, so nothing is folded.");
}

static const char *extent_of(const struct shown_tree *shown, struct document *document)
{
	const struct shown_side *side = &shown->sides[SIDE_NEW];

	if (!shown_tree_has(shown, SHOWN_SCOPES) ||
	    shown_tree_has(shown, SHOWN_PAIRED | SHOWN_INVERTED))
		return document_printf(document, "%s frame%s",
				       figure_count(tree_size(shown->tree)).text,
				       plural(tree_size(shown->tree)));

	struct reach all = side->reach[tree_size(side->tree)];

	return document_printf(document, "%s of %s ran", figure_count(all.ran).text,
			       figure_count(all.functions).text);
}

void remark_on_status(const struct shown_tree *shown, struct document *document)
{
	const struct shown_side *side = &shown->sides[SIDE_NEW];
	const char *inverted = shown_tree_has(shown, SHOWN_INVERTED) ? ", inverted" : "";
	const char *extent = extent_of(shown, document);

	if (shown_tree_filter(shown))
		extent = document_printf(
			document, "matches hold %s",
			figure_share(
				share_of(tree_weight_through(side->tree, shown_tree_filter(shown)),
					 side->tree->whole))
				.text);
	if (shown_tree_has(shown, TRAIT_ALLOCATIONS))
		document_status(document, "%s, by %s%s", extent,
				metric_name(study_query(side->study)->metric), inverted);
	else
		document_status(document, "%s%s", extent, inverted);
}

void remark_on_no_match(const struct shown_tree *shown, struct session *session)
{
	session_say(session,
		    shown_tree_filter(shown) ? "No match here." : "Type a filter with / first.");
}
