/* Chooses and lists the frames of the `tree` report. */
#include "ui/views/trees/list/report.h"

#include "ui/document/figures.h"
#include "ui/views/trees/columns.h"
#include "ui/views/trees/remarks.h"

static bool choose_frames(const struct tree *tree, const struct settings *settings,
			  uint64_t *chosen, struct job *job)
{
	size_t limit = settings->limit_given ? settings->limit : SIZE_MAX;

	if (!settings->hot_path)
		return tree_choose_heaviest(tree, settings->limit, chosen, job);
	for (uint32_t node = NONE; limit-- && (node = tree_heaviest_child(tree, node)) != NONE;)
		bitset_add(chosen, node);
	return true;
}

static bool list_frames(struct view *view, struct outline *outline, const uint64_t *chosen,
			struct job *job)
{
	struct table *table = outline_reset(outline, job) ? outline_table(view, outline) : NULL;

	outline->all_open = true;
	if (!table || !outline_sort(outline, table, chosen, job) || !outline_list(outline, job))
		return false;
	table->count = outline->entries.len;
	return true;
}

bool build_tree_report(struct view *view, struct outline *outline, struct job *job)
{
	const struct settings *settings = &view->session->settings;
	bool changed = false;

	if (!shown_tree_update(&outline->shown, view->session, 0, &changed, job))
		return false;
	remark_on_limits(&outline->shown, view);

	const struct tree *tree = outline->shown.tree;

	if (!settings->hot_path && settings->limit >= tree_size(tree))
		return list_frames(view, outline, NULL, job);

	uint64_t *chosen = bitset_new(tree_size(tree));
	bool ok = (chosen || job_no_memory(job)) && choose_frames(tree, settings, chosen, job) &&
		  list_frames(view, outline, chosen, job);
	struct line *line = ok && !settings->hot_path ? document_line(&view->document) : NULL;

	if (line) {
		view->document.rows_left_out = tree_size(tree) - outline->entries.len;
		line_printf(line, STYLE_DIM, "(%s more; --limit 0 prints all)",
			    figure_count(view->document.rows_left_out).text);
	}
	free(chosen);
	return ok;
}
