/* Writes the lines above a flame graph, and the one below it that describes the selected box. */
#include "ui/views/trees/flame/captions.h"

#include "ui/document/figures.h"
#include "ui/document/name_text.h"
#include "ui/views/trees/guides.h"

enum {
	LINES_PER_NOTE = 8, /* Notes take at most one line in this many. */
};

/* Says what the graph shows. With `may_skip`, what could be guessed is left out. */
static void draw_heading(const struct shown_tree *shown, const struct box *top, bool may_skip,
			 struct line *line)
{
	if (top->piece.node != NONE)
		draw_breadcrumb(shown, top->piece.node, line, line->limit);
	else if (!top->weight)
		line_puts(line, STYLE_PLAIN, "There is nothing to draw: the weight here is 0.");
	else if (shown->alignment)
		line_puts(line, STYLE_DIM, "Width is the mean of both profiles; + grew, - shrank.");
	else if (shown_tree_has(shown, SHOWN_INVERTED))
		line_puts(line, STYLE_DIM,
			  "Width is self weight; a function's callers are below it.");
	else if (!may_skip)
		line_puts(line, STYLE_DIM,
			  shown_tree_has(shown, SHOWN_SCOPES)
				  ? "Functions by namespace, class or file; width is weight."
				  : "Width is total weight; callees are below their caller.");
}

/* Adds the words at the right end of the line, if there is room, and frees them. */
static void add_at_right(struct line *words, struct line *line)
{
	if (words->width && line->width + words->width <= line->limit) {
		line_pad_to(line, line->limit - words->width);
		line_append(line, words);
	}
	line_free(words);
}

int draw_preamble(const struct outline *outline, const struct boxes *boxes,
		  const struct canvas *canvas)
{
	const struct document *document = &outline->view->document;
	int most = canvas->height / LINES_PER_NOTE;
	struct line scale = { .limit = NO_LIMIT };

	if (boxes_are_magnified(boxes))
		line_printf(&scale, STYLE_PLAIN, "  Magnified %.1f times",
			    (double)boxes->all.at[0].weight / (double)boxes->in_sight);
	canvas->lines[0].limit -= scale.width;
	draw_heading(&outline->shown, boxes->all.at,
		     most && !scale.width && document->blocks.at[0].kind == BLOCK_NOTE,
		     canvas->lines);
	canvas->lines[0].limit += scale.width;
	add_at_right(&scale, canvas->lines);

	int y = canvas->lines[0].width > 0;

	most += y;
	for (size_t i = 0; i < document->blocks.len; i++) {
		const struct block *block = &document->blocks.at[i];

		for (struct text rest = block->text;
		     block->kind == BLOCK_NOTE && rest.len && y < most;)
			line_add(&canvas->lines[y++], block->style,
				 wrap_line(&rest, canvas->width));
	}
	return y;
}

void add_hidden_rows(int above, int below, struct line *line)
{
	struct line words = { .limit = NO_LIMIT };

	if (above)
		line_printf(&words, STYLE_DIM, "  %s %d row%s", glyph("↑", "^"), above,
			    plural((uint64_t)above));
	if (below)
		line_printf(&words, STYLE_DIM, "  %s %d row%s", glyph("↓", "v"), below,
			    plural((uint64_t)below));
	add_at_right(&words, line);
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
		struct reach reach = shown_tree_reach(shown, node, SIDE_NEW);

		line_printf(line, STYLE_PLAIN, "  %s of %s functions ran",
			    figure_count(reach.functions.ran).text,
			    figure_count(reach.functions.all).text);
	}
	line_puts(line, STYLE_PLAIN, "  ");
	if (remark.known)
		line_printf(line, remark.style, "%.*s  ", TEXT_ARG(remark.text));
	line_name(line, STYLE_BOLD, shown_tree_label(shown, node), line->limit - line->width, NULL);
}

void describe_box(const struct outline *outline, const struct box *box, struct line *line)
{
	const struct shown_tree *shown = &outline->shown;

	if (box_is_frame(box)) {
		describe_frame(outline, box->piece.node, line);
		return;
	}
	if (shown->alignment)
		line_printf(line, STYLE_PLAIN, "%s (the mean of both profiles)",
			    figure_share(share_of(box->weight, shown->tree->whole)).text);
	else
		add_weight(outline, SIDE_NEW, "total", box->weight, line);
	if (box->piece.count)
		line_printf(line, STYLE_PLAIN, "  %s frame%s too narrow to draw; z shows %s",
			    figure_count(box->piece.count).text, plural(box->piece.count),
			    box->piece.count == 1 ? "it" : "them");
}
