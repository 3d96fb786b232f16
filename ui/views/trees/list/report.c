/* Chooses and lists the frames of the `tree` report. */
#include "ui/views/trees/list/report.h"

#include "ui/document/figures.h"
#include "ui/views/trees/columns.h"
#include "ui/views/trees/remarks.h"

/* Returns the frame after `node`, depth first, within the first `levels` levels, or within all if
 * that is 0. `depth` follows the frame. */
static uint32_t next_frame(const struct tree *tree, uint32_t node, size_t levels, size_t *depth)
{
	uint32_t next = *depth + 1 == levels ? tree->nodes.at[node].end : node + 1;

	++*depth;
	for (; node != NONE && tree->nodes.at[node].end <= next; node = tree->nodes.at[node].parent)
		--*depth;
	return next;
}

static uint64_t size_of(const struct shown_tree *shown, uint32_t node)
{
	if (!shown_tree_is_by_size(shown))
		return shown->tree->nodes.at[node].total;

	struct reach reach = shown_tree_reach(shown, node, SIDE_NEW);

	return shown_tree_has(shown, SHOWN_LINES) ? reach.lines.all : reach.counters.all;
}

/* Parents are chosen before their children, since they are as large or larger and win ties. It
 * stores how many frames the limit leaves out. */
static bool choose_largest(const struct shown_tree *shown, const struct settings *settings,
			   uint64_t *chosen, size_t *left_out, struct job *job)
{
	const struct tree *tree = shown->tree;
	struct shortlist list = { .capacity = MIN(settings->limit, tree_size(tree)) };
	size_t offered = 0, depth = 0;

	list.items = array_new(list.capacity, sizeof *list.items);
	if (!list.items)
		return job_no_memory(job);
	for (uint32_t i = 0;
	     i < tree_size(tree) && job_tick(job, "Sorting", offered++, tree_size(tree));
	     i = next_frame(tree, i, settings->depth, &depth))
		shortlist_offer(&list, (struct sort_item){ ~size_of(shown, i), i });
	for (size_t i = 0; i < list.len; i++)
		bitset_add(chosen, list.items[i].id);
	*left_out = offered - list.len;
	free(list.items);
	return job_ok(job);
}

static void choose_hot_path(const struct tree *tree, const struct settings *settings,
			    uint64_t *chosen)
{
	size_t limit = MIN(settings->limit_given ? settings->limit : SIZE_MAX,
			   settings->depth ? settings->depth : SIZE_MAX);

	for (uint32_t node = NONE; limit-- && (node = tree_heaviest_child(tree, node)) != NONE;)
		bitset_add(chosen, node);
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
	if (!settings->by_given && outline->shown.by == BY_SCOPES)
		document_note(&view->document, STYLE_PLAIN,
			      "This tree groups functions by namespace and class. To follow calls, "
			      "pass --by calls%s.",
			      view->session->shown->binary ? "" : " and the program as --binary");
	remark_on_limits(&outline->shown, view);

	const struct tree *tree = outline->shown.tree;

	if (!settings->hot_path && !settings->depth && settings->limit >= tree_size(tree))
		return list_frames(view, outline, NULL, job);

	uint64_t *chosen = bitset_new(tree_size(tree));
	size_t left_out = 0;

	if (!chosen)
		return job_no_memory(job);
	if (settings->hot_path)
		choose_hot_path(tree, settings, chosen);

	bool ok = (settings->hot_path ||
		   choose_largest(&outline->shown, settings, chosen, &left_out, job)) &&
		  list_frames(view, outline, chosen, job);
	struct line *line = ok && left_out ? document_line(&view->document) : NULL;

	view->document.rows_left_out = left_out;
	if (line)
		line_printf(line, STYLE_DIM, "(%s more; --limit 0 prints all)",
			    figure_count(left_out).text);
	free(chosen);
	return ok;
}
