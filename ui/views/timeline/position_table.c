#include "ui/views/timeline/position_table.h"

#include <stdio.h>

#include "ui/views/compare/cells.h"
#include "ui/views/timeline/axis.h"

struct position_table {
	const struct timeline *timeline;
	const struct trace_set *set;
	const struct trace *trace;
	struct catalog *catalog;
	const struct matches *matches;
};

static const struct trace_positions *positions_at(const struct position_table *list, size_t item)
{
	if (!list->trace)
		return &list->timeline->functions.at[item];
	return timeline_find(list->timeline, list->set->entries.at[list->trace->first + item]);
}

static const struct trace_positions *positions_of(const struct row *row)
{
	return positions_at(row->data, row->item);
}

static struct cell position_value(const struct row *row)
{
	return cell_count(row->item);
}

static struct cell median_value(const struct row *row)
{
	return cell_count(positions_of(row)->median);
}

static struct cell first_value(const struct row *row)
{
	return cell_count(positions_of(row)->first);
}

static struct cell last_value(const struct row *row)
{
	return cell_count(positions_of(row)->last);
}

static struct cell range_value(const struct row *row)
{
	return cell_count(positions_of(row)->last - positions_of(row)->first);
}

static void draw_range(const struct row *row, struct line *line, int width)
{
	const struct trace_positions *positions = positions_of(row);

	if (positions->first == positions->last)
		line_printf(line, STYLE_DIM, "%u", positions->first);
	else
		line_printf(line, STYLE_PLAIN, "%u%s%u", positions->first, glyph("–", "-"),
			    positions->last);
}

struct cell seen_cell(const struct row *row, const struct trace_positions *positions, size_t traces)
{
	if (!positions)
		return (struct cell){ 0 };

	struct cell cell = cell_printf(row, "%u/%zu", positions->seen, traces);

	cell.count = positions->seen;
	return cell;
}

static struct cell seen_value(const struct row *row)
{
	const struct position_table *list = row->data;

	return seen_cell(row, positions_of(row), list->set->traces.len);
}

static struct cell count_value(const struct row *row)
{
	return positions_of(row)->has_count ? cell_count(positions_of(row)->count)
					    : (struct cell){ 0 };
}

static struct cell name_value(const struct row *row)
{
	const struct position_table *list = row->data;

	return cell_name(list->catalog, positions_of(row)->name);
}

static void draw_plot(const struct row *row, struct line *line, int width)
{
	const struct position_table *list = row->data;

	axis_draw_range(&(struct axis){ 0, list->timeline->longest, width }, positions_of(row),
			line);
}

static const struct column position_column = {
	.id = "position",
	.title = "Position",
	.help = "How many functions ran before it in this trace",
	.width = 8,
	.rising = true,
	.value = position_value,
};

static const struct column position_columns[] = {
	{ .id = "median",
	  .title = "Median",
	  .width = 6,
	  .rising = true,
	  .value = median_value,
	  .help = "Its weighted median place in the order of first calls, from 0" },
	{ .id = "first", .audience = FOR_DATA, .rising = true, .value = first_value },
	{ .id = "last", .audience = FOR_DATA, .rising = true, .value = last_value },
	{ .id = "range",
	  .title = "Range",
	  .width = 5,
	  .value = range_value,
	  .draw = draw_range,
	  .help = "Its first and last place in any trace; sorts by the distance between them" },
	{ .id = "seen",
	  .title = "Seen",
	  .width = 4,
	  .rising = true,
	  .value = seen_value,
	  .help = "How many of the traces hold it; sorts the rarest first" },
	{ .id = "count",
	  .title = "Count",
	  .width = 6,
	  .expendable = 1,
	  .value = count_value,
	  .help = "The sum of its counters" },
	{ .id = "name", .title = "Function", .unit = UNIT_NAME, .value = name_value },
};

static const struct column plot_column = {
	.title = "In whole trace",
	.help = "Its range and median, on the scale of the longest trace",
	.audience = FOR_PEOPLE,
	.width = 14,
	.expendable = 2,
	.draw = draw_plot,
};

static bool keep_positions(const void *data, size_t item)
{
	const struct position_table *list = data;

	return matches_keep(list->matches, positions_at(list, item)->name);
}

int position_width(uint32_t longest)
{
	return snprintf(NULL, 0, "%u", longest ? longest - 1 : 0);
}

int seen_width(size_t traces)
{
	return snprintf(NULL, 0, "%zu/%zu", traces, traces);
}

bool add_position_table(struct view *view, struct study *study, const struct timeline *timeline,
			const struct trace *trace, struct job *job)
{
	struct position_table *list = document_array(&view->document, 1, sizeof *list);
	const struct matches *matches = study_matches(study, job);

	if (!list || !matches)
		return false;
	*list = (struct position_table){ timeline, &study_profile(study)->traces, trace,
					 study_catalog(study), matches };

	struct table *table = document_table(&view->document, "functions", list,
					     trace ? trace->count : timeline->functions.len,
					     &position_column, trace ? 1 : 0);

	if (!table ||
	    !table_add_columns(table, position_columns, COUNT_OF(position_columns), job) ||
	    (view->session->browsing && !table_add_columns(table, &plot_column, 1, job)))
		return false;
	table_column(table, "range")->width = 2 * position_width(timeline->longest) + 1;
	table_column(table, "seen")->width = seen_width(list->set->traces.len);
	table->sort = trace ? "position" : "median";
	table->keep = keep_positions;
	table->empty = table->count ? "No function matches." : "No function was traced.";
	describe_rows(view, table, "function", job);
	return true;
}
