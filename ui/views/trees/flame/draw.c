/* Draws the boxes of a flame graph. */
#include "ui/views/trees/flame/draw.h"

#include <math.h>

#include "ui/document/figures.h"

enum {
	ROOM_FOR_CHANGE = 14,
	ROOM_FOR_BRACKETS = 10, /* Narrower boxes share an edge with the next. */
};

static const double least_change = 0.0005; /* what rounds to 0.0 is none */

/* Draws the boxes from left to right, and row by row. */
struct painter {
	const struct shown_tree *shown;
	const struct boxes *boxes;
	uint32_t selected;
	bool with_shares;
	struct lettering lettering;
	struct box_label label;
};

static struct text label_of(const void *shown, uint32_t node)
{
	return shown_tree_label(shown, node);
}

static bool is_recursive(const void *shown, uint32_t node)
{
	return shown_tree_node(shown, node)->flags & NODE_RECURSIVE;
}

struct lettering screen_lettering(const struct shown_tree *shown)
{
	return (struct lettering){ shown,      label_of,   is_recursive,   text_fit,
				   text_width, ellipsis(), glyph("›", ">") };
}

static const char *shade(void)
{
	return glyph("░", ":");
}

static double change_of(const struct shown_tree *shown, const struct box *box)
{
	double delta = shown->alignment && box_is_frame(box)
			       ? path_delta(shown->alignment, box->piece.node)
			       : 0;

	return fabs(delta) < least_change ? 0 : delta;
}

/* Whether the filter matches a frame, or any frame within a pool. */
static bool holds_match(const struct boxes *boxes, const struct shown_tree *shown,
			struct piece piece)
{
	if (!shown_tree_filter(shown))
		return false;
	if (!piece.count)
		return piece.node != NONE && shown_tree_matches(shown, piece.node);
	for (uint32_t i = 0; i < piece.count; i++) {
		uint32_t root = boxes->siblings->nodes[piece.first + i];

		for (uint32_t node = root; node < tree_end(shown->tree, root); node++)
			if (shown->tree->nodes.at[node].total && shown_tree_matches(shown, node))
				return true;
	}
	return false;
}

void mark_matches(struct boxes *boxes, const struct shown_tree *shown)
{
	for (size_t i = 0; i < boxes->all.len; i++)
		boxes->all.at[i].matches = holds_match(boxes, shown, boxes->all.at[i].piece);
}

static unsigned style_of(const struct shown_tree *shown, const struct box *box)
{
	/* These differ in hue, on a terminal of eight colours too. */
	static const unsigned hues[BOX_COLOURS] = { 0, 1, 2, 3, 7 };
	double change = change_of(shown, box);

	if (!box_is_frame(box) || shown_tree_filter(shown) || (shown->alignment && change == 0))
		return STYLE_DIM;
	if (shown->alignment)
		return change > 0 ? STYLE_GROWTH : STYLE_SHRINKAGE;
	return STYLE_SCOPE + hues[box->colour];
}

/* Fills the line up to column `end` with the box's change, its label and its share. */
static void add_content(struct painter *painter, uint32_t index, unsigned style, int end,
			struct line *line)
{
	const struct box *box = &painter->boxes->all.at[index];
	struct figure share = figure_share(share_of(box->weight, painter->shown->tree->whole));
	double change = change_of(painter->shown, box);
	int width = end - line->width;

	if (change != 0 && width >= ROOM_FOR_CHANGE)
		line_printf(line, style, "%s ", figure_delta(change).text);
	else if (change != 0 && width > 1)
		line_puts(line, style, change > 0 ? "+" : "-");
	if (box_is_frame(box)) {
		if (end - line->width > 2 && is_recursive(painter->shown, box->piece.node))
			line_puts(line, style, glyph("↺", "@"));
		label_frame(&painter->label, &painter->lettering, painter->boxes, index,
			    end - line->width);
		line_add(line, style, buffer_text(&painter->label.text));
	} else if (box->piece.count) {
		label_pool(&painter->label, box->piece.count, end - line->width);
		line_add(line, style, buffer_text(&painter->label.text));
	} else {
		line_printf(line, style, "%.*s", width, "all");
	}
	if (painter->with_shares && end - line->width > (int)strlen(share.text))
		line_printf(line, style, " %s", share.text);
	line_repeat(line, style, box->piece.count ? shade() : glyph("·", "-"), end - line->width);
}

/* Whether a narrow frame leaves its right edge to the frame that touches it, to gain a letter. */
static bool shares_edge(const struct painter *painter, uint32_t index)
{
	const struct box *box = &painter->boxes->all.at[index];

	return index && index + 1 < painter->boxes->all.len && box->width < ROOM_FOR_BRACKETS &&
	       box[1].depth == box->depth && box[1].x == box->x + box->width && box_is_frame(box) &&
	       box_is_frame(box + 1) && painter->selected != index;
}

static bool is_cut_off(const struct boxes *boxes, const struct box *box)
{
	return box->offset + box->weight > boxes->in_sight;
}

/* Brackets and dots show where it ends without colour, and other brackets which is selected. */
static void draw_box(struct painter *painter, uint32_t index, struct line *line)
{
	const struct box *box = &painter->boxes->all.at[index];
	bool selected = index == painter->selected, matches = box->matches;
	unsigned style = (matches ? STYLE_MATCH : style_of(painter->shown, box)) |
			 (selected ? STYLE_REVERSE | STYLE_BOLD : 0);
	int width = box_width(painter->boxes, index);
	const char *left = index && shares_edge(painter, index - 1) ? "|" : "[";
	const char *right = shares_edge(painter, index) ? "" : "]";

	if (selected) {
		left = glyph("»", ">");
		right = glyph("«", "<");
	} else if (box->piece.count || width < 2) {
		left = matches && width < 2 ? "*" : shade();
		right = "";
	}
	if (is_cut_off(painter->boxes, box))
		right = glyph("→", "~");
	line_pad_to(line, box->x);
	line_repeat(line, style, left, width > 0);
	if (width < 2)
		return;

	int end = box->x + width - (*right != '\0');

	if (matches && end - line->width >= (box->piece.count ? 1 : 2))
		line_puts(line, style, "*");
	add_content(painter, index, style, end, line);
	line_puts(line, style, right);
}

void draw_boxes(const struct outline *outline, const struct boxes *boxes, uint32_t selected,
		int first_depth, const struct canvas *canvas)
{
	const struct shown_tree *shown = &outline->shown;
	struct painter painter = { shown, boxes, selected,
				   !shown_tree_has(shown, SHOWN_PAIRED | SHOWN_COUNTS),
				   screen_lettering(shown) };

	for (uint32_t i = 0; i < boxes->all.len; i++) {
		int y = boxes->all.at[i].depth - first_depth;

		if (y >= 0 && y < canvas->height)
			draw_box(&painter, i, &canvas->lines[y]);
	}
	buffer_free(&painter.label.text);
}
