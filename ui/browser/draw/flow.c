/* Counts the screen lines of a document's blocks, and moves the cursor through them. */
#include "ui/browser/draw/flow.h"

#include "src/base/number.h"

static size_t count_wrapped(struct text text, int width)
{
	size_t lines = 0;

	do {
		wrap_line(&text, width);
		lines++;
	} while (text.len);
	return lines;
}

static size_t fact_lines(struct flow flow, size_t block)
{
	const struct document *document = &flow.view->document;
	struct cell_format cell_format = view_cell_format(flow.view);
	struct line value = { .limit = NO_LIMIT };

	format_fact_value(&cell_format, &document->blocks.at[block], &value);

	size_t lines =
		count_wrapped(buffer_text(&value.bytes), flow.width - fact_indent(document, block));

	line_free(&value);
	return lines;
}

size_t flow_lines(struct flow flow, size_t block)
{
	struct block *at = &flow.view->document.blocks.at[block];

	if (at->kind == BLOCK_TABLE) {
		size_t shown = view_shown_rows(flow.view, block);

		return table_is_for_people(at->table) ? 1 + shown + (shown < table_rows(at->table))
						      : 0;
	}
	if (at->kind == BLOCK_HEADING)
		return block ? 2 : 1;
	if (at->kind == BLOCK_LINE)
		return 1;
	if (!at->text.at)
		return 0;
	if (!at->wrapped_lines || at->wrapped_width != flow.width) {
		at->wrapped_width = flow.width;
		at->wrapped_lines = at->kind == BLOCK_FACT ? fact_lines(flow, block)
							   : count_wrapped(at->text, flow.width);
	}
	return at->wrapped_lines;
}

bool flow_step(struct flow flow, struct place *place, bool forward)
{
	size_t blocks = flow.view->document.blocks.len;

	if (place->block >= blocks)
		return false;
	if (forward ? place->row + 1 < flow_lines(flow, place->block) : place->row > 0) {
		place->row = forward ? place->row + 1 : place->row - 1;
		return true;
	}
	for (size_t block = place->block; (forward ? ++block : --block) < blocks;) {
		size_t lines = flow_lines(flow, block);

		if (lines) {
			*place = (struct place){ block, forward ? 0 : lines - 1 };
			return true;
		}
	}
	return false;
}

size_t flow_list_block(const struct view *view)
{
	size_t block = 0;

	if (!view->ops->list)
		return view->document.blocks.len;
	while (block < view->document.blocks.len && !view->document.blocks.at[block].table)
		block++;
	return block;
}

bool flow_is_stop(struct flow flow, struct place place)
{
	const struct document *document = &flow.view->document;

	if (place.block >= document->blocks.len || place.row >= flow_lines(flow, place.block))
		return false;

	const struct block *block = &document->blocks.at[place.block];

	if (block->kind == BLOCK_TABLE)
		return place.row > 0;
	if (flow.view->ops->list || block->kind == BLOCK_HEADING)
		return false;
	return block->line ? block->line->width > 0 : block->text.len > 0;
}

static bool is_table(const struct view *view, size_t block)
{
	return block < view->document.blocks.len && view->document.blocks.at[block].table;
}

struct place flow_cursor(const struct view *view)
{
	return (struct place){ view->cursor.block,
			       view->cursor.row + is_table(view, view->cursor.block) };
}

void flow_set_cursor(struct view *view, struct place place)
{
	bool past_header = is_table(view, place.block) && place.row;

	view->cursor = (struct place){ place.block, place.row - past_header };
	view->placed = true;
}

static bool next_stop(struct flow flow, struct place *place, bool forward)
{
	struct place ahead = *place;

	while (flow_step(flow, &ahead, forward)) {
		if (flow_is_stop(flow, ahead)) {
			*place = ahead;
			return true;
		}
	}
	return false;
}

static struct place first_row_within(struct flow flow, int height)
{
	struct place place = { 0, 0 };

	for (int y = 1; y < height && flow_step(flow, &place, true); y++)
		if (is_table(flow.view, place.block) && place.row)
			return place;
	return (struct place){ 0, 0 };
}

void flow_place_cursor(struct flow flow, int height)
{
	struct view *view = flow.view;
	size_t blocks = view->document.blocks.len;

	if (!blocks)
		return;
	if (flow_list_block(view) < blocks)
		view->cursor.block = flow_list_block(view);
	else if (!view->placed)
		flow_set_cursor(view, first_row_within(flow, height));
	view->cursor.block = MIN(view->cursor.block, blocks - 1);

	struct place place = flow_cursor(view);

	place.row = MIN(place.row, MAX(flow_lines(flow, place.block), 1) - 1);
	if (!flow_is_stop(flow, place) && !next_stop(flow, &place, true))
		next_stop(flow, &place, false);
	flow_set_cursor(view, place);
}

bool flow_move(struct flow flow, bool forward)
{
	struct place place = flow_cursor(flow.view);
	bool moved = next_stop(flow, &place, forward);

	if (moved)
		flow_set_cursor(flow.view, place);
	return moved;
}

void flow_move_to_end(struct flow flow, bool last)
{
	size_t blocks = flow.view->document.blocks.len;
	struct place place = { 0, 0 };

	if (blocks && last)
		place = (struct place){ blocks - 1, MAX(flow_lines(flow, blocks - 1), 1) - 1 };
	if (flow_is_stop(flow, place) || next_stop(flow, &place, !last))
		flow_set_cursor(flow.view, place);
}

bool flow_on_more(const struct view *view)
{
	size_t block = view->cursor.block;

	return is_table(view, block) && view->cursor.row == view_shown_rows(view, block) &&
	       view->cursor.row < table_rows(view->document.blocks.at[block].table);
}
