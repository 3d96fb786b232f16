/* Gives each style its colour and attributes, for direct colour, 256 colours, 8 and none. */
#include "ui/browser/terminal/palette.h"

#include <curses.h>

enum {
	DEFAULT_COLOUR = -1,
	FIRST_OF_CUBE =
		16, /* The next 216 of the 256 colours have six levels of red, green and blue. */
	DIRECT_COLOURS = 1 << 24,
};

/* Each of the 256-colour tones has a contrast of at least 3:1 on both black and white. The eight
 * basic colours are the user's own, and yellow is left out, since few themes make it readable. */
static const struct {
	short of_256, of_8;
	attr_t in_colour, in_monochrome;
} roles[STYLE_ROLES] = {
	[STYLE_PLAIN] = { DEFAULT_COLOUR, DEFAULT_COLOUR },
	[STYLE_DIM] = { DEFAULT_COLOUR, DEFAULT_COLOUR, A_DIM, A_DIM },
	[STYLE_HEADING] = { 31, COLOR_CYAN, A_BOLD, A_BOLD | A_UNDERLINE },
	[STYLE_KEY] = { 31, COLOR_CYAN, A_BOLD, A_BOLD },
	[STYLE_BAR] = { 65, COLOR_GREEN },
	[STYLE_HOT] = { 196, COLOR_RED, A_NORMAL, A_BOLD },
	[STYLE_COLD] = { 69, COLOR_BLUE },
	[STYLE_GROWTH] = { 166, COLOR_RED },
	[STYLE_SHRINKAGE] = { 33, COLOR_BLUE },
	[STYLE_WARNING] = { 136, COLOR_MAGENTA, A_BOLD, A_BOLD },
	[STYLE_MATCH] = { 170, COLOR_MAGENTA, A_BOLD | A_UNDERLINE, A_BOLD | A_UNDERLINE },
	[STYLE_SCOPE + 0] = { 130, COLOR_RED },
	[STYLE_SCOPE + 1] = { 64, COLOR_GREEN },
	[STYLE_SCOPE + 2] = { 133, COLOR_MAGENTA },
	[STYLE_SCOPE + 3] = { 67, COLOR_BLUE },
	[STYLE_SCOPE + 4] = { 30, COLOR_CYAN },
	[STYLE_SCOPE + 5] = { 167, COLOR_RED },
	[STYLE_SCOPE + 6] = { 100, COLOR_GREEN },
	[STYLE_SCOPE + 7] = { 104, COLOR_CYAN },
};

static bool coloured;

static int red_green_blue(int colour)
{
	static const int levels[] = { 0x00, 0x5f, 0x87, 0xaf, 0xd7, 0xff };
	int at = colour - FIRST_OF_CUBE;

	return levels[at / 36] << 16 | levels[at / 6 % 6] << 8 | levels[at % 6];
}

/* A terminal with the RGB capability takes a colour's number for its red, green and blue, except
 * for the first eight. terminfo allows that capability to be a flag, a number or a string. */
static int colour_of(short role)
{
	const char *bits = tigetstr("RGB");
	bool direct = tigetflag("RGB") > 0 || tigetnum("RGB") > 0 || (bits && (intptr_t)bits != -1);

	if (roles[role].of_256 == DEFAULT_COLOUR || COLORS < (direct ? DIRECT_COLOURS : 256))
		return roles[role].of_8;
	return direct ? red_green_blue(roles[role].of_256) : roles[role].of_256;
}

void palette_start(void)
{
	const char *no_colour = getenv("NO_COLOR");

	coloured = !(no_colour && *no_colour) && has_colors() && start_color() == OK &&
		   use_default_colors() == OK;
	for (short role = 1; coloured && role < STYLE_ROLES; role++)
		init_extended_pair(role, colour_of(role), DEFAULT_COLOUR);
}

void palette_use(unsigned style)
{
	short role = (short)(style & STYLE_ROLE_MASK);
	attr_t attributes = coloured ? roles[role].in_colour : roles[role].in_monochrome;

	attributes |= (style & STYLE_REVERSE ? A_REVERSE : 0) | (style & STYLE_BOLD ? A_BOLD : 0) |
		      (style & STYLE_UNDERLINE ? A_UNDERLINE : 0);
	wattr_set(stdscr, attributes, (short)(coloured ? role : 0), NULL);
}
