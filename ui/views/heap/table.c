/* The columns of a list of allocations. */
#include "ui/document/figures.h"
#include "ui/views/heap/heap.h"
#include "ui/views/heap/rows.h"

#define MEASURED(measure, statistic) ((int)(measure)*STATISTICS + (int)(statistic))

static const struct allocation *allocation_of(const struct row *row)
{
	return &((const struct allocations *)row->data)->rows.at[row->item];
}

static struct cell weight_value(const struct row *row)
{
	const struct allocations *list = row->data;

	if (!heap_has_metric(list->set, study_query(list->study)->metric))
		return (struct cell){ 0 };
	return cell_part(allocation_of(row)->weight, list->all.weight);
}

static struct cell field_value(const struct row *row)
{
	return field_cell(allocation_of(row), (enum heap_field)row->argument);
}

static struct cell measured_value(const struct row *row)
{
	double value;

	if (!measure_value(allocation_of(row)->info, row->argument / STATISTICS,
			   row->argument % STATISTICS, &value))
		return (struct cell){ 0 };
	return cell_real(value);
}

static struct cell contexts_value(const struct row *row)
{
	return cell_count(allocation_of(row)->contexts);
}

static struct cell class_value(const struct row *row)
{
	return class_cell(allocation_of(row)->kind);
}

static struct cell mixed_value(const struct row *row)
{
	return allocation_of(row)->kind ? cell_count(allocation_of(row)->mixed)
					: (struct cell){ 0 };
}

static struct cell title_value(const struct row *row)
{
	return title_cell(row->data, allocation_of(row));
}

static struct cell caller_value(const struct row *row)
{
	return caller_cell(row->data, allocation_of(row));
}

static struct cell parting_value(const struct row *row)
{
	const struct allocations *list = row->data;
	struct parting parting = { allocation_of(row)->context, allocation_of(row)->parting };

	return frame_cell(list, parting_frame(list->set, &parting));
}

static struct cell stack_value(const struct row *row)
{
	return stack_cell(row, row->data, allocation_of(row));
}

static void draw_mixed_mark(const struct row *row, struct line *line, int width)
{
	if (allocation_of(row)->parting != NONE)
		line_puts(line, STYLE_WARNING, "[mixed] ");
}

static void write_stack(const struct row *row, struct json *json)
{
	json_stack(json, row->data, allocation_of(row));
}

static void write_info(const struct row *row, struct json *json)
{
	json_info(json, row->data, allocation_of(row));
}

#define FIELD(key, heading, text, kind, cells, dropped, field) \
	{ \
		(key), (heading), (text), (kind), .width = (cells), .expendable = (dropped), \
						  .argument = (field), .value = field_value \
	}
#define REAL(key, heading, text, kind, cells, dropped, measure, statistic) \
	{ \
		(key), (heading), (text), (kind), \
			.width = (cells), .expendable = (dropped), \
			.argument = MEASURED(MEASURE_##measure, STATISTIC_##statistic), \
			.value = measured_value \
	}

static const struct column columns[] = {
	{ "weight", "Share", "Of the metric, over all contexts", UNIT_WEIGHT, .width = 6,
	  .value = weight_value },
	DATA_ONLY("share", UNIT_SHARE, 0, weight_value),
	FIELD("total_size", "Bytes", "All bytes ever requested, which is not a peak", UNIT_BYTES, 8,
	      1, HEAP_TOTAL_SIZE),
	FIELD("alloc_count", "Allocs", "Blocks allocated", UNIT_COUNT, 7, 2, HEAP_ALLOC_COUNT),
	{ "contexts", "Contexts", "Call stacks that reach the site", UNIT_COUNT, .width = 8,
	  .expendable = 3, .value = contexts_value },
	REAL("mean_size", "Size", "Mean size of a block", UNIT_REAL_BYTES, 8, 6, SIZE, MEAN),
	FIELD("min_size", "Min", "Smallest block", UNIT_BYTES, 8, 9, HEAP_MIN_SIZE),
	FIELD("max_size", "Max", "Largest block", UNIT_BYTES, 8, 9, HEAP_MAX_SIZE),
	REAL("mean_lifetime", "Lifetime", "Mean lifetime of a block", UNIT_MILLISECONDS, 8, 4,
	     LIFETIME, MEAN),
	REAL("min_lifetime", "Min", "Shortest lifetime", UNIT_MILLISECONDS, 8, 10, LIFETIME, MIN),
	REAL("max_lifetime", "Max", "Longest lifetime", UNIT_MILLISECONDS, 8, 10, LIFETIME, MAX),
	FIELD("total_access_count", "Accesses", "Loads and stores, of all blocks", UNIT_COUNT, 8, 7,
	      HEAP_TOTAL_ACCESS_COUNT),
	FIELD("min_access_count", "Min", "Fewest accesses to a block", UNIT_COUNT, 7, 11,
	      HEAP_MIN_ACCESS_COUNT),
	FIELD("max_access_count", "Max", "Most accesses to a block", UNIT_COUNT, 7, 11,
	      HEAP_MAX_ACCESS_COUNT),
	REAL("mean_density", "Density", "Mean accesses per byte per second", UNIT_REAL, 7, 5,
	     DENSITY, MEAN),
	REAL("min_density", "Min", "Lowest density of a block", UNIT_REAL, 6, 12, DENSITY, MIN),
	REAL("max_density", "Max", "Highest density of a block", UNIT_REAL, 6, 12, DENSITY, MAX),
	{ "class", "Class", "cold: long-lived and rarely accessed; hot: densely accessed",
	  UNIT_WORD, .width = 7, .value = class_value },
	DATA_ONLY("mixed", UNIT_FLAG, 0, mixed_value),
	{ "name", "Allocated in",
	  "The first frame outside the standard library; mixed: its site has cold contexts and "
	  "others",
	  UNIT_NAME, .value = title_value, .draw = draw_mixed_mark },
	{ "caller", "Called from", "The next frame outside the standard library", UNIT_NAME,
	  .width = 28, .expendable = 8, .value = caller_value },
	DATA_ONLY("parts_at", UNIT_NAME, 0, parting_value),
	{ "stack", .unit = UNIT_TEXT, .audience = FOR_DATA, .value = stack_value,
	  .json = write_stack },
	{ "info", .audience = FOR_DATA, .json = write_info },
};

static bool applies(const struct column *column, uint32_t schema, bool grouped)
{
	if (column->value == field_value)
		return schema & HEAP_BIT(column->argument);
	if (column->value == measured_value)
		return measure_is_known(schema, column->argument / STATISTICS,
					column->argument % STATISTICS);
	if (column->value == contexts_value)
		return grouped;
	return column->value != parting_value || !grouped;
}

static struct link context_link(const struct row *row)
{
	return allocation_link(row->data, allocation_of(row), false);
}

static struct link site_link(const struct row *row)
{
	return allocation_link(row->data, allocation_of(row), true);
}

struct table *allocation_table(struct view *view, const char *id, const struct allocations *list,
			       bool grouped, struct job *job)
{
	struct table *table = document_table(&view->document, id, list, list->rows.len, NULL, 0);

	for (size_t i = 0; table && i < COUNT_OF(columns); i++)
		if (applies(&columns[i], list->set->schema, grouped) &&
		    !table_add_columns(table, &columns[i], 1, job))
			return NULL;
	if (!table)
		return NULL;
	suit_weight_column(table_column(table, "weight"), view);
	if (view->session->settings.counts)
		table_column(table, "weight")->title = "Weight";
	if (!heap_knows(list->set->schema, HEAP_CLASS_FIELDS))
		table_column(table, "class")->audience = FOR_DATA;
	table->sort = "weight";
	table->link = grouped ? site_link : context_link;
	return table;
}

void suit_weight_column(struct column *column, const struct view *view)
{
	const struct settings *settings = &view->session->settings;

	column->in_bytes = weighs_bytes(DATA_HEAP, settings->query.metric);
	column->width = settings->counts ? 8 : 6;
}

bool hand_over_allocations(struct document *document, struct allocations *list)
{
	bool rows_owned = document_own(document, list->rows.at);

	arena_adopt(&document->arena, &list->arena);
	return document_own(document, list->mixed_sites.at) && rows_owned;
}

struct allocations *list_allocations(struct view *view, struct study *study,
				     struct allocation_request request, struct job *job)
{
	struct allocations *list = document_array(&view->document, 1, sizeof *list);
	bool ok = list && allocations_list(list, study, request, job);

	return list && hand_over_allocations(&view->document, list) && ok ? list : NULL;
}

bool add_contexts_through(struct view *view, struct name_ref name, struct job *job)
{
	struct allocation_request request = { .unfiltered = true, .through = &name.id };
	const struct allocations *list =
		list_allocations(view, session_side_of(view->session, name)->study, request, job);

	if (!list || !list->rows.len)
		return list;
	document_heading(&view->document,
			 "%s context%s through it; shares are of the whole profile",
			 figure_count(list->rows.len).text, plural(list->rows.len));
	return allocation_table(view, "contexts", list, false, job);
}
