/* The Tree tab, where the user opens, closes and zooms into the branches of an outline. */
#include <stdio.h>

#include "ui/views/trees/columns.h"
#include "ui/views/trees/guides.h"
#include "ui/views/trees/list/branches.h"
#include "ui/views/trees/list/report.h"
#include "ui/views/trees/remarks.h"
#include "ui/views/trees/search.h"
#include "ui/views/views.h"

enum {
	BREADCRUMB_WIDTH = 78,
};

/* Where the user was, by the keys of two nodes. */
struct visit {
	uint64_t top, cursor;
	struct entry entry; /* the cursor's row, if that was a call or a pool */
};

struct state {
	struct outline outline;
	struct branches branches;
	struct table *table;
	bool recalled;        /* The outline has been reset for the present tree. */
	char order[100];      /* what the siblings are sorted by */
	uint32_t filter_hash; /* of the filter when the cursor was last placed */

	uint64_t top;
	struct bookmark cursor;
	VEC(struct visit) history;
	size_t clicked; /* 1 + the row that was clicked last, or 0 */
};

static struct outline *outline_of(const struct view *view)
{
	return &((struct state *)view->state)->outline;
}

static bool has_cursor(const struct view *view)
{
	return view->cursor.row < outline_of(view)->entries.len;
}

static struct entry cursor_entry(const struct view *view)
{
	return outline_of(view)->entries.at[view->cursor.row];
}

static uint32_t cursor_node(const struct view *view)
{
	return has_cursor(view) ? outline_node(outline_of(view), cursor_entry(view)) : NONE;
}

static void select_row(struct view *view, size_t row)
{
	view_select(view, ((struct state *)view->state)->table, row);
}

static bool relist(struct view *view, struct job *job)
{
	struct state *state = view->state;
	bool ok = outline_list(&state->outline, job);

	state->table->count = state->outline.entries.len;
	return ok;
}

static bool go_to(struct view *view, uint32_t node, struct job *job)
{
	outline_reveal(outline_of(view), node);
	if (!relist(view, job))
		return false;
	select_row(view, outline_position(outline_of(view), node));
	return true;
}

static bool set_open(struct view *view, bool open, struct job *job)
{
	struct state *state = view->state;

	return branches_set(&state->branches, &state->outline, cursor_entry(view), open, job) &&
	       relist(view, job);
}

static void set_whole_branch_open(struct view *view, struct job *job)
{
	struct state *state = view->state;
	struct outline *outline = &state->outline;
	struct entry entry = cursor_entry(view);
	bool open = !outline_is_open(outline, entry);

	if (!outline_can_open(outline, entry)) {
		session_say(view->session, "There is nothing beneath this row.");
		return;
	}
	if (entry.kind == ENTRY_FRAME &&
	    !branches_set_beneath(&state->branches, outline, entry.item, open, job))
		return;
	set_open(view, open, job);
}

/* The cursor goes to where most of the path's weight stays. */
static bool open_hot_path(struct view *view, uint32_t node, struct job *job)
{
	struct state *state = view->state;
	const struct tree *tree = state->outline.shown.tree;
	uint32_t hottest = node;

	for (; node != NONE; node = tree_heaviest_child(tree, node)) {
		if (!branches_set(&state->branches, &state->outline, (struct entry){ node }, true,
				  job))
			return false;
		if (tree->nodes.at[node].self > tree->nodes.at[hottest].self)
			hottest = node;
	}
	return go_to(view, hottest, job);
}

static void set_top(struct view *view, uint32_t top)
{
	struct state *state = view->state;

	if (top != state->outline.top)
		view_invalidate(view); /* for the breadcrumb */
	state->outline.top = top;
	state->top = shown_tree_bookmark(&state->outline.shown, top).key;
}

/* Go to a node under a new top, so that Esc comes back. */
static bool travel(struct view *view, uint32_t top, uint32_t node, struct job *job)
{
	struct state *state = view->state;
	struct visit here = { state->top, state->cursor.key };

	if (has_cursor(view))
		here.entry = cursor_entry(view);
	if (!vec_push(&state->history, here))
		return job_no_memory(job);
	set_top(view, top);
	return go_to(view, node, job);
}

static void go_back(struct view *view, struct job *job)
{
	struct state *state = view->state;
	struct outline *outline = &state->outline;
	struct visit visit = state->history.at[--state->history.len];

	set_top(view, shown_tree_find_key(&outline->shown, NONE, visit.top));

	uint32_t node = shown_tree_find_key(&outline->shown, outline->top, visit.cursor);

	if (!go_to(view, node, job) || visit.entry.kind == ENTRY_FRAME)
		return;
	for (size_t row = view->cursor.row; row < outline->entries.len; row++) {
		struct entry entry = outline->entries.at[row];

		if (entry.kind == visit.entry.kind && entry.item == visit.entry.item &&
		    outline_node(outline, entry) == node) {
			select_row(view, row);
			return;
		}
	}
}

static bool follow_call(struct view *view, struct job *job)
{
	struct state *state = view->state;
	const struct tree *tree = state->outline.shown.tree;
	name_id callee = state->outline.calls.at[cursor_entry(view).item].target.name;

	for (uint32_t root = 0; root < tree_size(tree); root = tree->nodes.at[root].end)
		if (tree->nodes.at[root].name == callee)
			return branches_set(&state->branches, &state->outline,
					    (struct entry){ root }, true, job) &&
			       travel(view, NONE, root, job);
	session_say(view->session,
		    "The called function has no samples of its own, so it is not in this tree.");
	return true;
}

static void step_in(struct view *view, struct job *job)
{
	const struct outline *outline = outline_of(view);
	struct entry entry = cursor_entry(view);

	if (entry.kind == ENTRY_CALL)
		follow_call(view, job);
	else if (outline_can_open(outline, entry) && !outline_is_open(outline, entry))
		set_open(view, true, job);
	else if (outline_can_open(outline, entry))
		select_row(view, MIN(view->cursor.row + 1, outline->entries.len - 1));
}

static void step_out(struct view *view, struct job *job)
{
	const struct outline *outline = outline_of(view);
	struct entry entry = cursor_entry(view);
	size_t row = view->cursor.row;

	while (entry.depth && outline->entries.at[row].depth >= entry.depth)
		row--;
	if (outline_can_open(outline, entry) && outline_is_open(outline, entry))
		set_open(view, false, job);
	else
		select_row(view, row);
}

static void zoom(struct view *view, enum action action, struct job *job)
{
	struct state *state = view->state;
	struct outline *outline = &state->outline;
	uint32_t node = cursor_node(view);

	if (node == NONE || (action == ACTION_ZOOM_OUT && outline->top == NONE))
		return;
	if (action == ACTION_ZOOM_OUT)
		travel(view, outline->shown.tree->nodes.at[outline->top].parent, node, job);
	else if (node == outline->top && action == ACTION_ZOOM)
		travel(view, NONE, node, job);
	else if (node != outline->top &&
		 branches_set(&state->branches, outline, (struct entry){ node }, true, job))
		travel(view, node, node, job);
}

static void step_to_match(struct view *view, enum action action, struct job *job)
{
	const struct outline *outline = outline_of(view);
	uint32_t match = shown_tree_find_match(&outline->shown, &outline->siblings, outline->top,
					       cursor_node(view), action, 0, job);

	if (match != NONE)
		go_to(view, match, job);
	else if (job_ok(job))
		remark_on_no_match(&outline->shown, view->session);
}

static void note_cursor(struct view *view)
{
	struct state *state = view->state;

	state->cursor = shown_tree_bookmark(&state->outline.shown, cursor_node(view));
}

static bool complete_root(const struct shown_tree *shown, uint32_t root, struct job *job)
{
	return study_complete_root(shown->sides[SIDE_NEW].study, shown->tree->nodes.at[root].name,
				   job);
}

/* Call this before the branch at the cursor is opened. It may build the view again. */
static bool complete_branch(struct view *view, struct job *job)
{
	const struct shown_tree *shown = &outline_of(view)->shown;
	uint32_t node = cursor_node(view);

	if (node == NONE || !tree_is_elided_under(shown->tree, node))
		return true;
	view_invalidate(view);
	return complete_root(shown, node, job) && view_refresh(view, 0, job);
}

static bool opens_a_branch(enum action action)
{
	return action == ACTION_RIGHT || action == ACTION_HOT_PATH || action == ACTION_ZOOM ||
	       action == ACTION_ZOOM_IN || action == ACTION_WHOLE_BRANCH;
}

static enum response act(struct view *view, enum action action, struct job *job)
{
	struct state *state = view->state;

	if (!has_cursor(view))
		return NOT_HANDLED;
	state->clicked = 0;
	note_cursor(view);
	if (opens_a_branch(action) && !complete_branch(view, job))
		return HANDLED;
	switch (action) {
	case ACTION_RIGHT:
		step_in(view, job);
		break;
	case ACTION_LEFT:
		step_out(view, job);
		break;
	case ACTION_OPEN: /* scopes and pools have no page */
		if (view_link(view).name.catalog)
			return NOT_HANDLED;
		set_open(view, !outline_is_open(&state->outline, cursor_entry(view)), job);
		break;
	case ACTION_WHOLE_BRANCH:
		set_whole_branch_open(view, job);
		break;
	case ACTION_HOT_PATH:
		if (cursor_entry(view).kind == ENTRY_CALL ? follow_call(view, job)
							  : cursor_entry(view).kind != ENTRY_POOL)
			open_hot_path(view, cursor_node(view), job);
		break;
	case ACTION_ZOOM:
	case ACTION_ZOOM_IN:
	case ACTION_ZOOM_OUT:
		zoom(view, action, job);
		break;
	case ACTION_NEXT_MATCH:
	case ACTION_PREVIOUS_MATCH:
		step_to_match(view, action, job);
		break;
	case ACTION_BACK:
		if (!state->history.len)
			return NOT_HANDLED;
		go_back(view, job);
		break;
	default:
		return NOT_HANDLED;
	}
	return HANDLED;
}

/* A click opens a branch; closing one takes a second click, so that it can also be selected. */
static enum response click(struct view *view, int x, int y, struct job *job)
{
	struct state *state = view->state;
	bool again = state->clicked == view->cursor.row + 1;

	if (!has_cursor(view) || !outline_can_open(&state->outline, cursor_entry(view)))
		return NOT_HANDLED;
	state->clicked = view->cursor.row + 1;
	if (complete_branch(view, job))
		set_open(view, !again || !outline_is_open(&state->outline, cursor_entry(view)),
			 job);
	return HANDLED;
}

static void seek(struct view *view, struct name_ref name, struct job *job)
{
	struct outline *outline = outline_of(view);
	struct name_ref selected = view_link(view).name;

	if (!outline->entries.len || (selected.catalog == name.catalog && selected.id == name.id))
		return;

	uint32_t node = shown_tree_find_name(&outline->shown, outline->top, name);

	if (node != NONE) {
		go_to(view, node, job);
		return;
	}
	node = shown_tree_find_name(&outline->shown, NONE, name);
	note_cursor(view);
	if (node != NONE)
		travel(view, NONE, node, job);
}

/* A branch that the user opened in an earlier tree may be left out of this one. */
static bool complete_open_roots(const struct outline *outline, bool *found, struct job *job)
{
	const struct tree *tree = outline->shown.tree;

	for (uint32_t root = 0; root < tree_size(tree); root = tree_end(tree, root)) {
		if (!tree_is_elided_under(tree, root) ||
		    !outline_is_open(outline, (struct entry){ root }))
			continue;
		*found = true;
		if (!complete_root(&outline->shown, root, job))
			return false;
	}
	return true;
}

/* Bring the outline up to date with the settings. It is left without rows if they are stale. */
static bool follow_settings(struct view *view, struct job *job)
{
	struct state *state = view->state;
	struct outline *outline = &state->outline;
	uint32_t node = cursor_node(view);
	bool changed = false, incomplete = false;

	if (node != NONE)
		state->cursor.key = outline->shown.keys[node];

	/* A comparison needs both trees whole, to tell what one of them lacks. */
	bool ok = shown_tree_update(&outline->shown, view->session,
				    view->session->base ? 0 : TREE_ABRIDGED, &changed, job);

	if (changed) {
		state->recalled = false;
		*state->order = '\0';
		outline->entries.len = 0;
	}
	if (!ok || state->recalled)
		return ok;
	state->recalled = outline_reset(outline, job) &&
			  branches_recall(&state->branches, outline, job) &&
			  complete_open_roots(outline, &incomplete, job);
	if (state->recalled && incomplete)
		return follow_settings(view, job);
	outline->top = shown_tree_find_key(&outline->shown, NONE, state->top);
	/* A folder that holds everything says nothing while it is closed. */
	if (state->recalled && shown_tree_has(&outline->shown, SHOWN_FOLDERS) &&
	    tree_size(outline->shown.tree) &&
	    tree_end(outline->shown.tree, 0) == tree_size(outline->shown.tree))
		bitset_add(outline->open, branch_of((struct entry){ 0 }));
	return state->recalled;
}

static bool follow_order(struct view *view, struct job *job)
{
	struct state *state = view->state;
	const struct column *column = table_sort_column(state->table, state->table->sort);
	char order[sizeof state->order];

	snprintf(order, sizeof order, "%s %d %d %d", state->table->sort, state->table->reverse,
		 column->argument,
		 column->unit == UNIT_NAME ? (int)view->session->settings.query.form : 0);
	if (!strcmp(order, state->order))
		return true;
	*state->order = '\0';
	state->outline.entries.len = 0;
	if (!outline_sort(&state->outline, state->table, NULL, job))
		return false;
	memcpy(state->order, order, sizeof order);
	return true;
}

/* Puts the cursor back where it was or, under a new filter, on the first match. */
static bool place_cursor(struct view *view, struct job *job)
{
	struct state *state = view->state;
	const struct outline *outline = &state->outline;
	const struct shown_tree *shown = &outline->shown;
	uint32_t node = shown_tree_find(shown, outline->top, state->cursor);

	if (shown_tree_filter(shown) && (shown->filter_hash != state->filter_hash || node == NONE))
		node = shown_tree_find_match(shown, &outline->siblings, outline->top, outline->top,
					     ACTION_NEXT_MATCH, 0, job);
	if (!job_ok(job))
		return false;
	state->filter_hash = shown->filter_hash;
	if (!view->ever_built && view->session->settings.hot_path)
		return open_hot_path(view, tree_heaviest_child(shown->tree, NONE), job);
	return go_to(view, node, job);
}

static bool build_tab(struct view *view, struct job *job)
{
	struct state *state = view->state;
	struct outline *outline = &state->outline;
	struct line *line;

	if (!follow_settings(view, job))
		return false;
	remark_on_limits(&outline->shown, view);
	remark_on_status(&outline->shown, &view->document);
	if (outline->top != NONE && (line = document_line(&view->document)))
		draw_breadcrumb(&outline->shown, outline->top, line, BREADCRUMB_WIDTH);
	state->table = outline_table(view, outline);
	if (!state->table || !follow_order(view, job))
		return false;
	state->table->count = outline->entries.len;
	if (!outline->entries.len)
		return place_cursor(view, job);
	select_row(view, view->cursor.row);
	return true;
}

static bool build(struct view *view, struct job *job)
{
	outline_of(view)->view = view;
	return view->session->browsing ? build_tab(view, job)
				       : build_tree_report(view, outline_of(view), job);
}

static void release(struct view *view)
{
	struct state *state = view->state;

	outline_free(&state->outline);
	branches_free(&state->branches);
	vec_free(&state->history);
}

void tree_view_inherit(struct view *view, struct view *old)
{
	struct state *state = view->state, *before = old->state;
	uint32_t node = cursor_node(old);

	state->branches = before->branches;
	before->branches = (struct branches){ 0 };
	state->top = before->top;
	state->cursor.key = node == NONE ? before->cursor.key : before->outline.shown.keys[node];
	state->filter_hash = before->filter_hash;
}

static bool has_scopes(const struct view *view)
{
	const struct shown_tree *shown = &outline_of(view)->shown;

	return shown_tree_has(shown, SHOWN_SCOPES) && !shown_tree_has(shown, SHOWN_PAIRED);
}

const struct view_ops tree_view = {
	.state_size = sizeof(struct state),
	.hints = { { ACTION_FILTER, "filter" },
		   { ACTION_HOT_PATH, "hot path" },
		   { ACTION_INVERT, "invert" },
		   { ACTION_NEXT_TREE, "tree" },
		   { ACTION_OPEN, "details" },
		   { ACTION_RAN, "ran", has_scopes },
		   { ACTION_ZOOM, "zoom" } },
	.list = true,
	.lacks = shown_tree_lacks,
	.build = build,
	.release = release,
	.act = act,
	.click = click,
	.seek = seek,
};
