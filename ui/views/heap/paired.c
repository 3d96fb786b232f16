/* The Heap tab of two profiles, and `pgoview allocs BASE NEW`. */
#include "src/compare/heap_contexts.h"
#include "ui/document/figures.h"
#include "ui/views/compare/cells.h"
#include "ui/views/compare/header.h"
#include "ui/views/heap/rows.h"
#include "ui/views/views.h"

struct paired {
	struct heap_changes changes;
	unsigned statuses;
	bool grouped;
};

static const struct heap_changes *changes_of(const struct row *row)
{
	return &((const struct paired *)row->data)->changes;
}

static const struct heap_change *change_of(const struct row *row)
{
	return &changes_of(row)->pairs.at[row->item];
}

/* A row stands for the new side's allocation, or for the base's where it is gone. */
static const struct allocations *leading_list(const struct row *row)
{
	return &changes_of(row)->sides[change_of(row)->rows[SIDE_NEW] ? SIDE_NEW : SIDE_BASE];
}

static const struct allocation *leading_row(const struct row *row)
{
	return change_of(row)->rows[change_of(row)->rows[SIDE_NEW] ? SIDE_NEW : SIDE_BASE];
}

static struct cell weight_value(const struct row *row)
{
	const struct allocation *own = change_of(row)->rows[row->argument];

	return own ? cell_part(own->weight, changes_of(row)->sides[row->argument].all.weight)
		   : (struct cell){ 0 };
}

static struct cell delta_value(const struct row *row)
{
	return cell_real(heap_change_delta(changes_of(row), change_of(row)));
}

/* The argument says whether the metric is in bytes. */
static struct cell weight_change_value(const struct row *row)
{
	return spelled_change(change_cell(heap_change_weight(change_of(row), SIDE_BASE),
					  heap_change_weight(change_of(row), SIDE_NEW)),
			      row->argument, row->scratch);
}

static struct cell size_value(const struct row *row)
{
	return field_cell(change_of(row)->rows[row->argument], HEAP_TOTAL_SIZE);
}

static struct cell count_value(const struct row *row)
{
	return field_cell(change_of(row)->rows[row->argument], HEAP_ALLOC_COUNT);
}

static struct cell field_change_value(const struct row *row)
{
	const struct allocation *base = change_of(row)->rows[SIDE_BASE];
	const struct allocation *new = change_of(row)->rows[SIDE_NEW];
	struct cell before = field_cell(base, row->argument),
		    after = field_cell(new, row->argument);

	if ((base && !before.known) || (new && !after.known))
		return (struct cell){ 0 };
	return spelled_change(change_cell(before.count, after.count),
			      row->argument == HEAP_TOTAL_SIZE, row->scratch);
}

static struct cell side_class_value(const struct row *row)
{
	const struct allocation *own = change_of(row)->rows[row->argument];

	return class_cell(own ? own->kind : CLASS_UNKNOWN);
}

static struct cell class_value(const struct row *row)
{
	return class_cell(leading_row(row)->kind);
}

static struct cell status_value(const struct row *row)
{
	return status_cell(change_of(row)->status);
}

static struct cell match_value(const struct row *row)
{
	return match_cell(change_of(row)->status, change_of(row)->loose);
}

static struct cell title_value(const struct row *row)
{
	return title_cell(leading_list(row), leading_row(row));
}

static struct cell caller_value(const struct row *row)
{
	return caller_cell(leading_list(row), leading_row(row));
}

static struct cell stack_value(const struct row *row)
{
	return stack_cell(row, leading_list(row), leading_row(row));
}

static void write_stack(const struct row *row, struct json *json)
{
	json_stack(json, leading_list(row), leading_row(row));
}

static void write_info(const struct row *row, struct json *json)
{
	json_info(json, leading_list(row), leading_row(row));
}

static void draw_marks(const struct row *row, struct line *line, int width)
{
	const struct heap_change *change = change_of(row);

	if (heap_change_is_reclassed(change))
		line_printf(line, STYLE_WARNING, "[%s%s%s] ",
			    heap_class_name(change->rows[SIDE_BASE]->kind), glyph("→", "->"),
			    heap_class_name(change->rows[SIDE_NEW]->kind));
	line_loose_mark(line, change->loose);
}

static const struct column columns[] = {
	{ "base", "Base", "Its weight in that profile", UNIT_WEIGHT, .argument = SIDE_BASE,
	  .value = weight_value },
	{ "new", "New", "Its weight in that profile", UNIT_WEIGHT, .argument = SIDE_NEW,
	  .value = weight_value },
	{ "delta", "Change", "New less base, in points of a percent or as a count", UNIT_DELTA,
	  FOR_PEOPLE, .width = 6, .value = delta_value },
	{ "size_change", "Bytes", "New less base", UNIT_DELTA, FOR_PEOPLE, .width = 9,
	  .argument = HEAP_TOTAL_SIZE, .value = field_change_value },
	{ "count_change", "Allocs", "New less base", UNIT_DELTA, FOR_PEOPLE, .width = 6,
	  .argument = HEAP_ALLOC_COUNT, .value = field_change_value },
	{ "status", "Status", "changed: in its weight, bytes, count or class", UNIT_WORD,
	  .width = 7, .value = status_value },
	{ "class", "Class", "In the new profile, unless it is gone", UNIT_WORD, .width = 7,
	  .expendable = 1, .value = class_value },
	{ "name", "Allocated in", "Marked where the class changed, or a frame matches only loosely",
	  UNIT_NAME, .value = title_value, .draw = draw_marks },
	{ "caller", "Called from", "The next frame outside the standard library", UNIT_NAME,
	  .width = 28, .expendable = 2, .value = caller_value },
	DATA_ONLY("delta", UNIT_DELTA, 0, delta_value),
	DATA_ONLY("match", UNIT_WORD, 0, match_value),
	DATA_ONLY("base_total_size", UNIT_BYTES, SIDE_BASE, size_value),
	DATA_ONLY("new_total_size", UNIT_BYTES, SIDE_NEW, size_value),
	DATA_ONLY("base_alloc_count", UNIT_COUNT, SIDE_BASE, count_value),
	DATA_ONLY("new_alloc_count", UNIT_COUNT, SIDE_NEW, count_value),
	DATA_ONLY("base_class", UNIT_WORD, SIDE_BASE, side_class_value),
	DATA_ONLY("new_class", UNIT_WORD, SIDE_NEW, side_class_value),
	{ "stack", .unit = UNIT_TEXT, .audience = FOR_DATA, .value = stack_value,
	  .json = write_stack },
	{ "info", .audience = FOR_DATA, .json = write_info },
};

static bool keep_change(const void *data, size_t item)
{
	const struct paired *paired = data;
	const struct heap_change *change = &paired->changes.pairs.at[item];

	return paired->statuses >> change->status & 1 && heap_change_is_kept(change);
}

static struct link change_link(const struct row *row)
{
	return allocation_link(leading_list(row), leading_row(row),
			       ((const struct paired *)row->data)->grouped);
}

static void add_header(struct view *view, const struct paired *paired)
{
	struct document *document = &view->document;
	const size_t *statuses = paired->changes.statuses;
	size_t shared = statuses[PAIR_SAME] + statuses[PAIR_CHANGED];
	const char *what = paired->grouped ? "site" : "context";
	int title_width = MAX(text_width(text_of(compared_title(view->session, SIDE_BASE))),
			      text_width(text_of(compared_title(view->session, SIDE_NEW))));
	struct line *line;

	for (enum side_index side = 0; side < SIDES && (line = document_line(document)); side++) {
		line_printf(line, STYLE_BOLD, "%-5s", side_word(side));
		line_puts(line, STYLE_PLAIN, compared_title(view->session, side));
		line_pad_to(line, 5 + title_width + 1);
		line_totals(line, &paired->changes.sides[side], true);
	}
	if ((line = document_line(document)))
		line_printf(line, STYLE_PLAIN, "%s %s%s shared (%s changed), %s gone, %s new",
			    figure_count(shared).text, what, plural(shared),
			    figure_count(statuses[PAIR_CHANGED]).text,
			    figure_count(statuses[PAIR_GONE]).text,
			    figure_count(statuses[PAIR_NEW]).text);
	document_fact(document, "shared", NULL, UNIT_COUNT, cell_count(shared));
	document_fact(document, "changed", NULL, UNIT_COUNT, cell_count(statuses[PAIR_CHANGED]));
	document_fact(document, "gone", NULL, UNIT_COUNT, cell_count(statuses[PAIR_GONE]));
	document_fact(document, "new", NULL, UNIT_COUNT, cell_count(statuses[PAIR_NEW]));
	document_status(document, "%s %s%s by %s", figure_count(paired->changes.pairs.len).text,
			what, plural(paired->changes.pairs.len),
			metric_name(view->session->settings.query.metric));
}

static void suit_columns(struct table *table, const struct view *view)
{
	struct column *change = table_column(table, "delta");

	suit_weight_column(table_column(table, "base"), view);
	suit_weight_column(table_column(table, "new"), view);
	if (!view->session->settings.counts)
		return;
	change->value = weight_change_value;
	change->argument = table_column(table, "base")->in_bytes;
	change->width = 9;
	table_column(table, "size_change")->expendable = 3;
}

static void release(struct view *view)
{
	heap_changes_free(&((struct paired *)view->state)->changes);
}

static bool build(struct view *view, struct job *job)
{
	struct session *session = view->session;
	struct paired *paired = view->state;
	struct study *studies[SIDES] = {
		[SIDE_BASE] = session->base->study, [SIDE_NEW] = session->shown->study
	};

	release(view);
	paired->grouped = session->settings.grouped;
	if (!(paired->statuses = statuses_chosen(session, job)) ||
	    !heap_changes_list(&paired->changes, session->comparison, studies, paired->grouped,
			       job))
		return false;
	add_header(view, paired);

	struct table *table = document_table(&view->document, "contexts", paired,
					     paired->changes.pairs.len, columns, COUNT_OF(columns));

	if (!table)
		return false;
	suit_columns(table, view);
	table->sort = "delta";
	table->keep = keep_change;
	table->link = change_link;
	table->empty = table->count ? "No context matches." : "Neither profile has a context.";
	return true;
}

static enum response act(struct view *view, enum action action, struct job *job)
{
	const struct paired *paired = view->state;

	if (action != ACTION_STATUS)
		return NOT_HANDLED;
	statuses_choose_next(view->session, paired->changes.statuses, job);
	return HANDLED;
}

static bool edit_place(struct view *view, struct edit_place *place, struct job *job)
{
	struct row row = { view->state };

	if (!view_selected(view, &row.item))
		return job_fail(job, PGO_ERR_NOT_FOUND, "No function is selected.");
	return allocation_edit_place(view, leading_list(&row), leading_row(&row), place, job);
}

const struct view_ops paired_heap_view = {
	.state_size = sizeof(struct paired),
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
	.act = act,
	.edit_place = edit_place,
};
