/* Binds keys to actions, and gives each its line of help. */
#include "ui/browser/terminal/keys.h"

#include "src/base/number.h"

/* clang-format off */
const struct binding bindings[] = {
	{ ACTION_OPEN, { PRESS_ENTER }, "Enter",
	  "Open the selected function: its callers, counts and source.", "Exploring" },
	{ ACTION_BACK, { PRESS_ESCAPE, PRESS_BACKSPACE }, "Esc Backspace",
	  "Go back, stop slow work, or clear the filter." },
	{ ACTION_LEAVE, { 'q' }, "q", "Leave this page. In a tab, quit." },
	{ ACTION_QUIT, { 'Q', PRESS_F10 }, "Q F10", "Quit from anywhere." },
	{ ACTION_HELP, { '?', PRESS_F1 }, "? F1", "Show this help." },
	{ ACTION_TAB, { '1', '2', '3', '4', '5', '6', '7' }, "1-7",
	  "Go to a tab, and keep the selected function." },
	{ ACTION_NEXT_TAB, { PRESS_TAB }, "Tab", "Go to the next tab." },
	{ ACTION_PREVIOUS_TAB, { PRESS_BACK_TAB }, "Shift-Tab", "Go to the previous tab." },
	{ ACTION_LINES, { 'L' }, "L", "List the hottest source lines." },
	{ ACTION_CALLS, { 'C' }, "C", "List the most frequent call sites." },

	{ ACTION_HOT_PATH, { 'H' }, "H", "Open the hottest path.", "Trees" },
	{ ACTION_INVERT, { 'i' }, "i", "Invert the tree, to put callers beneath each function." },
	{ ACTION_NEXT_TREE, { 't', PRESS_F5 }, "t F5", "Switch trees: by calls, inlining, namespaces or files." },
	{ ACTION_RIGHT, { 'l', PRESS_RIGHT }, "l Right", "Open a branch, or scroll source lines to the right." },
	{ ACTION_LEFT, { 'h', PRESS_LEFT }, "h Left", "Close a branch, or scroll back to the left." },
	{ ACTION_WHOLE_BRANCH, { '*' }, "*", "Open or close a branch with all that is beneath it." },
	{ ACTION_ZOOM, { 'z' }, "z", "Zoom to the selection, or back out." },
	{ ACTION_ZOOM_IN, { '+', '=' }, "+", "Zoom in." },
	{ ACTION_ZOOM_OUT, { '-' }, "-", "Zoom out." },

	{ ACTION_FILTER, { '/', PRESS_F4 }, "/ F4",
	  "Filter by a regular expression. On a page, search its text.", "Filtering" },
	{ ACTION_EXCLUDE, { '!' }, "!", "Leave out the functions that match." },
	{ ACTION_FOLD, { 'f' }, "f", "Fold the functions that match into their callers. Try ^std::" },
	{ ACTION_RAN, { 'u' }, "u", "Show the functions with no count, those that ran, or all." },
	{ ACTION_NEXT_MATCH, { 'n' }, "n", "Go to the next match." },
	{ ACTION_PREVIOUS_MATCH, { 'N' }, "N", "Go to the previous match." },
	{ ACTION_SEARCH, { PRESS_F3 }, "F3", "Ask for a filter, or go to its next match." },

	{ ACTION_DOWN, { 'j', PRESS_DOWN }, "j Down", "Move down.", "Moving" },
	{ ACTION_UP, { 'k', PRESS_UP }, "k Up", "Move up." },
	{ ACTION_PAGE_DOWN, { PRESS_PAGE_DOWN, ' ', CONTROL('f') }, "PgDn Space",
	  "Move down one screen." },
	{ ACTION_PAGE_UP, { PRESS_PAGE_UP, 'b', CONTROL('b') }, "PgUp b", "Move up one screen." },
	{ ACTION_HALF_PAGE_DOWN, { CONTROL('d') }, "Ctrl-D", "Move down half a screen." },
	{ ACTION_HALF_PAGE_UP, { CONTROL('u') }, "Ctrl-U", "Move up half a screen." },
	{ ACTION_FIRST, { 'g', PRESS_HOME }, "g Home", "Go to the first row." },
	{ ACTION_LAST, { 'G', PRESS_END }, "G End", "Go to the last row." },

	{ ACTION_SORT_RIGHT, { '>', PRESS_F6 }, "> F6",
	  "Sort by the next column. A click on a title sorts too.", "Showing" },
	{ ACTION_SORT_LEFT, { '<' }, "<", "Sort by the previous column." },
	{ ACTION_REVERSE, { 'r' }, "r", "Reverse the order." },
	{ ACTION_NAME_FORM, { 'm' }, "m", "Show short, full or mangled names." },
	{ ACTION_COUNTS, { '%' }, "%", "Show percentages or counts." },
	{ ACTION_DATA, { 'd' }, "d", "Switch to the file's next kind of data, or heap metric." },
	{ ACTION_GROUP, { 'o' }, "o", "Group by short name, allocation site or source file." },
	{ ACTION_ALL, { 'a' }, "a", "Show what this view hides, such as the valid names." },

	{ ACTION_COMPARE, { 'c' }, "c", "Compare with another profile.", "Comparing" },
	{ ACTION_SWAP, { 'x' }, "x", "Swap the two profiles." },
	{ ACTION_STATUS, { 's' }, "s", "Show only the rows of one status, such as stale." },

	{ ACTION_WRITE, { 'w' }, "w", "Write this view, or the profile, to a file.", "Files" },
	{ ACTION_COPY, { 'y' }, "y", "Copy the selected name." },
	{ ACTION_EDIT, { 'e' }, "e", "Open the source in your editor. This needs the program." },
	{ ACTION_BINARY, { 'B' }, "B", "Name the profiled program, as --binary does." },
	{ ACTION_RELOAD, { 'R' }, "R", "Read the profile again." },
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
