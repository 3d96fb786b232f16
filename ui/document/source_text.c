/* Expands the tabs of a source line, and shortens a path to its file's name. */
#include "ui/document/source_text.h"

#include <stdio.h>

#include "src/base/number.h"

enum {
	TAB_STOP = 4,
};

void line_source(struct line *line, unsigned style, struct text text)
{
	for (size_t tab; (tab = text_find(text, '\t')) < text.len;
	     text = text_from(text, tab + 1)) {
		line_add(line, style, text_slice(text, 0, tab));
		line_pad_to(line, (line->width / TAB_STOP + 1) * TAB_STOP);
	}
	line_add(line, style, text);
}

void line_source_place(struct line *line, struct text path, uint32_t number, int width)
{
	char digits[sizeof ":4294967295"];
	int room = MAX(width - snprintf(digits, sizeof digits, ":%u", number), ellipsis_width());
	size_t slash = text_find_last(path, '/');
	struct text name = slash < path.len ? text_from(path, slash + 1) : path;

	if (text_width(name) > room) {
		line_puts(line, STYLE_DIM, ellipsis());
		name = text_from(name,
				 text_fit(name, text_width(name) - (room - ellipsis_width())));
	}
	line_add(line, STYLE_DIM, name);
	line_puts(line, STYLE_PLAIN, digits);
}

struct text without_indentation(struct text text)
{
	while (text.len && (text.at[0] == ' ' || text.at[0] == '\t'))
		text = text_from(text, 1);
	return text;
}
