/* Lists one profile's allocations as a table. */
#include "ui/document/figures.h"
#include "ui/views/heap/heap.h"
#include "ui/views/heap/rows.h"

/* A column's argument, and the condition that the schema gives that figure. */
#define MEASURED(measure, statistic) ((int)(measure)*STATISTICS + (int)(statistic))
#define GIVEN(measured) ((uint64_t)FIRST_MEASURE << (measured))

enum {
	GROUPED = AS_COUNTS << 1,
	NO_CLASSES = AS_COUNTS << 2,
	NO_BLOCK_COUNTS = AS_COUNTS << 3,
	FIRST_MEASURE = AS_COUNTS << 4,
	ROOM_FOR_MARK = 32, /* A narrower name gets a sign in place of a word. */
};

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

static struct cell blocks_value(const struct row *row)
{
	return field_cell(allocation_of(row), HEAP_ALLOC_COUNT);
}

static struct cell integer_value(const struct row *row)
{
	return field_cell(allocation_of(row),
			  measure_field(row->argument / STATISTICS, row->argument % STATISTICS));
}

static struct cell real_value(const struct row *row)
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
	const struct allocations *list = row->data;

	return frame_cell(list,
			  allocations_title(list, allocation_stack(list, allocation_of(row))));
}

static struct cell split_point_value(const struct row *row)
{
	const struct allocations *list = row->data;
	struct split_point split = { allocation_of(row)->context, allocation_of(row)->split_depth };

	return frame_cell(list, split_point_frame(list->set, &split));
}

static void draw_mixed_mark(const struct row *row, struct line *line, int width)
{
	if (allocation_of(row)->split_depth != NONE)
		line_puts(line, STYLE_WARNING,
			  width < ROOM_FOR_MARK ? glyph("± ", "* ") : "[mixed] ");
}

#define WEIGHT(heading, ...) \
	{ \
		"weight", (heading), \
			"The row's weight by the chosen metric (d changes it), or its percentage " \
			"of all contexts listed", \
			UNIT_WEIGHT, .value = weight_value, __VA_ARGS__ \
	}
#define FIGURE(function, key, heading, text, kind, cells, dropped, measured) \
	{ \
		(key), (heading), (text), (kind), .width = (cells), .expendable = (dropped), \
						  .when = GIVEN(measured), .argument = (measured), \
						  .value = (function) \
	}
#define INTEGER(key, heading, text, kind, cells, dropped, measure, statistic) \
	FIGURE(integer_value, key, heading, text, kind, cells, dropped, \
	       MEASURED(MEASURE_##measure, STATISTIC_##statistic))
#define REAL(key, heading, text, kind, cells, dropped, measure, statistic) \
	FIGURE(real_value, key, heading, text, kind, cells, dropped, \
	       MEASURED(MEASURE_##measure, STATISTIC_##statistic))

/* People get the names first. CSV has them after the figures, where scripts expect them. */
static const struct column columns[] = {
	{ "name", "Allocated in",
	  "The innermost function outside the standard library. It is marked if its allocation "
	  "site is mixed: cold in only some contexts.",
	  UNIT_NAME, FOR_PEOPLE, .value = title_value, .draw = draw_mixed_mark },
	ROUTE_COLUMN(.unless = GROUPED),
	ROUTE_COLUMN(.width = 28, .expendable = 8, .when = GROUPED),
	WEIGHT("Share", .width = 6, .unless = AS_COUNTS),
	WEIGHT("Weight", .width = 8, .when = AS_COUNTS),
	DATA_ONLY("share", UNIT_SHARE, 0, weight_value),
	INTEGER("total_size", "Bytes", "All bytes ever allocated. This is not the peak in use.",
		UNIT_BYTES, 8, 1, SIZE, TOTAL),
	{ "alloc_count", "Allocs", "The number of allocations", UNIT_COUNT, .width = 7,
	  .expendable = 4, .unless = NO_BLOCK_COUNTS, .value = blocks_value },
	{ "contexts", "Contexts",
	  "The number of allocation contexts (call stacks) that reach this site", UNIT_COUNT,
	  .width = 8, .expendable = 3, .when = GROUPED, .value = contexts_value },
	REAL("mean_size", "Size", "The mean size of an allocated block", UNIT_REAL_BYTES, 8, 6,
	     SIZE, MEAN),
	INTEGER("min_size", "Min", "The size of the smallest block", UNIT_BYTES, 8, 9, SIZE, MIN),
	INTEGER("max_size", "Max", "The size of the largest block", UNIT_BYTES, 8, 9, SIZE, MAX),
	REAL("mean_lifetime", "Lifetime", "The mean time from allocating a block to freeing it",
	     UNIT_MILLISECONDS, 8, 2, LIFETIME, MEAN),
	REAL("min_lifetime", "Min", "The shortest lifetime of a block", UNIT_MILLISECONDS, 8, 10,
	     LIFETIME, MIN),
	REAL("max_lifetime", "Max", "The longest lifetime of a block", UNIT_MILLISECONDS, 8, 10,
	     LIFETIME, MAX),
	INTEGER("total_access_count", "Accesses",
		"The number of loads and stores, summed over all blocks", UNIT_COUNT, 8, 7,
		ACCESSES, TOTAL),
	INTEGER("min_access_count", "Min", "The fewest accesses to one block", UNIT_COUNT, 7, 11,
		ACCESSES, MIN),
	INTEGER("max_access_count", "Max", "The most accesses to one block", UNIT_COUNT, 7, 11,
		ACCESSES, MAX),
	REAL("mean_density", "Density",
	     "The mean access density of a block, in accesses per byte per second", UNIT_REAL, 7, 5,
	     DENSITY, MEAN),
	REAL("min_density", "Min", "The lowest access density of a block", UNIT_REAL, 6, 12,
	     DENSITY, MIN),
	REAL("max_density", "Max", "The highest access density of a block", UNIT_REAL, 6, 12,
	     DENSITY, MAX),
	{ "class", "Class",
	  "cold: long-lived and rarely accessed. hot: densely accessed. notcold: neither.",
	  UNIT_WORD, .width = 7, .hidden_if = NO_CLASSES, .value = class_value },
	DATA_ONLY("mixed", UNIT_FLAG, 0, mixed_value),
	DATA_ONLY("name", UNIT_NAME, 0, title_value),
	DATA_ONLY("caller", UNIT_NAME, 0, allocation_caller_value),
	{ "parts_at", .unit = UNIT_NAME, .audience = FOR_DATA, .unless = GROUPED,
	  .value = split_point_value },
	{ "stack", .unit = UNIT_TEXT, .audience = FOR_DATA, .value = allocation_stack_value,
	  .json = allocation_write_stack },
	{ "info", .audience = FOR_DATA, .json = allocation_write_info },
};

static uint64_t conditions_of(const struct allocations *list, const struct settings *settings)
{
	uint32_t schema = list->set->schema;
	uint64_t conditions = list->traits | (settings->counts ? AS_COUNTS : 0) |
			      (list->grouped ? GROUPED : 0) |
			      (heap_knows(schema, HEAP_CLASS_FIELDS) ? 0 : NO_CLASSES) |
			      (schema & HEAP_BIT(HEAP_ALLOC_COUNT) ? 0 : NO_BLOCK_COUNTS);

	for (int measured = 0; measured < MEASURED(MEASURES, 0); measured++)
		if (measure_is_known(schema, measured / STATISTICS, measured % STATISTICS))
			conditions |= GIVEN(measured);
	return conditions;
}

bool add_allocation_table(struct view *view, const struct allocations *list)
{
	struct table table = { "contexts",
			       list,
			       list->rows.len,
			       COLUMNS(columns),
			       .conditions = conditions_of(list, &view->session->settings),
			       .sort = "weight",
			       .empty = list->all.contexts ? "No context matches."
							   : "The heap profile has no contexts.",
			       .link = allocation_link };

	return document_table(&view->document, table);
}

struct allocations *list_allocations(struct view *view, struct study *study,
				     struct allocation_request request, struct job *job)
{
	struct document *document = &view->document;
	struct allocations *list = document_array(document, 1, sizeof *list);
	struct name_source names;

	if (!list || !comparison_names(view->session->comparison, study, &names, job))
		return NULL;
	request.names = &names;

	bool ok = allocations_list(list, study, request, job);

	arena_adopt(&document->arena, &list->arena);
	ok &= document_own(document, list->rows.at);
	ok &= document_own(document, list->mixed_sites.at);
	return ok ? list : NULL;
}

bool add_contexts_through(struct view *view, struct name_ref name, struct job *job)
{
	struct allocation_request request = { .unfiltered = true, .through = &name.id };
	const struct allocations *list =
		list_allocations(view, session_side_of(view->session, name)->study, request, job);

	if (!list || !list->rows.len)
		return list;
	document_heading(&view->document,
			 "%s context%s through this function; shares are of the whole profile",
			 figure_count(list->rows.len).text, plural(list->rows.len));
	return add_allocation_table(view, list);
}
