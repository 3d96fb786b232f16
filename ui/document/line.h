/* One line of styled text, for the screen or a report. Whatever is added is escaped and clipped
 * here, so no other code has to trust a name or count cells. */
#ifndef PGO_UI_DOCUMENT_LINE_H
#define PGO_UI_DOCUMENT_LINE_H

#include <limits.h>

#include "src/base/buffer.h"
#include "src/base/vec.h"

enum {
	SCOPE_COLOURS = 8,
	NO_LIMIT = INT_MAX / 2,
};

/* A style is a role, to which the flags may be added. */
enum {
	STYLE_PLAIN,
	STYLE_DIM,
	STYLE_HEADING,
	STYLE_KEY,
	STYLE_BAR,
	STYLE_HOT,
	STYLE_COLD,
	STYLE_GROWTH,
	STYLE_SHRINKAGE,
	STYLE_WARNING,
	STYLE_MATCH,
	STYLE_SCOPE, /* the first of SCOPE_COLOURS */
	STYLE_ROLES = STYLE_SCOPE + SCOPE_COLOURS,
	STYLE_ROLE_MASK = 0xff,
	STYLE_REVERSE = 1 << 8,
	STYLE_BOLD = 1 << 9,
	STYLE_UNDERLINE = 1 << 10,
};

struct span {
	size_t end; /* in `bytes` */
	unsigned style;
};

struct line {
	struct buffer bytes; /* printable, in the locale's encoding */
	VEC(struct span) spans;
	int width, limit; /* in cells */
};

/* Lines to draw on, each limited to `width`. */
struct canvas {
	struct line *lines;
	int width, height;
};

/* Whether the locale is UTF-8. Elsewhere everything is drawn in ASCII. */
bool unicode_output(void);

static inline const char *glyph(const char *unicode, const char *ascii)
{
	return unicode_output() ? unicode : ascii;
}

/* Marks where text was cut. In ASCII it takes two cells, since "~" marks an estimate. */
static inline const char *ellipsis(void)
{
	return glyph("…", "..");
}

static inline int ellipsis_width(void)
{
	return unicode_output() ? 1 : 2;
}

/* Empties the line, but keeps its memory. A line of all zeros needs this before use. */
void line_reset(struct line *line, int limit);
void line_free(struct line *line);

void line_add(struct line *line, unsigned style, struct text text);
void line_puts(struct line *line, unsigned style, const char *string);
void line_printf(struct line *line, unsigned style, const char *format, ...) PRINTF_LIKE(3);
void line_repeat(struct line *line, unsigned style, const char *string, int count);
void line_pad_to(struct line *line, int column);
void line_append(struct line *line, const struct line *more);
/* Appends what fits of `more`, from its cell `first` on. An ellipsis marks each end that is cut. */
void line_append_from(struct line *line, const struct line *more, int first);
/* Adds a flag such as STYLE_REVERSE to the whole line. */
void line_add_flags(struct line *line, unsigned flags);
/* A bar that fills `fraction` of `width` cells, padded to that width. */
void line_bar(struct line *line, unsigned style, double fraction, int width);

/* Returns the number of screen cells that line_add() would use. */
int text_width(struct text text);
/* How many of the first bytes fit in `width` cells. */
size_t text_fit(struct text text, int width);
/* Takes one line off the start of the text, breaking at a blank if there is one. */
struct text wrap_line(struct text *rest, int width);

/* Gives all names of one outer scope the same colour. */
unsigned scope_style(struct text shown);

#endif
