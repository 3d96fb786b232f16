/* The Flame tab, which draws the tree as a flame graph. Its document is a table of the frames that
 * could be drawn, which only `w` writes. */
#include "ui/views/trees/columns.h"
#include "ui/views/trees/flame/captions.h"
#include "ui/views/trees/flame/draw.h"
#include "ui/views/trees/flame/path_list.h"
#include "ui/views/trees/remarks.h"
#include "ui/views/trees/search.h"
#include "ui/views/views.h"

enum {
	USUAL_WIDTH = 80,   /* until the first drawing gives the real one */
	SAVED_PARTS = 500,  /* `w` writes the frames that have at least 1/500 of the view. */
	LINES_FOR_LIST = 8, /* With fewer, the graph takes them all. */
	LIST_LINES = 13,    /* A deep graph leaves the list half of the lines, up to this many. */
};

struct state {
	struct outline outline;
	struct boxes boxes; /* none until the siblings are sorted */
	struct piece top, selected;
	VEC(struct piece) history; /* earlier tops */
	struct bookmark top_mark, selected_mark;
	int first_depth, first_line, lines; /* of the boxes on the screen */
	int list_line;                      /* where the list starts */
	struct listed_frames listed;
};

static uint32_t selected_index(const struct state *state)
{
	return boxes_find(&state->boxes, state->selected);
}

static void select_piece(struct state *state, struct piece piece)
{
	state->selected = piece;
	state->selected_mark = shown_tree_bookmark(&state->outline.shown, piece.node);
}

static void select_box(struct state *state, uint32_t index)
{
	if (index < state->boxes.all.len)
		select_piece(state, state->boxes.all.at[index].piece);
}

static bool lay_out(struct state *state, int width)
{
	bool ok = boxes_lay_out(&state->boxes, state->top, width);

	mark_matches(&state->boxes, &state->outline.shown);
	return ok;
}

static void set_top(struct view *view, struct piece top)
{
	struct state *state = view->state;

	state->top = top;
	state->top_mark = shown_tree_bookmark(&state->outline.shown, top.node);
	state->first_depth = 0;
	view_invalidate(view);
}

static bool zoom_to(struct view *view, struct piece top, struct job *job)
{
	struct state *state = view->state;

	if (pieces_equal(top, state->top))
		return true;
	if (!vec_push(&state->history, state->top))
		return job_no_memory(job);
	set_top(view, top);
	return true;
}

static struct piece above_top(const struct state *state)
{
	if (state->top.count || state->top.node == NONE)
		return (struct piece){ state->top.node };
	return (struct piece){ state->outline.shown.tree->nodes.at[state->top.node].parent };
}

/* Select a frame, zooming no further than it takes to give it a box. */
static void show_frame(struct view *view, uint32_t node, struct job *job)
{
	struct state *state = view->state;
	const struct tree *tree = state->outline.shown.tree;
	uint32_t top = node;

	select_piece(state, (struct piece){ node });
	if (pieces_equal(state->boxes.all.at[selected_index(state)].piece, state->selected))
		return;
	while (top != NONE) {
		uint32_t parent = tree->nodes.at[top].parent;

		if (is_too_narrow(tree->nodes.at[node].total,
				  parent == NONE ? tree_weight(tree) : tree->nodes.at[parent].total,
				  state->boxes.width))
			break;
		top = parent;
	}
	zoom_to(view, (struct piece){ top }, job);
}

static void step_to_match(struct view *view, enum action action, struct job *job)
{
	struct state *state = view->state;
	const struct shown_tree *shown = &state->outline.shown;
	uint32_t match = shown_tree_find_match(shown, &state->outline.siblings, NONE,
					       state->selected.node, action, 1, job);

	if (match != NONE)
		show_frame(view, match, job);
	else if (job_ok(job))
		remark_on_no_match(shown, view->session);
}

/* Goes to where the list says that the piece's hottest path ends. */
static void follow_hot_path(struct view *view, struct piece piece, struct job *job)
{
	const struct outline *outline = &((struct state *)view->state)->outline;
	struct children children = piece_children(&outline->siblings, piece);

	if (children.weighted)
		show_frame(view,
			   hot_path_end(outline->shown.tree, &outline->siblings,
					outline->siblings.nodes[children.first]),
			   job);
}

static void step_aside(struct state *state, uint32_t from, uint32_t to)
{
	const struct box *boxes = state->boxes.all.at;

	if (to < state->boxes.all.len && boxes[to].depth == boxes[from].depth)
		select_box(state, to);
}

/* Goes down along the heaviest frames, by at most `steps` rows. */
static void descend(struct state *state, uint32_t index, int steps)
{
	const struct box *boxes = state->boxes.all.at;

	while (steps-- && boxes[index].child != NONE)
		index = boxes[index].child;
	select_box(state, index);
}

static void ascend(struct state *state, uint32_t index, int steps)
{
	while (steps-- && index)
		index = state->boxes.all.at[index].parent;
	select_box(state, index);
}

static enum response act(struct view *view, enum action action, struct job *job)
{
	struct state *state = view->state;
	uint32_t index = selected_index(state);
	struct piece piece = state->boxes.all.at[index].piece;

	switch (action) {
	case ACTION_LEFT:
		step_aside(state, index, index - 1);
		break;
	case ACTION_RIGHT:
		step_aside(state, index, index + 1);
		break;
	case ACTION_UP:
		if (index)
			ascend(state, index, 1);
		else if (zoom_to(view, above_top(state), job))
			select_piece(state, state->top);
		break;
	case ACTION_DOWN:
		descend(state, index, 1);
		break;
	case ACTION_HALF_PAGE_UP:
		ascend(state, index, (state->lines + 1) / 2);
		break;
	case ACTION_HALF_PAGE_DOWN:
		descend(state, index, (state->lines + 1) / 2);
		break;
	case ACTION_PAGE_UP:
		ascend(state, index, state->lines);
		break;
	case ACTION_PAGE_DOWN:
		descend(state, index, state->lines);
		break;
	case ACTION_FIRST:
		select_box(state, 0);
		break;
	case ACTION_LAST:
		descend(state, index, INT_MAX);
		break;
	case ACTION_HOT_PATH:
		follow_hot_path(view, piece, job);
		break;
	case ACTION_OPEN: /* pools and scopes have no page */
		if (view_link(view).name.catalog)
			return NOT_HANDLED;
		zoom_to(view, piece, job);
		break;
	case ACTION_ZOOM:
		zoom_to(view, index ? piece : (struct piece){ NONE }, job);
		break;
	case ACTION_ZOOM_IN:
		zoom_to(view, piece, job);
		break;
	case ACTION_ZOOM_OUT:
		zoom_to(view, above_top(state), job);
		break;
	case ACTION_BACK:
		if (!state->history.len)
			return NOT_HANDLED;
		set_top(view, state->history.at[--state->history.len]);
		break;
	case ACTION_NEXT_MATCH:
	case ACTION_PREVIOUS_MATCH:
		step_to_match(view, action, job);
		break;
	case ACTION_SORT_LEFT:
	case ACTION_SORT_RIGHT:
	case ACTION_REVERSE:
		session_say(
			view->session,
			"The flame graph cannot be sorted: the heaviest frames always come first.");
		break;
	default:
		return NOT_HANDLED;
	}
	return HANDLED;
}

static bool is_ready(const struct view *view)
{
	const struct state *state = view->state;

	return view->ever_built && view->version == view->session->version && !view_lacks(view) &&
	       state->boxes.all.len;
}

/* A click selects, and another zooms. */
static enum response click(struct view *view, int x, int y, struct job *job)
{
	struct state *state = view->state;
	int line = y - state->first_line, row = y - state->list_line;

	if (row >= 0 && row < state->listed.count && state->listed.at[row] != NONE) {
		show_frame(view, state->listed.at[row], job);
		return HANDLED;
	}
	if (line < 0 || line >= state->lines)
		return NOT_HANDLED;

	uint32_t index = boxes_at(&state->boxes, x, state->first_depth + line);

	if (index == selected_index(state))
		return act(view, ACTION_ZOOM, job);
	select_box(state, index);
	return HANDLED;
}

static bool banner_selection(const struct view *view, struct link *link)
{
	const struct state *state = view->state;

	*link = (struct link){ 0 };
	if (!is_ready(view))
		return false;

	struct piece piece = state->boxes.all.at[selected_index(state)].piece;

	if (!piece.count && piece.node != NONE)
		*link = shown_tree_link(&state->outline.shown, piece.node);
	return true;
}

static void seek(struct view *view, struct name_ref name, struct job *job)
{
	struct state *state = view->state;
	const struct shown_tree *shown = &state->outline.shown;
	struct name_ref selected = view_link(view).name;

	if (selected.catalog == name.catalog && selected.id == name.id)
		return;

	uint32_t node = shown_tree_find_name(shown, NONE, name);

	/* It stays unzoomed: a frame that is too narrow selects the pool that holds it. */
	if (node != NONE)
		select_piece(state, (struct piece){ node });
}

static int banner_height(const struct view *view, int height)
{
	return height;
}

/* The graph's height follows the zoom and not the selection, so that nothing jumps as that moves.
 */
static int graph_height(const struct state *state, int room)
{
	int for_list = room < LINES_FOR_LIST ? 0 : MIN((room + 1) / 2, LIST_LINES);

	return MIN(boxes_rows(&state->boxes), room - for_list);
}

static void draw_banner(struct view *view, const struct canvas *canvas)
{
	struct state *state = view->state;

	if (!is_ready(view) || canvas->width < 1 || canvas->height < 1)
		return;
	if (canvas->width != state->boxes.width)
		lay_out(state, canvas->width);

	uint32_t index = selected_index(state);
	const struct box *box = &state->boxes.all.at[index];
	bool roomy = canvas->height > 3;

	state->first_line = roomy ? draw_preamble(&state->outline, &state->boxes, canvas) : 0;
	state->lines = graph_height(state, canvas->height - state->first_line - roomy);
	state->list_line = state->first_line + state->lines + 1;
	state->listed.count = 0;
	/* The row below the selection stays in sight. */
	state->first_depth =
		MAX(state->first_depth, box->depth + 1 + (box->child != NONE) - state->lines);
	state->first_depth =
		MIN(state->first_depth, MIN(box->depth, boxes_rows(&state->boxes) - state->lines));
	draw_boxes(
		&state->outline, &state->boxes, index, state->first_depth,
		&(struct canvas){ canvas->lines + state->first_line, canvas->width, state->lines });
	if (!roomy)
		return;
	describe_box(&state->outline, box, &canvas->lines[state->list_line - 1]);
	add_hidden_rows(state->first_depth,
			boxes_rows(&state->boxes) - state->first_depth - state->lines,
			&canvas->lines[state->list_line - 1]);
	draw_path_list(&state->outline, box->piece,
		       &(struct canvas){ canvas->lines + state->list_line, canvas->width,
					 canvas->height - state->list_line },
		       &state->listed);
}

static bool follow_settings(struct view *view, struct job *job)
{
	struct state *state = view->state;
	struct outline *outline = &state->outline;
	const struct shown_tree *shown = &outline->shown;
	bool changed = false;
	bool ok = shown_tree_update(&outline->shown, view->session, TREE_MERGED | TREE_UNFILTERED,
				    &changed, job);

	if (changed)
		state->boxes.all.len = 0;
	if (!ok || state->boxes.all.len)
		return ok;
	siblings_free(&outline->siblings);
	if (!outline_reset(outline, job) ||
	    !siblings_arrange(&outline->siblings, shown->tree, NULL, NULL, job) ||
	    !boxes_prepare(&state->boxes, shown->tree, &outline->siblings, job))
		return false;
	state->top = (struct piece){ shown_tree_find_key(shown, NONE, state->top_mark.key) };
	state->selected =
		(struct piece){ shown_tree_find(shown, state->top.node, state->selected_mark) };
	state->first_depth = 0;
	state->history.len = 0;
	return state->top.node == NONE || vec_push(&state->history, (struct piece){ NONE }) ||
	       job_no_memory(job);
}

static bool build(struct view *view, struct job *job)
{
	struct state *state = view->state;
	struct outline *outline = &state->outline;

	outline->view = view;
	outline->all_open = true;
	state->boxes.may_magnify = true;
	if (!follow_settings(view, job))
		return false;
	if (!lay_out(state, state->boxes.width ? state->boxes.width : USUAL_WIDTH))
		return job_no_memory(job);
	remark_on_limits(&outline->shown, view);
	remark_on_status(&outline->shown, &view->document);
	outline->top = state->top.node;
	outline->least_total = MAX(state->boxes.all.at[0].weight / SAVED_PARTS, 1);

	struct table *table = outline_table(view, outline);

	if (!table || !outline_list(outline, job))
		return false;
	table->sort = NULL;
	table->count = outline->entries.len;
	return true;
}

static void release(struct view *view)
{
	struct state *state = view->state;

	outline_free(&state->outline);
	boxes_free(&state->boxes);
	vec_free(&state->history);
}

const struct view_ops flame_view = {
	.state_size = sizeof(struct state),
	.hints = { { ACTION_ZOOM, "zoom" },
		   { ACTION_HOT_PATH, "hot path" },
		   { ACTION_NEXT_TREE, "tree" },
		   { ACTION_FILTER, "find" },
		   { ACTION_OPEN, "details" },
		   { ACTION_INVERT, "invert" } },
	.list = true,
	.lacks = shown_tree_lacks,
	.build = build,
	.release = release,
	.act = act,
	.click = click,
	.banner_height = banner_height,
	.draw_banner = draw_banner,
	.banner_selection = banner_selection,
	.seek = seek,
};
