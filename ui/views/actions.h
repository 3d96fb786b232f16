/* The actions that keys are bound to, and a view's response to one. */
#ifndef PGO_UI_VIEWS_ACTIONS_H
#define PGO_UI_VIEWS_ACTIONS_H

#include <stdbool.h>

enum action {
	ACTION_NONE,
	ACTION_UP,
	ACTION_DOWN,
	ACTION_LEFT,
	ACTION_RIGHT,
	ACTION_PAGE_UP,
	ACTION_PAGE_DOWN,
	ACTION_HALF_PAGE_UP,
	ACTION_HALF_PAGE_DOWN,
	ACTION_FIRST,
	ACTION_LAST,
	ACTION_OPEN,
	ACTION_NEXT_MATCH,
	ACTION_PREVIOUS_MATCH,
	ACTION_HOT_PATH,
	ACTION_WHOLE_BRANCH,
	ACTION_ZOOM,     /* z: to the selection */
	ACTION_ZOOM_IN,  /* + */
	ACTION_ZOOM_OUT, /* - */
	ACTION_ALL,      /* a: every name; every copy of a function */
	ACTION_STATUS,   /* s: narrow a comparison to one status */
	ACTION_WRITE,
	ACTION_COPY,
	ACTION_EDIT,
	/* From here on, an action replaces what is shown, so it need not wait for a view to be
	 * built. */
	ACTION_BACK,
	ACTION_NEXT_TAB,
	ACTION_PREVIOUS_TAB,
	ACTION_TAB,
	ACTION_FILTER,
	ACTION_SEARCH, /* F3: the next match or, if there is no filter, a filter */
	ACTION_EXCLUDE,
	ACTION_FOLD,
	ACTION_INVERT,
	ACTION_NEXT_TREE,
	ACTION_CALLS,
	ACTION_SORT_LEFT,
	ACTION_SORT_RIGHT,
	ACTION_REVERSE,
	ACTION_NAME_FORM,
	ACTION_COUNTS,
	ACTION_DATA,
	ACTION_GROUP,
	ACTION_RAN,
	ACTION_COMPARE,
	ACTION_SWAP,
	ACTION_LINES,
	ACTION_BINARY,
	ACTION_RELOAD,
	ACTION_HELP,
	ACTION_LEAVE, /* q: close the page or, in a tab, quit */
	ACTION_QUIT,
	ACTIONS,
};

static inline bool action_replaces_view(enum action action)
{
	return action >= ACTION_BACK;
}

static inline bool action_may_quit(enum action action)
{
	return action == ACTION_LEAVE || action == ACTION_QUIT;
}

/* Whether the action opens a prompt for a line of text. */
static inline bool action_asks_for_text(enum action action)
{
	return action == ACTION_FILTER || action == ACTION_EXCLUDE || action == ACTION_FOLD ||
	       action == ACTION_COMPARE || action == ACTION_BINARY;
}

/* Whether a key or a click was dealt with. It says nothing about success: the job records that. */
enum response {
	NOT_HANDLED, /* It is left to the browser's shared code. */
	HANDLED,
};

#endif
