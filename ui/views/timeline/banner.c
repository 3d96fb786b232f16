/* Draws the lanes above the list of traced functions. */
#include "ui/document/figures.h"
#include "ui/views/compare/header.h"
#include "ui/views/timeline/lanes.h"

#define AXIS_TITLE "first-call order"

enum {
	FILE_NAME_SHARE = 4, /* a file's name takes at most this fraction of the width */
	SHORTEST_FILE_NAME = 8,
};

static void line_summary(struct line *line, const struct view *view, size_t side)
{
	const struct lanes *lanes = view->state;
	const struct trace_set *set = lanes_traces(lanes, side);
	size_t unnamed = lanes->timelines[side].unnamed;
	uint64_t seen = MAX(set->stream_size, set->traces.len);

	if (lanes->sides > 1)
		line_printf(line, STYLE_BOLD, "%-4s  ", side_word((enum side_index)side));
	line_printf(line, STYLE_PLAIN, "%s trace%s", figure_count(set->traces.len).text,
		    plural(set->traces.len));
	if (seen > set->traces.len)
		line_printf(line, STYLE_PLAIN, ", sampled from %s", figure_count(seen).text);
	if (unnamed)
		line_printf(line, STYLE_WARNING, "; %s %s no function name",
			    figure_count(unnamed).text,
			    unnamed == 1 ? "entry has" : "entries have");
	if (lanes->sides > 1)
		line_printf(line, STYLE_BOLD, "  %s",
			    compared_title(view->session, (enum side_index)side));
}

void lanes_add_summaries(struct view *view)
{
	const struct lanes *lanes = view->state;
	struct document *document = &view->document;

	for (size_t side = 0; side < lanes->sides; side++) {
		const char *prefix = side + 1 < lanes->sides ? "base_" : "";
		const struct trace_set *set = lanes_traces(lanes, side);
		struct line *line = view->session->browsing ? NULL : document_line(document);

		if (line)
			line_summary(line, view, side);
		document_fact(document, document_printf(document, "%straces", prefix), NULL,
			      UNIT_COUNT, cell_count(set->traces.len));
		document_fact(document, document_printf(document, "%sstream_size", prefix), NULL,
			      UNIT_COUNT, cell_count(set->stream_size));
		document_fact(document, document_printf(document, "%sunnamed", prefix), NULL,
			      UNIT_COUNT, cell_count(lanes->timelines[side].unnamed));
	}
}

/* Each side has a summary above the ruler, and the selection's range below the lanes. */
static int rows_beside_lanes(const struct lanes *lanes)
{
	return lanes_first_row(lanes) + (int)lanes->sides;
}

int lanes_height(const struct view *view, int height)
{
	struct lanes *lanes = view->state;
	int room = (height + 1) / 2 - rows_beside_lanes(lanes);

	lanes->shown = MIN(lanes->count, (size_t)MAX(room, 0));
	return lanes->shown ? rows_beside_lanes(lanes) + (int)lanes->shown : 0;
}

static int number_width(const struct lanes *lanes)
{
	size_t most = MAX(lanes_traces(lanes, 0)->traces.len,
			  lanes_traces(lanes, lanes->sides - 1)->traces.len);
	int digits = 1;

	for (; most >= 10; most /= 10)
		digits++;
	return digits;
}

/* The names of a program's runs differ at their end, so that is the part that stays. */
static void line_file(struct line *line, const char *path, size_t most)
{
	const char *slash = strrchr(path, '/');
	struct text name = text_of(slash ? slash + 1 : path);

	if (name.len > most && text_ends_with(name, TEXT(".profraw")))
		name.len -= strlen(".profraw");
	if (name.len > most) {
		line_puts(line, STYLE_DIM, "..");
		name = text_from(name, name.len - most + 2);
		while (name.len && ((uint8_t)name.at[0] & 0xc0) == 0x80)
			name = text_from(name, 1);
	}
	line_add(line, STYLE_PLAIN, name);
}

static void line_label(struct line *line, const struct lanes *lanes, struct lane lane, int width)
{
	const struct trace *trace = &lanes_traces(lanes, lane.side)->traces.at[lane.trace];

	if (lanes->sides > 1 || !trace->file)
		line_printf(line, STYLE_PLAIN, "%-5s ",
			    lanes->sides > 1 ? side_word((enum side_index)lane.side) : "trace");
	line_printf(line, STYLE_PLAIN, "%*zu ", number_width(lanes), lane.trace + 1);
	if (trace->file)
		line_file(line, trace->file,
			  (size_t)MAX(width / FILE_NAME_SHARE, SHORTEST_FILE_NAME));
	if (trace->file && trace->weight == 1)
		return;
	line_puts(line, STYLE_DIM, " weight ");
	line_puts(line, STYLE_PLAIN, figure_compact(trace->weight).text);
}

static void scroll_to_cursor(struct lanes *lanes)
{
	if (lanes->focused)
		lanes->top = MAX(MIN(lanes->top, lanes->cursor),
				 saturating_subtract(lanes->cursor + 1, lanes->shown));
	lanes->top = MIN(lanes->top, lanes->count - lanes->shown);
}

/* The labels decide where the axis starts. A cell on each side of it is for an arrow. */
static void draw_labels(struct lanes *lanes, struct line *lines, int width)
{
	int widest = (int)strlen(AXIS_TITLE) + 1;

	for (size_t row = 0; row < lanes->shown; row++) {
		line_label(&lines[row], lanes, lanes_lane(lanes, lanes->top + row), width);
		widest = MAX(widest, lines[row].width);
	}
	lanes->label_width = widest + 2;
	lanes->axis.cells = MAX(width - lanes->label_width - 1, 1);
}

static void draw_range(const struct view *view, size_t side, struct line *line)
{
	const struct lanes *lanes = view->state;
	const struct trace_positions *positions = lanes_selected(view, side);

	if (!positions)
		return;
	line_printf(line, STYLE_DIM, "%s range",
		    lanes->sides > 1 ? side_word((enum side_index)side) : "selected");
	line_pad_to(line, lanes->label_width);
	axis_draw_range(&lanes->axis, positions, line);
}

void lanes_draw(struct view *view, const struct canvas *canvas)
{
	struct lanes *lanes = view->state;
	struct line *ruler = &canvas->lines[lanes->sides], *lines = ruler + 1;

	scroll_to_cursor(lanes);
	draw_labels(lanes, lines, canvas->width);
	lanes_follow_selection(view);
	for (size_t side = 0; side < lanes->sides; side++) {
		line_summary(&canvas->lines[side], view, side);
		draw_range(view, side, &lines[lanes->shown + side]);
	}
	line_puts(ruler, STYLE_BOLD, AXIS_TITLE);
	line_pad_to(ruler, lanes->label_width);
	axis_draw_ruler(&lanes->axis, ruler);
	for (size_t row = 0; row < lanes->shown; row++) {
		struct strip strip = lanes_strip(view, lanes_lane(lanes, lanes->top + row));
		bool has_cursor = lanes->focused && lanes->top + row == lanes->cursor;

		line_pad_to(&lines[row], lanes->label_width - 2);
		if (has_cursor)
			line_add_flags(&lines[row], STYLE_REVERSE);
		line_pad_to(&lines[row], lanes->label_width - 1);
		strip_draw(&strip, &lanes->axis, &lines[row]);
	}
}
