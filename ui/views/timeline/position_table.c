/* Lists functions with their positions in the traces of one profile. */
#include "ui/views/timeline/position_table.h"

#include <stdio.h>

#include "ui/views/compare/pair_table.h"
#include "ui/views/timeline/axis.h"

enum {
	ONE_TRACE = FIRST_CONDITION,
	BROWSING = FIRST_CONDITION << 1,
};

struct position_table {
	const struct timeline *timeline;
	const struct trace_set *set;
	const struct trace *trace;
	const struct matches *matches;
	struct name_source names;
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

struct cell seen_cell(const struct row *row, const struct trace_positions *positions,
		      const struct trace_set *set)
{
	if (!positions)
		return (struct cell){ 0 };

	struct cell cell = cell_printf(row, "%u/%zu", positions->seen, set->traces.len);

	cell.count = positions->seen;
	return cell;
}

static struct cell seen_value(const struct row *row)
{
	const struct position_table *list = row->data;

	return seen_cell(row, positions_of(row), list->set);
}

static struct cell count_value(const struct row *row)
{
	return positions_of(row)->has_count ? cell_count(positions_of(row)->count)
					    : (struct cell){ 0 };
}

static struct cell name_value(const struct row *row)
{
	const struct position_table *list = row->data;

	return readable_name_cell(&list->names, positions_of(row)->name);
}

static void draw_plot(const struct row *row, struct line *line, int width)
{
	const struct position_table *list = row->data;

	axis_draw_range(&(struct axis){ 0, list->timeline->longest, width }, positions_of(row),
			line);
}

int seen_width(const struct trace_set *set)
{
	return snprintf(NULL, 0, "%zu/%zu", set->traces.len, set->traces.len);
}

static int seen_width_for(const void *data, int argument)
{
	return seen_width(((const struct position_table *)data)->set);
}

static int range_width_for(const void *data, int argument)
{
	uint32_t last = MAX(((const struct position_table *)data)->timeline->longest, 1) - 1;

	return snprintf(NULL, 0, "%u-%u", last, last);
}

static const struct column columns[] = {
	{ "position", "Position",
	  "How many other functions had run before this one's first call, in this trace",
	  .width = 8, .when = ONE_TRACE, .rising = true, .value = position_value },
	{ "median", "Median",
	  "The function's median position in the traces that contain it, counted from 0. Heavier "
	  "traces count for more.",
	  .width = 6, .rising = true, .value = median_value },
	{ "first", .audience = FOR_DATA, .rising = true, .value = first_value },
	{ "last", .audience = FOR_DATA, .rising = true, .value = last_value },
	{ "range", "Range",
	  "The function's earliest and latest position in any trace. It sorts by the distance "
	  "between them.",
	  .width_for = range_width_for, .value = range_value, .draw = draw_range },
	{ "seen", "Traces",
	  "How many of the traces contain the function. It sorts the rarest first.",
	  .width_for = seen_width_for, .rising = true, .value = seen_value },
	{ "count", "Self", "The function's own weight: the sum of its counters", .width = 6,
	  .expendable = 1, .value = count_value },
	{ "name", "Function", .unit = UNIT_NAME, .value = name_value },
	{ NULL, "Range plot",
	  "The function's range and median, drawn on the scale of the longest trace",
	  .audience = FOR_PEOPLE, .width = 13, .expendable = 2, .when = BROWSING,
	  .draw = draw_plot },
};

static bool keep_positions(const void *data, size_t item)
{
	const struct position_table *list = data;

	return readable_name_is_kept(&list->names, list->matches, positions_at(list, item)->name);
}

bool add_position_table(struct view *view, struct study *study, const struct timeline *timeline,
			const struct trace *trace, struct job *job)
{
	struct position_table *list = document_array(&view->document, 1, sizeof *list);
	const struct matches *matches = study_matches(study, job);

	if (!list || !matches)
		return false;
	*list = (struct position_table){ timeline, &study_profile(study)->traces, trace, matches };

	size_t count = trace ? trace->count : timeline->functions.len;
	struct table table = { "functions",
			       list,
			       count,
			       COLUMNS(columns),
			       .conditions = (trace ? ONE_TRACE : 0) |
					     (view->session->browsing ? BROWSING : 0),
			       .sort = trace ? "position" : "median",
			       .empty = count ? "No function matches." : "No function was traced.",
			       .keep = keep_positions };

	return comparison_names(view->session->comparison, study, &list->names, job) &&
	       describe_rows(view, document_table(&view->document, table), "function", "", job);
}
