/* Maps trace positions to screen cells, and draws the ruler and ranges. */
#include "ui/views/timeline/axis.h"

#include "ui/document/figures.h"

enum {
	CELLS_PER_TICK = 10, /* at least */
};

int axis_cell(const struct axis *axis, uint32_t position)
{
	if (!axis_shows(axis, position))
		return position < axis->start ? -1 : axis->cells;

	uint64_t offset = position - axis->start, cells = (uint64_t)axis->cells;

	if (axis->span < cells)
		return (int)howmany(offset * cells, axis->span);
	return (int)(((offset + 1) * cells - 1) / axis->span);
}

/* 1, 2 or 5 times a power of ten. */
static uint64_t tick_step(const struct axis *axis)
{
	static const unsigned multiples[] = { 1, 2, 5 };

	for (uint64_t power = 1;; power *= 10)
		for (size_t i = 0; i < COUNT_OF(multiples); i++)
			if (power * multiples[i] * (uint64_t)axis->cells >=
			    (uint64_t)axis->span * CELLS_PER_TICK)
				return power * multiples[i];
}

void axis_draw_ruler(const struct axis *axis, struct line *line)
{
	const char *rule = glyph("─", "-");
	uint64_t step = tick_step(axis), end = (uint64_t)axis->start + axis->span;
	int origin = line->width;

	for (uint64_t tick = roundup(axis->start, step); tick < end; tick += step) {
		struct figure label = figure_count(tick);
		int cell = axis_cell(axis, (uint32_t)tick), drawn = line->width - origin;

		if (cell < drawn || cell + (int)strlen(label.text) > axis->cells)
			continue;
		line_repeat(line, STYLE_DIM, rule, MAX(cell - drawn - 1, 0));
		line_pad_to(line, origin + cell);
		line_puts(line, STYLE_PLAIN, label.text);
		line_pad_to(line, MIN(line->width + 1, origin + axis->cells));
	}
	line_repeat(line, STYLE_DIM, rule, origin + axis->cells - line->width);
}

const char *axis_arrow(bool before)
{
	return before ? glyph("◀", "<") : glyph("▶", ">");
}

void axis_draw_range(const struct axis *axis, const struct trace_positions *positions,
		     struct line *line)
{
	int first = axis_cell(axis, positions->first), last = axis_cell(axis, positions->last);
	int median = axis_cell(axis, positions->median);
	int dot = MAX(MIN(median, axis->cells - 1), 0);

	for (int cell = 0; cell <= MAX(MIN(last, axis->cells - 1), dot); cell++) {
		if (cell == dot)
			line_puts(line, STYLE_KEY,
				  cell == median ? glyph("●", "o") : axis_arrow(median < 0));
		else if (cell == first)
			line_puts(line, STYLE_BAR, glyph("├", "|"));
		else if (cell == last)
			line_puts(line, STYLE_BAR, glyph("┤", "|"));
		else
			line_puts(line, STYLE_BAR, cell < first ? " " : glyph("─", "-"));
	}
}
