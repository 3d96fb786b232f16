#include "ui/views/trees/remarks.h"

#include "ui/document/figures.h"

void remark_on_limits(const struct scene *scene, struct view *view)
{
	struct document *document = &view->document;

	if (scene->filter_hash)
		document_note(document, STYLE_DIM, "Weights count only the paths through a match.");
	if (scene->paired && view->session->settings.statuses)
		document_note(document, STYLE_DIM,
			      "A status narrows the lists, but not the trees.");
	if (scene->tree->cut_depth)
		document_note(
			document, STYLE_WARNING,
			"These stacks are too deep to invert whole, so they end after %s frames. "
			"A filter shows more.",
			figure_count(scene->tree->cut_depth).text);
	if (!scene_has_scopes(scene))
		return;
	if (scene->options & TREE_BY_FILE)
		document_note(document, STYLE_DIM,
			      "A profile records the file of local functions only.");
	if (study_pattern(scene->sides[SIDE_NEW].study, PATTERN_FOLD))
		document_note(document, STYLE_DIM,
			      "Counters know no callers, so nothing is folded.");
}

static const char *extent_of(const struct scene *scene, struct document *document)
{
	const struct scene_side *side = &scene->sides[SIDE_NEW];

	if (scene->paired || !side->reach || (scene->options & TREE_INVERTED))
		return document_printf(document, "%s frame%s",
				       figure_count(tree_size(scene->tree)).text,
				       plural(tree_size(scene->tree)));

	struct reach all = side->reach[tree_size(side->tree)];

	return document_printf(document, "%s of %s ran", figure_count(all.ran).text,
			       figure_count(all.functions).text);
}

void remark_on_status(const struct scene *scene, struct document *document)
{
	const struct scene_side *side = &scene->sides[SIDE_NEW];
	const char *inverted = scene->options & TREE_INVERTED ? ", inverted" : "";
	const char *extent = extent_of(scene, document);

	if (side->filter)
		extent = document_printf(
			document, "matches hold %s",
			figure_share(share_of(tree_weight_through(side->tree, side->filter),
					      side->tree->whole))
				.text);
	if (scene_data(scene) == DATA_HEAP)
		document_status(document, "%s, by %s%s", extent,
				metric_name(study_query(side->study)->metric), inverted);
	else
		document_status(document, "%s%s", extent, inverted);
}

void remark_on_no_match(const struct scene *scene, struct session *session)
{
	session_say(session, scene->sides[SIDE_NEW].filter ? "No match here."
							   : "Type a filter with / first.");
}
