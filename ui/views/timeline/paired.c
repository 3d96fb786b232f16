/* The Timeline tab of two profiles, and `pgoview traces BASE NEW`. */
#include "src/compare/startup.h"
#include "ui/document/figures.h"
#include "ui/views/compare/cells.h"
#include "ui/views/timeline/lanes.h"
#include "ui/views/timeline/position_table.h"
#include "ui/views/views.h"

struct paired_timeline {
	struct lanes lanes;
	struct startup startup;
	bool compared;
	unsigned statuses;
};

static const struct move *move_of(const struct row *row)
{
	return &((const struct paired_timeline *)row->data)->startup.moves.at[row->item];
}

static struct cell median_value(const struct row *row)
{
	const struct trace_positions *positions = move_of(row)->functions[row->argument];

	return positions ? cell_count(positions->median) : (struct cell){ 0 };
}

static struct cell seen_value(const struct row *row)
{
	const struct paired_timeline *paired = row->data;

	return seen_cell(row, move_of(row)->functions[row->argument],
			 lanes_traces(&paired->lanes, row->argument)->traces.len);
}

static struct cell distance_value(const struct row *row)
{
	const struct move *move = move_of(row);

	if (!move->functions[SIDE_BASE] || !move->functions[SIDE_NEW])
		return (struct cell){ 0 };
	return spelled_change(
		change_cell(move->functions[SIDE_BASE]->median, move->functions[SIDE_NEW]->median),
		false, row->scratch);
}

static struct cell status_value(const struct row *row)
{
	return status_cell(move_of(row)->status);
}

static struct cell event_value(const struct row *row)
{
	static const char *const words[PAIR_STATUSES] = {
		[PAIR_SAME] = "same",
		[PAIR_CHANGED] = "moved",
		[PAIR_NEW] = "entered",
		[PAIR_GONE] = "left",
	};
	struct cell cell = status_value(row);

	cell.text = text_of(words[move_of(row)->status]);
	return cell;
}

static struct cell match_value(const struct row *row)
{
	return match_cell(move_of(row)->status, move_of(row)->loose);
}

static struct cell name_value(const struct row *row)
{
	const struct paired_timeline *paired = row->data;
	enum side_index side = move_of(row)->functions[SIDE_NEW] ? SIDE_NEW : SIDE_BASE;

	return cell_name(study_catalog(paired->lanes.studies[side]),
			 move_of(row)->functions[side]->name);
}

static void draw_loose_mark(const struct row *row, struct line *line, int width)
{
	line_loose_mark(line, move_of(row)->loose);
}

#define SIDE_COLUMNS(key, heading, side) \
	{ .id = (key), \
	  .title = (heading), \
	  .help = "Its weighted median place in that profile's traces", \
	  .width = 6, \
	  .rising = true, \
	  .argument = (side), \
	  .value = median_value }, \
	{ \
		.id = key "_seen", .title = "Seen", \
		.help = "How many of that profile's traces hold it", .width = 4, .expendable = 1, \
		.rising = true, .argument = (side), .value = seen_value \
	}

static const struct column move_columns[] = {
	SIDE_COLUMNS("base", "Base", SIDE_BASE),
	SIDE_COLUMNS("new", "New", SIDE_NEW),
	{ .id = "delta",
	  .title = "Move",
	  .help = "How many places later it now runs",
	  .unit = UNIT_DELTA,
	  .width = 6,
	  .value = distance_value },
	{ .id = "status",
	  .title = "Start-up",
	  .help = "Whether it entered the traces or left them",
	  .unit = UNIT_WORD,
	  .audience = FOR_PEOPLE,
	  .width = 7,
	  .value = event_value },
	{ .id = "status", .unit = UNIT_WORD, .audience = FOR_DATA, .value = status_value },
	{ .id = "match", .unit = UNIT_WORD, .audience = FOR_DATA, .value = match_value },
	{ .id = "name",
	  .title = "Function",
	  .unit = UNIT_NAME,
	  .value = name_value,
	  .draw = draw_loose_mark },
};

static bool keep_move(const void *data, size_t item)
{
	const struct paired_timeline *paired = data;
	const struct move *move = &paired->startup.moves.at[item];
	name_id names[SIDES];

	for (size_t side = 0; side < SIDES; side++)
		names[side] = move->functions[side] ? move->functions[side]->name : NONE;
	return paired->statuses >> move->status & 1 &&
	       either_name_kept(paired->lanes.matches, names);
}

static bool add_moves(struct view *view, struct job *job)
{
	const struct paired_timeline *paired = view->state;
	const size_t *statuses = paired->startup.statuses;
	struct line *line = document_line(&view->document);
	struct table *table =
		document_table(&view->document, "functions", paired, paired->startup.moves.len,
			       move_columns, COUNT_OF(move_columns));

	if (!line || !table)
		return false;
	line_printf(line, STYLE_PLAIN, "%s entered start-up, %s left, %s moved",
		    figure_count(statuses[PAIR_NEW]).text, figure_count(statuses[PAIR_GONE]).text,
		    figure_count(statuses[PAIR_CHANGED]).text);
	table_column(table, "base_seen")->width =
		seen_width(lanes_traces(&paired->lanes, SIDE_BASE)->traces.len);
	table_column(table, "new_seen")->width =
		seen_width(lanes_traces(&paired->lanes, SIDE_NEW)->traces.len);
	table->sort = "status";
	table->keep = keep_move;
	table->empty = table->count ? "No function matches." : "No function was traced.";
	describe_rows(view, table, "function", job);
	return true;
}

static bool build(struct view *view, struct job *job)
{
	struct paired_timeline *paired = view->state;

	if (view->session->settings.trace)
		return job_fail(job, PGO_ERR_NOT_FOUND,
				"--trace lists a trace of one profile, not two");
	if (!(paired->statuses = statuses_chosen(view->session, job)) || !lanes_build(view, job))
		return false;
	if (!paired->compared)
		paired->compared = startup_compare(&paired->startup, paired->lanes.timelines,
						   paired->lanes.matching, job);
	return paired->compared && add_moves(view, job);
}

static void release(struct view *view)
{
	struct paired_timeline *paired = view->state;

	vec_free(&paired->startup.moves);
	lanes_release(view);
}

static enum response act(struct view *view, enum action action, struct job *job)
{
	const struct paired_timeline *paired = view->state;

	if (action != ACTION_STATUS)
		return lanes_act(view, action, job);
	statuses_choose_next(view->session, paired->startup.statuses, job);
	return HANDLED;
}

const struct view_ops paired_timeline_view = {
	LANES_OPS,
	.state_size = sizeof(struct paired_timeline),
	.hints = { { ACTION_FILTER, "filter" },
		   { ACTION_OPEN, "details" },
		   { ACTION_ZOOM, "zoom" },
		   { ACTION_STATUS, "status" },
		   { ACTION_ALL, "traces" } },
	.build = build,
	.release = release,
	.act = act,
};
