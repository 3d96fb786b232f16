/* Draws one trace's entries along the axis. */
#include "ui/views/timeline/strip.h"

#include "ui/document/name_text.h"

enum {
	NAMED_FROM = 6, /* An entry that has this many cells shows its name. */
};

/* A screen cell that covers several entries shows the most prominent of them. */
enum prominence {
	UNMATCHED,
	ORDINARY,
	MATCHED,
	SELECTED,
};

static enum prominence prominence_of(const struct strip *strip, name_id name)
{
	if (name == strip->selected)
		return SELECTED;
	if (!readable_name_is_kept(strip->names, strip->matches, name))
		return UNMATCHED;
	return strip->matches->names[PATTERN_FILTER] ? MATCHED : ORDINARY;
}

name_id strip_name_at(const struct strip *strip, const struct axis *axis, int cell)
{
	uint32_t from = axis_position(axis, cell);
	uint32_t until = MIN(MAX(axis_position(axis, cell + 1), from + 1), strip->trace->count);

	if (from >= until)
		return NONE;

	const name_id *entries =
		&study_profile(strip->study)->traces.entries.at[strip->trace->first];
	name_id shown = entries[from];
	enum prominence most = prominence_of(strip, shown);

	for (uint32_t position = from + 1; position < until; position++)
		if (prominence_of(strip, entries[position]) > most) {
			shown = entries[position];
			most = prominence_of(strip, shown);
		}
	return shown;
}

/* Scopes differ in shade as well as in colour, for terminals that have none. */
static const char *fill_of(enum prominence prominence, unsigned scope)
{
	switch (prominence) {
	case SELECTED:
		return glyph("◆", "@");
	case MATCHED:
		return glyph("█", "#");
	case UNMATCHED:
		return glyph("·", ".");
	default:
		return scope % 3 == 0   ? glyph("▓", "=")
		       : scope % 3 == 1 ? glyph("▒", "-")
					: glyph("░", "~");
	}
}

static void draw_entry(const struct strip *strip, name_id name, int width, struct line *line)
{
	struct name_ref shown = readable_name(strip->names, name);
	enum prominence prominence = prominence_of(strip, name);
	unsigned scope = scope_style(catalog_display(shown.catalog, shown.id, NAME_SHORT));
	const unsigned styles[] = { [UNMATCHED] = STYLE_DIM,
				    [ORDINARY] = scope,
				    [MATCHED] = STYLE_MATCH,
				    [SELECTED] = STYLE_BOLD };
	int end = line->width + width;

	if (width < NAMED_FROM) {
		line_repeat(line, styles[prominence], fill_of(prominence, scope), width);
		return;
	}
	line_puts(line, styles[prominence],
		  prominence >= MATCHED ? fill_of(prominence, scope) : glyph("▌", "|"));
	line_name(line, styles[prominence],
		  catalog_display(shown.catalog, shown.id, study_query(strip->study)->form),
		  width - 1, NULL);
	line_pad_to(line, end);
}

void strip_draw(const struct strip *strip, const struct axis *axis, struct line *line)
{
	uint32_t selected =
		trace_position(&study_profile(strip->study)->traces, strip->trace, strip->selected);
	int marked = selected == NONE ? 0 : axis_cell(axis, selected);
	int origin = line->width + 1;
	/* Widths differ by a cell, so the narrowest entry decides whether any shows a name. */
	int widest = (uint64_t)axis->span * NAMED_FROM <= (uint64_t)axis->cells ? axis->cells : 1;

	line_puts(line, STYLE_BOLD, marked < 0 ? axis_arrow(true) : " ");
	for (int cell = 0, width; cell < axis->cells; cell += width) {
		name_id name = strip_name_at(strip, axis, cell);

		if (name == NONE)
			break;
		for (width = 1; width < widest && cell + width < axis->cells &&
				axis_position(axis, cell + width) == axis_position(axis, cell);)
			width++;
		draw_entry(strip, name, width, line);
	}
	if (marked == axis->cells) {
		line_pad_to(line, origin + axis->cells);
		line_puts(line, STYLE_BOLD, axis_arrow(false));
	}
}
