/* The Timeline tab of two profiles, and `pgoview traces BASE NEW`. */
#include "src/compare/startup.h"
#include "ui/document/figures.h"
#include "ui/views/compare/pair_table.h"
#include "ui/views/timeline/lanes.h"
#include "ui/views/timeline/position_table.h"
#include "ui/views/views.h"

static const struct lanes *lanes_of(const void *data)
{
	return ((const struct pair_table *)data)->owner;
}

/* Returns NULL if no trace of that side contains the function. */
static const struct trace_positions *positions_of(const struct row *row, enum side_index side)
{
	uint32_t index = row_pair(row)->rows[side];

	return index == NONE ? NULL : &lanes_of(row->data)->timelines[side].functions.at[index];
}

static struct cell seen_value(const struct row *row)
{
	return seen_cell(row, positions_of(row, row_side(row)),
			 lanes_traces(lanes_of(row->data), row_side(row)));
}

static int seen_width_for(const void *data, int side)
{
	return seen_width(lanes_traces(lanes_of(data), (size_t)side));
}

static struct cell distance_value(const struct row *row)
{
	return pair_has_both(row_pair(row)) ? pair_count_change_value(row) : (struct cell){ 0 };
}

static struct cell event_value(const struct row *row)
{
	static const char *const words[PAIR_STATUSES] = {
		[PAIR_SAME] = "same",   [PAIR_CHANGED] = "moved", [PAIR_RENAMED] = "renamed",
		[PAIR_NEW] = "entered", [PAIR_GONE] = "left",
	};
	struct cell cell = pair_shown_status_value(row);

	cell.text = text_of(words[row_pair(row)->shown]);
	return cell;
}

#define MEDIAN(key, heading, side) \
	{ \
		(key), (heading), \
			"The function's median position in that profile's traces. Heavier traces " \
			"count for more.", \
			.width = 6, .rising = true, .argument = (side), .value = pair_amount_value \
	}
#define SEEN(key, side) \
	{ \
		(key), "Traces", "How many of that profile's traces contain the function", \
			.width_for = seen_width_for, .expendable = 1, .rising = true, \
			.argument = (side), .value = seen_value \
	}

static const struct column columns[] = {
	MEDIAN("base", "Base", SIDE_BASE),
	SEEN("base_seen", SIDE_BASE),
	MEDIAN("new", "New", SIDE_NEW),
	SEEN("new_seen", SIDE_NEW),
	{ "delta", "Moved",
	  "How many positions later (+) or earlier (-) the function first runs in the new profile",
	  UNIT_DELTA, .width = 6, .value = distance_value },
	{ "status", "Status",
	  "Whether the function entered the traces, left them, or moved within them", UNIT_WORD,
	  FOR_PEOPLE, .width = 7, .value = event_value },
	DATA_ONLY("status", UNIT_WORD, 0, pair_status_value),
	DATA_ONLY("match", UNIT_WORD, 0, pair_match_value),
	{ "name", "Function", .unit = UNIT_NAME, .argument = LEADING_SIDE, .value = pair_name_value,
	  .draw = pair_draw_loose_mark },
};

/* The lanes rely on this being the leading side's own name, even if the row shows another. */
static struct link function_link(const struct row *row)
{
	enum side_index side = pair_leading_side(row_pair(row));

	return (struct link){ .name = { lanes_of(row->data)->names[side].own,
					positions_of(row, side)->name } };
}

static bool build(struct view *view, struct job *job)
{
	struct lanes *lanes = view->state;
	struct pair_list *list = &lanes->pairs;

	if (view->session->settings.trace)
		return job_fail(job, PGO_ERR_NOT_FOUND,
				"--trace lists a trace of one profile, not two");

	const struct matching *matching = comparison_matching(view->session->comparison, job);

	if (!matching || !lanes_build(view, job) ||
	    (!list->len && !pair_startups(list, lanes->timelines, lanes->names, matching, job)))
		return false;

	struct line *line = document_line(&view->document);
	struct table table = { "functions",
			       lanes,
			       COLUMNS(columns),
			       .sort = "status",
			       .empty = list->len ? "No function matches."
						  : "No function was traced.",
			       .link = function_link };

	if (line)
		line_printf(line, STYLE_PLAIN,
			    "Functions: %s entered the traces, %s left them, %s moved",
			    figure_count(list->statuses[PAIR_NEW].pairs).text,
			    figure_count(list->statuses[PAIR_GONE].pairs).text,
			    figure_count(list->statuses[PAIR_CHANGED].pairs).text);
	return add_pair_table(view, list, table, "function", "", job);
}

const struct view_ops paired_timeline_view = {
	LANES_OPS,
	.hints = { { ACTION_FILTER, "filter" },
		   { ACTION_OPEN, "details" },
		   { ACTION_ZOOM, "zoom" },
		   { ACTION_STATUS, "status" },
		   { ACTION_ALL, "traces" } },
	.build = build,
};
