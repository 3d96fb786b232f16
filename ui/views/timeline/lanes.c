/* Holds the state of the lanes, and handles the keys and clicks that move them. */
#include "ui/views/timeline/lanes.h"

#include "ui/views/compare/pair_table.h"
#include "ui/views/timeline/trace.h"

enum {
	NAME_CELLS = 18, /* for each function, when zoomed to the selection */
	PANS_PER_SCREEN = 4,
};

const char *lanes_lack(const struct session *session)
{
#define TRACES_COME_FROM \
	"To record them, build with `clang -fprofile-generate -ftemporal-profile` or `rustc " \
	"-Cprofile-generate -Cllvm-args=-pgo-temporal-instrumentation`. An older clang needs " \
	"`-mllvm -pgo-temporal-instrumentation` in place of -ftemporal-profile."
	bool base_lacks = session->base && !session->base->profile->traces.traces.len;
	bool shown_lacks = !session->shown->profile->traces.traces.len;

	if (shown_lacks && (base_lacks || !session->base))
		return "No temporal traces were recorded. " TRACES_COME_FROM;
	if (base_lacks)
		return "The base profile has no temporal traces. " TRACES_COME_FROM;
	return shown_lacks ? "The new profile has no temporal traces. " TRACES_COME_FROM : NULL;
}

void lanes_release(struct view *view)
{
	struct lanes *lanes = view->state;

	for (size_t side = 0; side < SIDES; side++)
		timeline_free(&lanes->timelines[side]);
	vec_free(&lanes->pairs);
}

bool lanes_build(struct view *view, struct job *job)
{
	const struct session *session = view->session;
	struct lanes *lanes = view->state;

	lanes->sides = session->base ? SIDES : 1;
	lanes->count = 0;
	lanes->longest = 1;
	for (size_t side = 0; side < lanes->sides; side++) {
		struct study *study =
			(session->base && side == SIDE_BASE ? session->base : session->shown)
				->study;
		struct timeline *timeline = &lanes->timelines[side];

		lanes->studies[side] = study;
		if (!(lanes->matches[side] = study_matches(study, job)) ||
		    !comparison_names(session->comparison, study, &lanes->names[side], job) ||
		    (!timeline->by_name && !timeline_build(timeline, study_profile(study), job)))
			return false;
		lanes->longest = MAX(lanes->longest, timeline->longest);
		lanes->count += lanes_traces(lanes, side)->traces.len;
	}
	if (!lanes->axis.span)
		lanes->axis = (struct axis){ .span = lanes->longest, .cells = 1 };
	lanes_add_summaries(view);
	return job_ok(job);
}

/* The two sides' lanes alternate, so that both sides fit on the screen. */
struct lane lanes_lane(const struct lanes *lanes, size_t index)
{
	size_t first = lanes_traces(lanes, 0)->traces.len;
	size_t alternating = MIN(first, lanes->count - first);

	if (index < alternating * SIDES)
		return (struct lane){ index % SIDES, index / SIDES };
	return (struct lane){ first > alternating ? 0 : 1, index - alternating };
}

static struct name_ref selected_name(const struct view *view)
{
	size_t item;
	const struct table *table = view_selected(view, &item);

	return table ? table_item_link(table, item).name : (struct name_ref){ 0 };
}

const struct trace_positions *lanes_selected(const struct view *view, size_t side)
{
	const struct lanes *lanes = view->state;
	struct name_ref name = selected_name(view);

	if (!name.catalog)
		return NULL;
	if (name.catalog != lanes->names[side].own)
		name.id = lanes->names[other_side((enum side_index)side)].partners[name.id];
	return timeline_find(&lanes->timelines[side], name.id);
}

/* The selection's median, on the last side that has it; NONE if nothing is selected. */
static uint32_t selected_position(const struct view *view)
{
	const struct lanes *lanes = view->state;

	for (size_t side = lanes->sides; side-- > 0;)
		if (lanes_selected(view, side))
			return lanes_selected(view, side)->median;
	return NONE;
}

struct strip lanes_strip(const struct view *view, struct lane lane)
{
	const struct lanes *lanes = view->state;
	const struct trace_positions *selected = lanes_selected(view, lane.side);

	return (struct strip){ lanes->studies[lane.side], &lanes->names[lane.side],
			       lanes->matches[lane.side],
			       &lanes_traces(lanes, lane.side)->traces.at[lane.trace],
			       selected ? selected->name : NONE };
}

static void place_axis(struct lanes *lanes, int64_t start, uint64_t span)
{
	lanes->axis.span = (uint32_t)MAX(MIN(span, lanes->longest), 1);
	lanes->axis.start =
		(uint32_t)MAX(MIN(start, (int64_t)lanes->longest - lanes->axis.span), 0);
}

void lanes_follow_selection(struct view *view)
{
	struct lanes *lanes = view->state;
	struct name_ref name = selected_name(view);
	uint32_t position = selected_position(view);
	bool moved = name.catalog != lanes->followed.catalog || name.id != lanes->followed.id;

	lanes->followed = name;
	if (moved && position != NONE && !axis_shows(&lanes->axis, position))
		place_axis(lanes, (int64_t)position - lanes->axis.span / 2, lanes->axis.span);
}

/* Zooms about the selection if it is visible or `to_selection` is set, or else about the middle. */
static void zoom(struct view *view, uint64_t span, bool to_selection)
{
	struct lanes *lanes = view->state;
	uint32_t middle = selected_position(view);

	if (middle == NONE || !(to_selection || axis_shows(&lanes->axis, middle)))
		middle = lanes->axis.start + lanes->axis.span / 2;
	place_axis(lanes, (int64_t)middle - (int64_t)(span / 2), span);
}

static enum response move_axis(struct view *view, enum action action)
{
	struct lanes *lanes = view->state;
	const struct axis *axis = &lanes->axis;
	uint32_t named = (uint32_t)MAX(axis->cells / NAME_CELLS, 1);
	int64_t pan = MAX(axis->span / PANS_PER_SCREEN, 1);

	if (action == ACTION_LEFT || action == ACTION_RIGHT)
		place_axis(lanes, axis->start + (action == ACTION_LEFT ? -pan : pan), axis->span);
	else if (action == ACTION_ZOOM_IN)
		zoom(view, howmany(axis->span, 2), false);
	else if (action == ACTION_ZOOM_OUT)
		zoom(view, (uint64_t)axis->span * 2, false);
	else if (action == ACTION_ZOOM)
		zoom(view, axis->span > named ? named : lanes->longest, true);
	else if (action == ACTION_BACK && axis->span < lanes->longest)
		zoom(view, lanes->longest, false);
	else
		return NOT_HANDLED;
	return HANDLED;
}

static enum response move_among_lanes(struct lanes *lanes, enum action action)
{
	size_t page = MAX(lanes->shown, 1), last = lanes->count - 1;

	if (action == ACTION_BACK || action == ACTION_ALL ||
	    (action == ACTION_DOWN && lanes->cursor == last))
		lanes->focused = false;
	else if (action == ACTION_UP || action == ACTION_PAGE_UP || action == ACTION_HALF_PAGE_UP)
		lanes->cursor = saturating_subtract(lanes->cursor, action == ACTION_UP ? 1 : page);
	else if (action == ACTION_DOWN || action == ACTION_PAGE_DOWN ||
		 action == ACTION_HALF_PAGE_DOWN)
		lanes->cursor = MIN(lanes->cursor + (action == ACTION_DOWN ? 1 : page), last);
	else if (action == ACTION_FIRST || action == ACTION_LAST)
		lanes->cursor = action == ACTION_FIRST ? 0 : last;
	else
		return NOT_HANDLED;
	return HANDLED;
}

enum response lanes_act(struct view *view, enum action action, struct job *job)
{
	struct lanes *lanes = view->state;

	if (action == ACTION_STATUS && view->session->base)
		return pair_table_act(view, action, job);
	if (!view_is_current(view) || view_lacks(view) || !lanes->shown)
		return NOT_HANDLED;
	if (lanes->focused && move_among_lanes(lanes, action) == HANDLED)
		return HANDLED;
	if (action == ACTION_ALL || (action == ACTION_UP && !view->cursor.row)) {
		lanes->focused = true;
		lanes->cursor = lanes->top + (action == ACTION_UP ? lanes->shown - 1 : 0);
		return HANDLED;
	}
	return move_axis(view, action);
}

/* Puts the list's cursor on a function of one side. */
static void select_function(struct view *view, size_t side, name_id id, struct job *job)
{
	const struct lanes *lanes = view->state;
	struct table *table = view_table(view);
	const struct name_source *names = &lanes->names[side];
	struct name_ref name = { names->own, id };
	size_t position;

	/* A row of both sides leads to the new side's name. */
	if (side + 1 < lanes->sides &&
	    timeline_find(&lanes->timelines[SIDE_NEW], names->partners[id]))
		name = (struct name_ref){ names->other, names->partners[id] };
	if (table && table_find(table, name, &position, job))
		view_select(view, table, position);
}

enum response lanes_click(struct view *view, int x, int y, struct job *job)
{
	struct lanes *lanes = view->state;
	int row = y - lanes_first_row(lanes), cell = x - lanes->label_width;

	if (y < 0)
		lanes->focused = false;
	if (row < 0 || (size_t)row >= lanes->shown || !view_is_current(view))
		return NOT_HANDLED;
	lanes->cursor = lanes->top + (size_t)row;
	lanes->focused = cell < 0;
	if (cell < 0 || cell >= lanes->axis.cells)
		return HANDLED;

	struct lane lane = lanes_lane(lanes, lanes->cursor);
	struct strip strip = lanes_strip(view, lane);
	name_id name = strip_name_at(&strip, &lanes->axis, cell);

	if (name != NONE)
		select_function(view, lane.side, name, job);
	/* The clicked entry is visible already, so the axis must not pan to its median. */
	lanes->followed = selected_name(view);
	return HANDLED;
}

bool lanes_selection(const struct view *view, struct link *link)
{
	const struct lanes *lanes = view->state;

	if (!lanes->focused || !lanes->shown)
		return false;

	struct lane lane = lanes_lane(lanes, lanes->cursor);

	*link = trace_link(lane.side + 1 < lanes->sides ? SIDE_BASE : SIDE_NEW, lane.trace + 1);
	return true;
}
