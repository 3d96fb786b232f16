/* The Heap tab of two profiles, and `pgoview allocs BASE NEW`. */
#include "src/compare/heap_contexts.h"
#include "ui/document/figures.h"
#include "ui/views/compare/header.h"
#include "ui/views/heap/rows.h"
#include "ui/views/views.h"

/* Returns NULL if that side lacks the allocation. */
static const struct allocation *allocation_of(const struct row *row, enum side_index side)
{
	const struct heap_changes *changes = ((const struct pair_table *)row->data)->owner;
	uint32_t index = row_pair(row)->rows[side];

	return index == NONE ? NULL : &changes->sides[side].rows.at[index];
}

static struct cell size_value(const struct row *row)
{
	return field_cell(allocation_of(row, row_side(row)), HEAP_TOTAL_SIZE);
}

static struct cell count_value(const struct row *row)
{
	return field_cell(allocation_of(row, row_side(row)), HEAP_ALLOC_COUNT);
}

static struct cell class_value(const struct row *row)
{
	const struct allocation *own = allocation_of(row, row_side(row));

	return class_cell(own ? own->kind : CLASS_UNKNOWN);
}

static struct cell field_change_value(const struct row *row)
{
	const struct allocation *base = allocation_of(row, SIDE_BASE);
	const struct allocation *new = allocation_of(row, SIDE_NEW);
	struct cell before = field_cell(base, row->argument);
	struct cell after = field_cell(new, row->argument);

	if ((base && !before.known) || (new && !after.known))
		return (struct cell){ 0 };
	return spelled_change(change_cell(before.count, after.count),
			      row->argument == HEAP_TOTAL_SIZE, row->scratch);
}

static void draw_marks(const struct row *row, struct line *line, int width)
{
	const struct allocation *base = allocation_of(row, SIDE_BASE);
	const struct allocation *new = allocation_of(row, SIDE_NEW);

	if (class_changed(base, new))
		line_printf(line, STYLE_WARNING, "[%s%s%s] ", heap_class_name(base->kind),
			    glyph("→", "->"), heap_class_name(new->kind));
	pair_draw_loose_mark(row, line, width);
}

#define WEIGHT_HELP "The context's weight in that profile, by the chosen metric"
#define FIELD_CHANGE(key, heading, field, ...) \
	{ \
		(key), (heading), "The change from the base to the new profile", UNIT_DELTA, \
			FOR_PEOPLE, .argument = (field), .value = field_change_value, __VA_ARGS__ \
	}

static const struct column columns[] = {
	{ "name", "Allocated in",
	  "The function that allocates. A mark before it shows that the class changed, or that a "
	  "function in the stack was renamed.",
	  UNIT_NAME, FOR_PEOPLE, .argument = LEADING_SIDE, .value = pair_name_value,
	  .draw = draw_marks },
	ROUTE_COLUMN(.argument = LEADING_SIDE),
	PAIR_WEIGHT("base", "Base", WEIGHT_HELP, SIDE_BASE, 6, .unless = AS_COUNTS),
	PAIR_WEIGHT("base", "Base", WEIGHT_HELP, SIDE_BASE, 8, .when = AS_COUNTS),
	PAIR_WEIGHT("new", "New", WEIGHT_HELP, SIDE_NEW, 6, .unless = AS_COUNTS),
	PAIR_WEIGHT("new", "New", WEIGHT_HELP, SIDE_NEW, 8, .when = AS_COUNTS),
	PAIR_CHANGE(pair_share_change_value, .width = 6, .unless = AS_COUNTS),
	PAIR_CHANGE(pair_count_change_value, .width = 9, .when = AS_COUNTS),
	FIELD_CHANGE("size_change", "Bytes", HEAP_TOTAL_SIZE, .width = 9, .unless = AS_COUNTS),
	FIELD_CHANGE("size_change", "Bytes", HEAP_TOTAL_SIZE, .width = 9, .expendable = 3,
		     .when = AS_COUNTS),
	FIELD_CHANGE("count_change", "Allocs", HEAP_ALLOC_COUNT, .width = 6, .expendable = 1),
	{ "status", "Status",
	  "Whether the context is new, gone or the same, or has changed in weight, bytes, "
	  "allocations or class",
	  UNIT_WORD, FOR_PEOPLE, .width = 7, .value = pair_shown_status_value },
	DATA_ONLY("status", UNIT_WORD, 0, pair_status_value),
	{ "class", "Class",
	  "Whether the context is cold or hot in the new profile, or in the base if it is gone",
	  UNIT_WORD, .width = 7, .expendable = 2, .argument = LEADING_SIDE, .value = class_value },
	DATA_ONLY("name", UNIT_NAME, LEADING_SIDE, pair_name_value),
	DATA_ONLY("caller", UNIT_NAME, LEADING_SIDE, allocation_caller_value),
	DATA_ONLY("delta", UNIT_DELTA, 0, pair_share_change_value),
	DATA_ONLY("match", UNIT_WORD, 0, pair_match_value),
	DATA_ONLY("base_total_size", UNIT_BYTES, SIDE_BASE, size_value),
	DATA_ONLY("new_total_size", UNIT_BYTES, SIDE_NEW, size_value),
	DATA_ONLY("base_alloc_count", UNIT_COUNT, SIDE_BASE, count_value),
	DATA_ONLY("new_alloc_count", UNIT_COUNT, SIDE_NEW, count_value),
	DATA_ONLY("base_class", UNIT_WORD, SIDE_BASE, class_value),
	DATA_ONLY("new_class", UNIT_WORD, SIDE_NEW, class_value),
	{ "stack", .unit = UNIT_TEXT, .audience = FOR_DATA, .argument = LEADING_SIDE,
	  .value = allocation_stack_value, .json = allocation_write_stack },
	{ "info", .audience = FOR_DATA, .argument = LEADING_SIDE, .json = allocation_write_info },
};

static struct link leading_link(const struct row *row)
{
	return allocation_link(&(struct row){ row->data, row->item, LEADING_SIDE });
}

static void add_header(struct view *view, const struct heap_changes *changes, const char *noun)
{
	struct document *document = &view->document;
	const struct pair_totals *totals = changes->pairs.statuses;
	size_t changed = totals[PAIR_CHANGED].pairs, shared = totals[PAIR_SAME].pairs + changed;
	size_t gone = totals[PAIR_GONE].pairs, new = totals[PAIR_NEW].pairs;
	int title_width = MAX(text_width(text_of(compared_title(view->session, SIDE_BASE))),
			      text_width(text_of(compared_title(view->session, SIDE_NEW))));
	struct line *line;

	for (enum side_index side = 0; side < SIDES && (line = document_line(document)); side++) {
		line_printf(line, STYLE_BOLD, "%-5s", side_word(side));
		line_puts(line, STYLE_PLAIN, compared_title(view->session, side));
		line_pad_to(line, 5 + title_width + 1);
		line_totals(line, &changes->sides[side], true);
	}
	if ((line = document_line(document)))
		line_printf(line, STYLE_PLAIN, "%s %s%s in both (%s changed), %s gone, %s new",
			    figure_count(shared).text, noun, plural(shared),
			    figure_count(changed).text, figure_count(gone).text,
			    figure_count(new).text);
	document_fact(document, "shared", NULL, UNIT_COUNT, cell_count(shared));
	document_fact(document, "changed", NULL, UNIT_COUNT, cell_count(changed));
	document_fact(document, "gone", NULL, UNIT_COUNT, cell_count(gone));
	document_fact(document, "new", NULL, UNIT_COUNT, cell_count(new));
}

static void release(struct view *view)
{
	heap_changes_free(view->state);
}

static bool build(struct view *view, struct job *job)
{
	const struct session *session = view->session;
	const struct settings *settings = &session->settings;
	struct heap_changes *changes = view->state;
	struct study *studies[SIDES] = { session->base->study, session->shown->study };
	const char *noun = settings->grouped ? "site" : "context";

	release(view);
	if (!heap_changes_list(changes, session->comparison, studies, settings->grouped, job))
		return false;
	add_header(view, changes, noun);

	const char *metric =
		document_printf(&view->document, " by %s", metric_name(settings->query.metric));
	struct table table = { "contexts",
			       changes,
			       COLUMNS(columns),
			       .conditions = changes->sides[SIDE_NEW].traits |
					     (settings->counts ? AS_COUNTS : 0),
			       .sort = "delta",
			       .empty = changes->pairs.len ? "No context matches."
							   : "Neither profile has a context.",
			       .link = leading_link };

	return add_pair_table(view, &changes->pairs, table, noun, metric, job);
}

const struct view_ops paired_heap_view = {
	.state_size = sizeof(struct heap_changes),
	.hints = { { ACTION_FILTER, "filter" },
		   { ACTION_OPEN, "details" },
		   { ACTION_STATUS, "status" },
		   { ACTION_GROUP, "group" },
		   { ACTION_COUNTS, "counts" } },
	.list = true,
	.preview = true,
	.lacks = heap_lacks,
	.build = build,
	.release = release,
	.shows_allocations = true,
	.fits_terminal = true,
	.act = pair_table_act,
	.edit_place = heap_edit_place,
};
