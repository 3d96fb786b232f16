/* What the function page adds for a coverage build: how much of the function ran, and the marks for
 * its branches and for code that did not run. */
#include "ui/document/figures.h"
#include "ui/document/source_text.h"
#include "ui/views/page/parts.h"

static const struct function_coverage *coverage_of(const struct page *page)
{
	return &page->details[SIDE_NEW].coverage;
}

static void add_ran(struct line *line, const char *label, struct ran_of figures)
{
	line_printf(line, STYLE_DIM, "%s ", label);
	line_printf(line, STYLE_PLAIN, "%s of %s  ", figure_count(figures.ran).text,
		    figure_count(figures.all).text);
}

static void add_facts(struct document *document, const struct function_coverage *coverage)
{
	const struct {
		const char *id;
		size_t count;
	} facts[] = {
		{ "mapped_lines", coverage->function->lines.all },
		{ "mapped_lines_ran", coverage->function->lines.ran },
		{ "branch_outcomes", coverage->function->outcomes.all },
		{ "branch_outcomes_taken", coverage->function->outcomes.ran },
		{ "instances", coverage->instances },
	};

	for (size_t i = 0; i < COUNT_OF(facts); i++)
		document_fact(document, facts[i].id, NULL, UNIT_COUNT, cell_count(facts[i].count));
}

void page_add_coverage_summary(struct view *view)
{
	const struct function_coverage *coverage = coverage_of(view->state);
	struct line *line = coverage->function ? document_line(&view->document) : NULL;

	if (!line)
		return;
	add_ran(line, "Lines that ran", coverage->function->lines);
	if (coverage->function->outcomes.all)
		add_ran(line, "Branch outcomes taken", coverage->function->outcomes);
	add_facts(&view->document, coverage);
}

void page_add_coverage_notes(struct view *view)
{
	const struct function_coverage *coverage = coverage_of(view->state);
	struct document *document = &view->document;

	if (coverage->instances > 1)
		document_note(document, STYLE_DIM,
			      "Count is for this template instance, and All is the sum over all %s "
			      "instances.",
			      figure_count(coverage->instances).text);
	if (coverage->mcdc_decisions)
		document_note(document, STYLE_DIM,
			      "MC/DC records are skipped; their conditions are shown as branches.");
	if (coverage->has_negative)
		document_note(document, STYLE_WARNING,
			      "A count marked ? comes out below zero, as after longjmp() or a race "
			      "between threads. Others in this function may be wrong too.");
}

/* Returns the bytes of a line that a mark covers, without the blanks around them. */
static struct text marked_text(const struct listed_line *listed, const struct source_mark *mark)
{
	size_t from = saturating_subtract(position_column(mark->start), 1), to = listed->text.len;

	if (position_line(mark->end) == listed->number)
		to = MIN(saturating_subtract(position_column(mark->end), 1), to);
	return without_indentation(text_slice(listed->text, MIN(from, to), to));
}

static size_t offset_in(struct text whole, struct text part)
{
	return whole.len ? (size_t)(part.at - whole.at) : 0;
}

void page_draw_mapped_text(struct line *line, unsigned style, const struct listed_line *listed)
{
	size_t drawn = 0;

	if (listed->has_count && !listed->count)
		style = STYLE_WARNING;
	for (size_t i = 0; i < listed->mark_count; i++) {
		struct text marked = marked_text(listed, &listed->marks[i]);
		size_t from = offset_in(listed->text, marked);

		if (listed->marks[i].is_branch || from < drawn)
			continue;
		line_source(line, style, text_slice(listed->text, drawn, from));
		line_source(line, STYLE_WARNING, marked);
		drawn = from + marked.len;
	}
	line_source(line, style, text_from(listed->text, drawn));
}

static void add_outcome(struct line *label, const char *word, uint64_t count)
{
	line_printf(label, STYLE_DIM, "%s%s ", label->width ? ", " : "", word);
	line_puts(label, count ? STYLE_PLAIN : STYLE_WARNING,
		  count_is_negative(count) ? "?" : figure_count(count).text);
}

static void write_label(struct line *label, const struct source_mark *mark)
{
	if (!mark->is_branch) {
		line_puts(label, STYLE_WARNING, "did not run");
		return;
	}
	if (!mark->never_true)
		add_outcome(label, "true", mark->if_true);
	if (!mark->never_false)
		add_outcome(label, "false", mark->if_false);
	if (mark->in_macro)
		line_puts(label, STYLE_DIM, " in the macro");
}

/* Returns how many cells the first bytes of a source line take. */
static int cells_before(struct text text, size_t bytes, struct line *scratch)
{
	line_reset(scratch, NO_LIMIT);
	line_source(scratch, STYLE_PLAIN, text_slice(text, 0, bytes));
	return scratch->width;
}

/* The label follows the underline, or else comes before it. It names a column that is cut off. */
void page_draw_mark(struct line *line, const struct listed_line *listed)
{
	struct text marked = marked_text(listed, listed->mark);
	size_t offset = offset_in(listed->text, marked);
	struct line label = { 0 };
	int from = cells_before(listed->text, offset, &label);
	int length = MAX(cells_before(listed->text, offset + marked.len, &label) - from, 1);
	/* The last cell of a column that scrolls is never shown. */
	int origin = line->width, room = line->limit - origin - 1;

	line_reset(&label, NO_LIMIT);
	write_label(&label, listed->mark);
	if (!marked.len || from >= room - 1) {
		line_printf(&label, STYLE_DIM, ", at column %u",
			    position_column(listed->mark->start));
		line_pad_to(line, origin + (marked.len ? room - 1 - label.width : 0));
		line_append(line, &label);
	} else {
		bool label_first = from + length + 1 + label.width > room && from > label.width;

		line_pad_to(line, origin + from - (label_first ? label.width + 1 : 0));
		if (label_first)
			line_append(line, &label);
		line_pad_to(line, origin + from);
		line_puts(line, STYLE_DIM, "^");
		line_repeat(line, STYLE_DIM, "~",
			    MIN(length, room - from - (label_first ? 1 : label.width + 1)) - 1);
		if (!label_first) {
			line_puts(line, STYLE_PLAIN, " ");
			line_append(line, &label);
		}
	}
	line->bytes.failed |= label.bytes.failed;
	line_free(&label);
}

static const struct source_mark *mark_of(const struct row *row)
{
	return &coverage_of(row->data)->marks.at[row->item];
}

enum position_field {
	START_LINE,
	START_COLUMN,
	END_LINE,
	END_COLUMN,
};

static struct cell position_cell(const struct row *row)
{
	source_position position =
		row->argument < END_LINE ? mark_of(row)->start : mark_of(row)->end;
	bool is_line = row->argument == START_LINE || row->argument == END_LINE;

	return cell_count(is_line ? position_line(position) : position_column(position));
}

static struct cell outcome_cell(const struct row *row)
{
	const struct source_mark *mark = mark_of(row);
	uint64_t count = row->argument ? mark->if_true : mark->if_false;
	bool impossible = row->argument ? mark->never_true : mark->never_false;

	return known_if(!impossible && !count_is_negative(count), cell_count(count));
}

static struct cell in_macro_cell(const struct row *row)
{
	return cell_count(mark_of(row)->in_macro);
}

#define OF_BRANCHES FIRST_CONDITION

static const struct column columns[] = {
	{ "line", .audience = FOR_DATA, .argument = START_LINE, .value = position_cell },
	{ "column", .audience = FOR_DATA, .argument = START_COLUMN, .value = position_cell },
	{ "end_line", .audience = FOR_DATA, .argument = END_LINE, .value = position_cell },
	{ "end_column", .audience = FOR_DATA, .argument = END_COLUMN, .value = position_cell },
	{ "true", .audience = FOR_DATA, .when = OF_BRANCHES, .argument = true,
	  .value = outcome_cell },
	{ "false", .audience = FOR_DATA, .when = OF_BRANCHES, .value = outcome_cell },
	{ "in_macro", .unit = UNIT_FLAG, FOR_DATA, .when = OF_BRANCHES, .value = in_macro_cell },
};

static bool is_branch(const void *page, size_t item)
{
	return coverage_of(page)->marks.at[item].is_branch;
}

static bool is_unexecuted(const void *page, size_t item)
{
	return !is_branch(page, item);
}

void page_add_mark_tables(struct view *view)
{
	size_t count = coverage_of(view->state)->marks.len;

	if (!count || view_is_for_people(view))
		return;
	document_table(&view->document,
		       (struct table){ "branches", view->state, count, COLUMNS(columns),
				       OF_BRANCHES, .whole = true, .appended = true,
				       .keep = is_branch });
	document_table(&view->document,
		       (struct table){ "not_run", view->state, count, COLUMNS(columns),
				       .whole = true, .appended = true, .keep = is_unexecuted });
}
