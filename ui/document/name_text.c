/* Shortens a function's name to fit a width, and highlights what the filter matched. */
#include "ui/document/name_text.h"

#include "src/base/number.h"
#include "src/names/labels.h"

/* Returns the start of the longest suffix that fits in `width`. */
static size_t tail_start(struct text text, int width)
{
	int excess = text_width(text) - MAX(width, 0);
	size_t from = 0;

	while (from < text.len && text_width(text_from(text, from)) > MAX(width, 0))
		from = text_fit(text, excess++);
	return from;
}

/* Returns the first "::" from which the rest fits, or else the last one. */
static size_t scope_start(struct text shown, int width)
{
	int left = text_width(shown);
	size_t from = 0;

	while (left > width) {
		size_t next = scope_end(shown, from ? from + 2 : 0);

		if (next >= shown.len || next == from)
			break;
		left -= text_width(text_slice(shown, from, next));
		from = next;
	}
	return from;
}

static void add_part(struct line *line, unsigned style, struct text shown, size_t from, size_t to,
		     const size_t match[2])
{
	size_t start = MIN(MAX(match[0], from), to), end = MIN(MAX(match[1], start), to);

	line_add(line, style, text_slice(shown, from, start));
	line_add(line, STYLE_MATCH | (style & ~(unsigned)STYLE_ROLE_MASK),
		 text_slice(shown, start, end));
	line_add(line, style, text_slice(shown, end, to));
}

struct text name_inner_scopes(struct text shown, int width)
{
	return text_fit(shown, width) == shown.len
		       ? shown
		       : text_from(shown, scope_start(shown, width - ellipsis_width()));
}

void line_name(struct line *line, unsigned style, struct text shown, int width,
	       struct pattern *highlight)
{
	line_name_from(line, style, shown, width, highlight, false);
}

void line_name_from(struct line *line, unsigned style, struct text shown, int width,
		    struct pattern *highlight, bool mid_scope)
{
	int mark = ellipsis_width();
	size_t match[2] = { 0, 0 };

	if (width <= 0)
		return;
	if (highlight && !pattern_find(highlight, shown, &match[0], &match[1]))
		match[0] = match[1] = 0;
	if (text_fit(shown, width) == shown.len) {
		add_part(line, style, shown, 0, shown.len, match);
		return;
	}

	if (width < mark) {
		add_part(line, style, shown, 0, text_fit(shown, width), match);
		return;
	}

	size_t from = scope_start(shown, width - mark);

	if (mid_scope && from) {
		size_t longer = tail_start(shown, width - mark);

		from = MIN(from, longer);
	}

	struct text rest = text_from(shown, from);
	int end = line->width + width;

	if (from)
		line_puts(line, style, ellipsis());
	if (text_fit(rest, end - line->width) < rest.len) {
		/* Even the unqualified name is too long, so its middle is left out. */
		int room = end - line->width - mark;

		if (room < 0)
			return;
		add_part(line, style, shown, from, from + text_fit(rest, room / 2), match);
		line_puts(line, style, ellipsis());
		from += tail_start(rest, end - line->width);
	}
	add_part(line, style, shown, from, shown.len, match);
}
