/* Turns cells and facts into styled text for the screen and for text reports. */
#include "ui/document/cell_format.h"

#include <inttypes.h>

#include "src/base/number.h"
#include "ui/document/figures.h"
#include "ui/document/name_text.h"

static struct figure count_within(uint64_t count, int width)
{
	struct figure exact = figure_count(count);

	return (int)strlen(exact.text) <= width ? exact : figure_compact(count);
}

static struct figure figure_of_cell(const struct cell_format *cell_format,
				    const struct column *column, struct cell cell, int width)
{
	switch (column->unit) {
	case UNIT_WEIGHT:
		if (!cell_format->counts)
			return figure_share(share_of(cell.count, cell.whole));
		return column->in_bytes ? figure_bytes((double)cell.count)
					: count_within(cell.count, width);
	case UNIT_SHARE:
	case UNIT_RUNNING:
		return figure_share(share_of(cell.count, cell.whole));
	case UNIT_BYTES:
		return figure_bytes((double)cell.count);
	case UNIT_REAL:
		return figure_real(cell.real);
	case UNIT_REAL_BYTES:
		return figure_bytes(cell.real);
	case UNIT_MILLISECONDS:
		return figure_milliseconds(cell.real);
	case UNIT_FRACTION:
		return figure_share(cell.real);
	case UNIT_DELTA:
		return figure_delta(cell.real);
	default:
		return count_within(cell.count, width);
	}
}

static void add_text(struct line *line, unsigned style, struct text text, int width)
{
	bool marked = text_fit(text, width) < text.len && width >= ellipsis_width();

	if (marked)
		width -= ellipsis_width();
	line_add(line, style, text_slice(text, 0, text_fit(text, width)));
	if (marked)
		line_puts(line, style, ellipsis());
}

void format_cell(const struct cell_format *cell_format, const struct column *column,
		 struct cell cell, int width, struct line *line)
{
	unsigned style = cell.style;

	if (cell.known && column->unit == UNIT_DELTA && !style && delta_is_visible(cell.real))
		style = cell.real > 0 ? STYLE_GROWTH : STYLE_SHRINKAGE;
	if (cell.text.at) {
		add_text(line, style, cell.text, width);
	} else if (!cell.known) {
		return;
	} else if (column->unit == UNIT_HEX) {
		line_printf(line, style, "0x%016" PRIx64, cell.count);
	} else if (column->unit == UNIT_FLAG) {
		line_puts(line, style ? style : STYLE_DIM, cell.count ? column->id : "");
	} else if (column->unit == UNIT_SIGNED && cell.integer < 0) {
		line_printf(line, style, "-%s", count_within(-cell.count, width - 1).text);
	} else {
		line_puts(line, style, figure_of_cell(cell_format, column, cell, width).text);
	}
}

void format_name(const struct cell_format *cell_format, struct cell cell, struct text shown,
		 const struct row_labels *others, int width, struct line *line)
{
	if (width > 2 && cell.name.catalog && catalog_is_bad(cell.name.catalog, cell.name.id)) {
		line_puts(line, STYLE_WARNING, "! ");
		width -= 2;
	}
	line_name_from(
		line, cell.style, shown, width, cell_format->highlight,
		others && row_labels_share_end(others, shown, name_inner_scopes(shown, width)));
}

static bool is_fact(const struct document *document, size_t block)
{
	return block < document->blocks.len && document->blocks.at[block].kind == BLOCK_FACT;
}

int fact_indent(const struct document *document, size_t block)
{
	/* A run of thousands of facts must not take quadratic time. */
	const size_t neighbours = 40;
	size_t first = block;
	int widest = 0;

	while (block - first < neighbours && is_fact(document, first - 1))
		first--;
	for (size_t i = first; i <= block + neighbours && is_fact(document, i); i++)
		widest = MAX(widest, text_width(document->blocks.at[i].text));
	return widest + 2;
}

void format_fact_value(const struct cell_format *cell_format, const struct block *fact,
		       struct line *line)
{
	struct cell cell = fact->cell;
	struct column column = { .unit = fact->unit };

	if (cell.name.catalog)
		format_name(cell_format, cell,
			    catalog_display(cell.name.catalog, cell.name.id, cell_format->form),
			    NULL, NO_LIMIT, line);
	else if (!cell.known && !cell.text.at)
		line_puts(line, STYLE_DIM, "unknown");
	else if (fact->unit == UNIT_FLAG && !cell.text.at)
		line_puts(line, cell.style, cell.count ? "yes" : "no");
	else
		format_cell(cell_format, &column, cell, NO_LIMIT, line);
}
