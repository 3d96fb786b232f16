/* Draws the boxes of a flame graph, and the line that describes the selected one. */
#include "ui/views/trees/flame/draw.h"

#include <math.h>

#include "src/names/labels.h"
#include "ui/document/figures.h"
#include "ui/document/name_text.h"

enum {
	ROOM_FOR_CHANGE = 14,
};

static const double least_change = 0.0005; /* what rounds to 0.0 is none */

static bool is_frame(const struct box *box)
{
	return !box->piece.count && box->piece.node != NONE;
}

static const char *shade(void)
{
	return glyph("░", ":");
}

static double change_of(const struct shown_tree *shown, const struct box *box)
{
	double delta = shown->alignment && is_frame(box)
			       ? path_delta(shown->alignment, box->piece.node)
			       : 0;

	return fabs(delta) < least_change ? 0 : delta;
}

static unsigned style_of(const struct shown_tree *shown, const struct box *box)
{
	double change = change_of(shown, box);

	if (box->matches)
		return STYLE_MATCH;
	if (!is_frame(box) || shown_tree_filter(shown) || (shown->alignment && change == 0))
		return STYLE_DIM;
	if (shown->alignment)
		return change > 0 ? STYLE_GROWTH : STYLE_SHRINKAGE;
	if (node_is_function(shown_tree_node(shown, box->piece.node))) {
		struct name_ref name = shown_tree_name(shown, box->piece.node).name;

		return scope_style(catalog_display(name.catalog, name.id, NAME_SHORT));
	}
	return scope_style(shown_tree_label(shown, box->piece.node));
}

/* In a narrow box the start of the function's own name says more than both its ends. */
static void add_label(struct line *line, unsigned style, struct text name, int width)
{
	size_t own = 0;

	for (size_t end; (end = scope_end(name, own)) + 2 < name.len;)
		own = end + 2;
	if (text_width(name) <= width || text_width(text_from(name, own)) + 3 <= width) {
		line_name(line, style, name, width, NULL);
		return;
	}
	name = text_from(name, own);
	line_add(line, style, text_slice(name, 0, text_fit(name, width)));
}

static void add_content(const struct shown_tree *shown, const struct box *box, unsigned style,
			int width, struct line *line)
{
	int end = line->width + width;
	double change = change_of(shown, box);

	if (box->matches && width > 1)
		line_puts(line, style, "*");
	if (change != 0 && width >= ROOM_FOR_CHANGE)
		line_printf(line, style, "%s ", figure_delta(change).text);
	else if (change != 0 && width > 1)
		line_puts(line, style, change > 0 ? "+" : "-");
	if (is_frame(box)) {
		add_label(line, style, shown_tree_label(shown, box->piece.node), end - line->width);
	} else if (box->piece.count) {
		struct figure count = figure_count(box->piece.count);
		int room = end - line->width - (int)strlen(count.text);

		if (room >= 0)
			line_printf(line, style, "%s%s", count.text, room >= 5 ? " more" : "");
	} else {
		add_label(line, style, TEXT("all"), width);
	}
	line_repeat(line, style, box->piece.count ? shade() : glyph("·", "."), end - line->width);
}

/* Brackets and dots show where it ends without colour, and other brackets which is selected. */
static void draw_box(const struct shown_tree *shown, const struct box *box, bool selected,
		     int width, struct line *line)
{
	unsigned style = style_of(shown, box) | (selected ? STYLE_REVERSE | STYLE_BOLD : 0);

	line_pad_to(line, box->x);
	if (width < 2) {
		const char *pool = box->matches ? "*" : shade();

		line_repeat(line, style, selected ? glyph("»", ">") : pool, width);
		return;
	}
	line_puts(line, style, selected ? glyph("»", ">") : box->piece.count ? shade() : "[");
	add_content(shown, box, style, width - 2, line);
	line_puts(line, style, selected ? glyph("«", "<") : box->piece.count ? shade() : "]");
}

void draw_boxes(const struct outline *outline, const struct boxes *boxes, uint32_t selected,
		int first_depth, const struct canvas *canvas)
{
	for (uint32_t i = 0; i < boxes->all.len; i++) {
		const struct box *box = &boxes->all.at[i];
		int y = box->depth - first_depth;
		int end = box->x + box->width;

		if (y < 0 || y >= canvas->height)
			continue;
		if (i + 1 < boxes->all.len && box[1].depth == box->depth)
			end = MIN(end, box[1].x);
		draw_box(&outline->shown, box, i == selected, end - box->x, &canvas->lines[y]);
	}
}

static void add_weight(const struct outline *outline, enum side_index side, const char *word,
		       uint64_t weight, struct line *line)
{
	struct cell_format cell_format = view_cell_format(outline->view);
	struct column column = { .unit = UNIT_WEIGHT,
				 .in_bytes = shown_tree_has(&outline->shown, TRAIT_BYTES) };

	line_printf(line, STYLE_DIM, "%s%s ", line->width ? "  " : "", word);
	format_cell(&cell_format, &column,
		    cell_part(weight, outline->shown.sides[side].tree->whole), NO_LIMIT, line);
}

static void add_change(const struct outline *outline, uint32_t node, struct line *line)
{
	struct cell_format cell_format = view_cell_format(outline->view);
	struct buffer text = { 0 };

	line_puts(line, STYLE_PLAIN, "  ");
	format_cell(&cell_format, &(struct column){ .unit = UNIT_DELTA },
		    shown_tree_change(&outline->shown, node, cell_format.counts, &text), NO_LIMIT,
		    line);
	buffer_free(&text);
}

static void describe_frame(const struct outline *outline, uint32_t node, struct line *line)
{
	const struct shown_tree *shown = &outline->shown;
	bool upright = !shown_tree_has(shown, SHOWN_INVERTED);
	struct cell remark = shown_tree_remark(shown, node);

	for (enum side_index side = 0; side < SIDES; side++) {
		const struct node *own = shown_tree_node_on(shown, node, side);
		const char *word = side == SIDE_BASE ? "base" : "new";

		if (own)
			add_weight(outline, side, shown->alignment ? word : "total", own->total,
				   line);
	}
	if (shown->alignment) {
		add_change(outline, node, line);
	} else if (upright && !shown_tree_has(shown, SHOWN_SCOPES)) {
		add_weight(outline, SIDE_NEW, "self", shown_tree_node(shown, node)->self, line);
	} else if (upright && !node_is_function(shown_tree_node(shown, node))) {
		const struct reach *reach = shown_tree_reach(shown, node, SIDE_NEW);

		line_printf(line, STYLE_PLAIN, "  %s of %s ran", figure_count(reach->ran).text,
			    figure_count(reach->functions).text);
	}
	line_puts(line, STYLE_PLAIN, "  ");
	if (remark.known)
		line_printf(line, remark.style, "%.*s  ", TEXT_ARG(remark.text));
	line_name(line, STYLE_BOLD, shown_tree_label(shown, node), line->limit - line->width, NULL);
}

void describe_box(const struct outline *outline, const struct box *box, struct line *line)
{
	const struct shown_tree *shown = &outline->shown;

	if (is_frame(box)) {
		describe_frame(outline, box->piece.node, line);
		return;
	}
	if (shown->alignment)
		line_printf(line, STYLE_PLAIN, "%s, as the mean of both sides",
			    figure_share(share_of(box->weight, shown->tree->whole)).text);
	else
		add_weight(outline, SIDE_NEW, "total", box->weight, line);
	if (box->piece.count)
		line_printf(line, STYLE_PLAIN, "  %s narrow frame%s; z shows %s",
			    figure_count(box->piece.count).text, plural(box->piece.count),
			    box->piece.count == 1 ? "it" : "them");
}
