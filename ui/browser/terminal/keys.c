/* Binds keys to actions, and gives each its line of help. */
#include "ui/browser/terminal/keys.h"

#include "src/base/number.h"

/* clang-format off */
const struct binding bindings[] = {
	{ ACTION_OPEN, { PRESS_ENTER }, "Enter",
	  "open the selection: callers, lines, source; follow a link", "Exploring" },
	{ ACTION_BACK, { PRESS_ESCAPE, PRESS_BACKSPACE }, "Esc Backspace",
	  "go back; stop slow work; clear the filter" },
	{ ACTION_TAB, { '1', '2', '3', '4', '5', '6', '7' }, "1-7",
	  "go to a tab, with the selected function" },
	{ ACTION_NEXT_TAB, { PRESS_TAB }, "Tab", "next tab" },
	{ ACTION_PREVIOUS_TAB, { PRESS_BACK_TAB }, "Shift-Tab", "previous tab" },
	{ ACTION_HOT_PATH, { 'H' }, "H", "open the hottest path in the tree" },
	{ ACTION_LINES, { 'L' }, "L", "list the hottest source lines" },
	{ ACTION_INVERT, { 'i' }, "i", "invert the tree: functions, then their callers" },
	{ ACTION_NEXT_TREE, { 't' }, "t", "next tree: by inlining, calls, scopes or files" },
	{ ACTION_CALLS, { 'C' }, "C", "list the call sites" },
	{ ACTION_ZOOM, { 'z' }, "z", "zoom to the selection" },
	{ ACTION_ZOOM_IN, { '+', '=' }, "+", "zoom in" },
	{ ACTION_ZOOM_OUT, { '-' }, "-", "zoom out" },

	{ ACTION_FILTER, { '/' }, "/", "keep the functions that match a regular expression",
	  "Filtering" },
	{ ACTION_EXCLUDE, { '!' }, "!", "drop those that match" },
	{ ACTION_FOLD, { 'f' }, "f", "fold those that match into their callers: try ^std::" },
	{ ACTION_RAN, { 'u' }, "u", "keep those with no count recorded, those that ran, or all" },
	{ ACTION_NEXT_MATCH, { 'n' }, "n", "next match" },
	{ ACTION_PREVIOUS_MATCH, { 'N' }, "N", "previous match" },

	{ ACTION_DOWN, { 'j', PRESS_DOWN }, "j Down", "down", "Moving" },
	{ ACTION_UP, { 'k', PRESS_UP }, "k Up", "up" },
	{ ACTION_RIGHT, { 'l', PRESS_RIGHT }, "l Right", "open a branch; move right" },
	{ ACTION_LEFT, { 'h', PRESS_LEFT }, "h Left", "close a branch; move left" },
	{ ACTION_PAGE_DOWN, { PRESS_PAGE_DOWN, ' ', CONTROL('f') }, "PgDn Space", "a screen down" },
	{ ACTION_PAGE_UP, { PRESS_PAGE_UP, CONTROL('b') }, "PgUp", "a screen up" },
	{ ACTION_FIRST, { 'g', PRESS_HOME }, "g Home", "to the first row" },
	{ ACTION_LAST, { 'G', PRESS_END }, "G End", "to the last row" },

	{ ACTION_SORT_RIGHT, { '>' }, ">", "sort by the next column, or click its title",
	  "Showing" },
	{ ACTION_SORT_LEFT, { '<' }, "<", "sort by the previous column" },
	{ ACTION_REVERSE, { 'r' }, "r", "reverse the order" },
	{ ACTION_NAME_FORM, { 'm' }, "m", "short, full or raw names" },
	{ ACTION_COUNTS, { '%' }, "%", "shares or counts" },
	{ ACTION_DATA, { 'd' }, "d", "next data set or heap metric" },
	{ ACTION_GROUP, { 'o' }, "o", "group by short name, allocation site or source file" },
	{ ACTION_ALL, { 'a' }, "a", "all names, copies of a function, frames or traces" },

	{ ACTION_COMPARE, { 'c' }, "c", "compare with another profile", "Comparing" },
	{ ACTION_SWAP, { 'x' }, "x", "swap the sides" },
	{ ACTION_STATUS, { 's' }, "s", "narrow to one status" },

	{ ACTION_WRITE, { 'w' }, "w", "write this view, or the profile, to a file", "Files" },
	{ ACTION_COPY, { 'y' }, "y", "copy the selected name" },
	{ ACTION_EDIT, { 'e' }, "e", "open the source in $EDITOR; needs --binary" },
	{ ACTION_BINARY, { 'B' }, "B", "attach the profiled program, as --binary does" },
	{ ACTION_RELOAD, { 'R' }, "R", "read the profile again" },
	{ ACTION_HELP, { '?' }, "?", "this help" },
	{ ACTION_QUIT, { 'q' }, "q", "quit" },
};
/* clang-format on */

const size_t binding_count = COUNT_OF(bindings);

enum action action_of(int code)
{
	for (size_t i = 0; code && i < binding_count; i++)
		for (size_t at = 0; at < COUNT_OF(bindings[i].codes); at++)
			if (bindings[i].codes[at] == code)
				return bindings[i].action;
	return ACTION_NONE;
}

const struct binding *binding_of(enum action action)
{
	for (size_t i = 0; i < binding_count; i++)
		if (bindings[i].action == action)
			return &bindings[i];
	return NULL;
}
