/* Scrolls a view's document, and paints the blocks that are in sight. */
#include "ui/browser/draw/pane.h"

#include "src/base/number.h"
#include "ui/document/figures.h"
#include "ui/document/grid.h"

enum {
	WHOLE_ROW_WIDTH = 4096, /* enough for any row that a person would search */
};

/* A pane that is being drawn, from the top down. */
struct painter {
	const struct pane *pane;
	struct flow flow;
	struct cell_format cell_format;
	int y, cursor_y;
	struct job *job;
};

static bool same_place(struct place a, struct place b)
{
	return a.block == b.block && a.row == b.row;
}

static bool is_before(struct place a, struct place b)
{
	return a.block != b.block ? a.block < b.block : a.row < b.row;
}

static struct line *next_line(struct painter *painter, struct place place)
{
	if (painter->pane->hits)
		painter->pane->hits[painter->y] = (struct hit){ true, place };
	if (same_place(place, flow_cursor(painter->flow.view)) &&
	    flow_is_stop(painter->flow, place))
		painter->cursor_y = painter->y;
	return &painter->pane->canvas.lines[painter->y++];
}

static void paint_wrapped(struct painter *painter, struct place from, size_t count,
			  struct text text, unsigned style, int indent)
{
	const struct block *block = &painter->flow.view->document.blocks.at[from.block];

	for (size_t row = 0; row < from.row + count; row++) {
		struct text part = wrap_line(&text, painter->flow.width - indent);

		if (row < from.row)
			continue;

		struct line *line = next_line(painter, (struct place){ from.block, row });

		if (block->kind == BLOCK_FACT && !row)
			line_add(line, STYLE_BOLD, block->text);
		line_pad_to(line, indent);
		line_add(line, style, part);
	}
}

static void paint_fact(struct painter *painter, struct place from, size_t count)
{
	const struct document *document = &painter->flow.view->document;
	struct line value = { .limit = NO_LIMIT };
	struct cell_format cell_format = painter->cell_format;

	cell_format.highlight = NULL;
	format_fact_value(&cell_format, &document->blocks.at[from.block], &value);
	paint_wrapped(painter, from, count, buffer_text(&value.bytes),
		      value.spans.len ? vec_last(&value.spans)->style : STYLE_PLAIN,
		      fact_indent(document, from.block));
	line_free(&value);
}

static void paint_table(struct painter *painter, struct place from, size_t count)
{
	struct view *view = painter->flow.view;
	struct table *table = view->document.blocks.at[from.block].table;
	size_t shown = view_shown_rows(view, from.block);
	size_t first = MIN(MAX(from.row, 1) - 1, shown), end = MIN(from.row + count - 1, shown);
	struct grid grid = { 0 };
	/* Sort twice as many rows as are needed, so that scrolling does not sort at each step. */
	bool ok = (end <= table_arranged_rows(table) ||
		   table_arrange(table, painter->cell_format.form, 2 * end, painter->job)) &&
		  grid_open(&grid, table, &painter->cell_format, first, end - first,
			    painter->flow.width, painter->job);

	for (size_t row = from.row; ok && row < from.row + count; row++) {
		struct line *line = next_line(painter, (struct place){ from.block, row });

		if (!shown && table->empty)
			line_puts(line, STYLE_DIM, table->empty);
		else if (!row)
			grid_header(&grid, line);
		else if (row <= shown)
			grid_row(&grid, row - 1, line);
		else
			line_printf(line, STYLE_DIM, "%s %s more; Enter shows all",
				    glyph("…", "..."),
				    figure_count(table_rows(table) - shown).text);
	}
	grid_close(&grid);
}

static void paint_block(struct painter *painter, struct place from, size_t count)
{
	const struct block *block = &painter->flow.view->document.blocks.at[from.block];

	switch (block->kind) {
	case BLOCK_HEADING:
		for (struct place at = from; at.row < from.row + count; at.row++)
			line_add(next_line(painter, at), block->style,
				 at.row || !at.block ? block->text : TEXT(""));
		break;
	case BLOCK_NOTE:
		paint_wrapped(painter, from, count, block->text, block->style, 0);
		break;
	case BLOCK_LINE:
		line_append(next_line(painter, from), block->line);
		break;
	case BLOCK_FACT:
		paint_fact(painter, from, count);
		break;
	case BLOCK_TABLE:
		paint_table(painter, from, count);
		break;
	}
}

/* Paints until it reaches the block `end` or the screen line `bottom`. */
static void paint(struct painter *painter, struct place from, size_t end, int bottom)
{
	for (; from.block < end && painter->y < bottom;
	     from = (struct place){ from.block + 1, 0 }) {
		size_t lines = flow_lines(painter->flow, from.block);

		if (from.row < lines)
			paint_block(painter, from,
				    MIN(lines - from.row, (size_t)(bottom - painter->y)));
	}
}

static void scroll_list(struct view *view, size_t block, size_t height)
{
	size_t rows = view_shown_rows(view, block), cursor = view->cursor.row;
	size_t top = MAX(view->top.row, 1) - 1;

	if (cursor + height < top || cursor >= top + 2 * height)
		top = saturating_subtract(cursor, height / 2);
	top = MIN(MAX(top, saturating_subtract(cursor + 1, height)), cursor);
	view->top = (struct place){ block, MIN(top, saturating_subtract(rows, height)) + 1 };
}

static void paint_list(struct painter *painter, size_t block)
{
	struct view *view = painter->flow.view;
	size_t blocks = view->document.blocks.len, after = 0;
	int height = painter->pane->canvas.height, usable = height - painter->pane->margin;

	for (size_t i = block + 1; i < blocks; i++)
		after += flow_lines(painter->flow, i);

	int bottom = after ? usable - (int)MIN(after, (size_t)usable / 4) : height;

	paint(painter, (struct place){ 0, 0 }, block, usable / 2);
	if (painter->y + 1 < bottom)
		paint_block(painter, (struct place){ block, 0 }, 1);
	scroll_list(view, block, (size_t)MAX(MIN(bottom, usable) - painter->y, 1));
	paint(painter, view->top, block + 1, bottom);
	paint(painter, (struct place){ block + 1, 0 }, blocks, usable);
}

static struct place lines_above(struct flow flow, struct place place, int count)
{
	while (count-- > 0 && flow_step(flow, &place, false))
		continue;
	return place;
}

/* Returns the top line that leaves `below` lines under a place, or as many as the page has. */
static struct place top_for(struct flow flow, struct place place, int below, int height)
{
	while (below-- > 0 && flow_step(flow, &place, true))
		continue;
	return lines_above(flow, place, height - 1);
}

static void scroll_page(struct flow flow, int height)
{
	struct view *view = flow.view;
	struct place cursor = flow_cursor(view), top = cursor;

	if (is_before(view->top, lines_above(flow, cursor, 2 * height)) ||
	    (is_before(cursor, view->top) && view->top.block >= view->document.blocks.len)) {
		view->top = top_for(flow, cursor, height / 2, height);
		return;
	}
	/* The titles above a row come into view with it. */
	for (struct place above = cursor;
	     flow_step(flow, &above, false) && !flow_is_stop(flow, above);)
		top = above;
	if (is_before(top, view->top))
		view->top = top;
	top = lines_above(flow, cursor, height - 1);
	if (is_before(view->top, top))
		view->top = top;
	view->top = top_for(flow, view->top, height - 1, height);
}

static void mark_cursor(struct line *line)
{
	line_pad_to(line, line->limit);
	for (size_t i = 0; i < line->spans.len; i++) {
		unsigned *style = &line->spans.at[i].style;
		bool is_match = (*style & STYLE_ROLE_MASK) == STYLE_MATCH;

		*style = STYLE_REVERSE | (is_match ? STYLE_BOLD | STYLE_UNDERLINE : 0);
	}
}

static struct painter painter_of(const struct pane *pane, struct job *job)
{
	return (struct painter){ pane,
				 { pane->view, pane->canvas.width },
				 view_cell_format(pane->view),
				 .cursor_y = -1,
				 .job = job };
}

int pane_draw(const struct pane *pane, struct job *job)
{
	struct painter painter = painter_of(pane, job);
	struct view *view = pane->view;
	size_t blocks = view->document.blocks.len;
	int usable = pane->canvas.height - pane->margin;

	if (usable <= 0 || !blocks)
		return -1;
	if (flow_list_block(view) < blocks) {
		paint_list(&painter, flow_list_block(view));
	} else {
		scroll_page(painter.flow, usable);
		paint(&painter, view->top, blocks, pane->canvas.height);
	}
	if (!pane->show_cursor || painter.cursor_y < 0)
		return -1;
	mark_cursor(&pane->canvas.lines[painter.cursor_y]);
	return painter.cursor_y;
}

void pane_draw_top(const struct pane *pane, struct job *job)
{
	struct painter painter = painter_of(pane, job);

	paint(&painter, (struct place){ 0, 0 }, pane->view->document.blocks.len,
	      pane->canvas.height);
}

void pane_draw_whole_line(struct flow flow, struct place place, struct line *line, struct job *job)
{
	bool is_table = flow.view->document.blocks.at[place.block].kind == BLOCK_TABLE;
	struct pane pane = { flow.view, { line, is_table ? WHOLE_ROW_WIDTH : flow.width, 1 } };
	struct painter painter = painter_of(&pane, job);

	painter.cell_format.shift = 0;
	paint_block(&painter, place, 1);
}

const struct column *pane_column_at(struct flow flow, const struct table *table, int x,
				    struct job *job)
{
	struct cell_format cell_format = view_cell_format(flow.view);
	const struct column *column = NULL;
	struct grid grid;

	if (grid_open(&grid, table, &cell_format, 0, 0, flow.width, job))
		column = grid_column_at(&grid, x);
	grid_close(&grid);
	return column;
}
