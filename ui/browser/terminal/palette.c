/* Gives each style its colour and attributes, for 256 colours, for 8 and for none. */
#include "ui/browser/terminal/palette.h"

#include <curses.h>

enum {
	DEFAULT_COLOUR = -1,
};

/* The 256-colour tones are mid ones, which read on dark and on light backgrounds. */
static const struct {
	short of_256, of_8;
	attr_t in_colour, in_monochrome;
} roles[STYLE_ROLES] = {
	[STYLE_PLAIN] = { DEFAULT_COLOUR, DEFAULT_COLOUR },
	[STYLE_DIM] = { DEFAULT_COLOUR, DEFAULT_COLOUR, A_DIM, A_DIM },
	[STYLE_HEADING] = { 37, COLOR_CYAN, A_BOLD, A_BOLD | A_UNDERLINE },
	[STYLE_KEY] = { 37, COLOR_CYAN, A_BOLD, A_BOLD },
	[STYLE_BAR] = { 71, COLOR_GREEN },
	[STYLE_HOT] = { 203, COLOR_RED, A_NORMAL, A_BOLD },
	[STYLE_COLD] = { 69, COLOR_BLUE },
	[STYLE_GROWTH] = { 208, COLOR_YELLOW },
	[STYLE_SHRINKAGE] = { 33, COLOR_BLUE },
	[STYLE_WARNING] = { 172, COLOR_YELLOW, A_BOLD, A_BOLD },
	[STYLE_MATCH] = { 170, COLOR_MAGENTA, A_BOLD | A_UNDERLINE, A_BOLD | A_UNDERLINE },
	[STYLE_SCOPE + 0] = { 173, COLOR_RED },
	[STYLE_SCOPE + 1] = { 107, COLOR_GREEN },
	[STYLE_SCOPE + 2] = { 179, COLOR_YELLOW },
	[STYLE_SCOPE + 3] = { 74, COLOR_BLUE },
	[STYLE_SCOPE + 4] = { 73, COLOR_CYAN },
	[STYLE_SCOPE + 5] = { 167, COLOR_RED },
	[STYLE_SCOPE + 6] = { 143, COLOR_GREEN },
	[STYLE_SCOPE + 7] = { 104, COLOR_CYAN },
};

static bool coloured;

void palette_start(void)
{
	const char *no_colour = getenv("NO_COLOR");

	coloured = !(no_colour && *no_colour) && has_colors() && start_color() == OK &&
		   use_default_colors() == OK;
	for (short role = 1; coloured && role < STYLE_ROLES; role++)
		init_pair(role, (short)(COLORS >= 256 ? roles[role].of_256 : roles[role].of_8),
			  DEFAULT_COLOUR);
}

void palette_use(unsigned style)
{
	short role = (short)(style & STYLE_ROLE_MASK);
	attr_t attributes = coloured ? roles[role].in_colour : roles[role].in_monochrome;

	attributes |= (style & STYLE_REVERSE ? A_REVERSE : 0) | (style & STYLE_BOLD ? A_BOLD : 0) |
		      (style & STYLE_UNDERLINE ? A_UNDERLINE : 0);
	wattr_set(stdscr, attributes, (short)(coloured ? role : 0), NULL);
}
