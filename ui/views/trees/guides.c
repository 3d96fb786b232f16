/* Draws the lines and the breadcrumb that show a frame's place in its tree. */
#include "ui/views/trees/guides.h"

#include "ui/document/name_text.h"

enum {
	LEVEL_WIDTH = 2,
	NAME_ROOM = 24,
	CRUMB_WIDTH = 36,
	MOST_CRUMBS = 8,
};

/* The depth at the left edge: it follows the cursor, whose children stay in sight. */
static int left_depth(const struct outline *outline, int levels)
{
	size_t row = outline->view->cursor.row;

	if (outline->all_open || row >= outline->entries.len)
		return 0;
	return MAX(outline->entries.at[row].depth + 1 - levels, 0);
}

static const char *marker_of(const struct outline *outline, struct entry entry)
{
	if (entry.kind == ENTRY_CALL)
		return glyph("→", ">");
	if (!outline_can_open(outline, entry))
		return entry.depth ? glyph("─", "-") : " ";
	return outline_is_open(outline, entry) ? glyph("▾", "v") : glyph("▸", "+");
}

/* Draws the vertical lines of `count` ancestors, the last of which is `node`. */
static void draw_trunks(const struct outline *outline, uint32_t node, int count, struct line *line)
{
	if (count <= 0)
		return;
	draw_trunks(outline, outline->shown.tree->nodes.at[node].parent, count - 1, line);
	line_puts(line, STYLE_DIM, bitset_has(outline->continued, node) ? glyph("│ ", "| ") : "  ");
}

void draw_guides(const struct outline *outline, struct entry entry, struct line *line, int width)
{
	const struct node *nodes = outline->shown.tree->nodes.at;
	int levels = MAX((width - NAME_ROOM) / LEVEL_WIDTH, 2);
	int left = left_depth(outline, levels);
	int level = entry.depth - left;

	/* A row that lies beyond either edge says how deep it is. */
	if (level > levels) {
		line_pad_to(line, levels * LEVEL_WIDTH - 2);
		line_printf(line, STYLE_DIM, "%s%d", glyph("»", ">"), entry.depth);
	} else if (level <= 0 && left) {
		line_printf(line, STYLE_DIM, "%s%d", glyph("«", "<"), entry.depth);
	} else if (level > 0) {
		uint32_t node = outline_node(outline, entry);

		draw_trunks(outline, entry.kind == ENTRY_FRAME ? nodes[node].parent : node,
			    level - 1, line);
		line_puts(line, STYLE_DIM, entry.last ? glyph("└─", "`-") : glyph("├─", "|-"));
	}
	line_printf(line, outline_can_open(outline, entry) ? STYLE_PLAIN : STYLE_DIM, "%s ",
		    marker_of(outline, entry));
}

void draw_breadcrumb(const struct shown_tree *shown, uint32_t node, struct line *line, int width)
{
	const char *separator = glyph(" › ", " > ");
	uint32_t crumbs[MOST_CRUMBS];
	size_t count = 0;

	width -= (int)strlen("all > ") + ellipsis_width();
	for (; node != NONE && count < MOST_CRUMBS; node = shown->tree->nodes.at[node].parent) {
		width -= MIN(text_width(shown_tree_label(shown, node)), CRUMB_WIDTH) + 3;
		if (width < 0 && count)
			break;
		crumbs[count++] = node;
	}
	line_puts(line, STYLE_DIM, "all");
	if (node != NONE)
		line_printf(line, STYLE_DIM, "%s%s", separator, ellipsis());
	while (count--) {
		line_puts(line, STYLE_DIM, separator);
		line_name(line, count ? STYLE_PLAIN : STYLE_BOLD,
			  shown_tree_label(shown, crumbs[count]), CRUMB_WIDTH, NULL);
	}
}
