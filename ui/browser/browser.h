/* The state of the interactive browser, and its entry points. */
#ifndef PGO_UI_BROWSER_BROWSER_H
#define PGO_UI_BROWSER_BROWSER_H

#include <stdio.h>

#include "ui/browser/draw/pane.h"
#include "ui/browser/prompt/prompt.h"
#include "ui/document/progress.h"

enum {
	MOST_WAITING_KEYS = 1024,
};

enum tab_id {
	TAB_FUNCTIONS,
	TAB_TREE,
	TAB_FLAME,
	TAB_HEAP,
	TAB_TIMELINE,
	TAB_NAMES,
	TAB_INFO,
	TABS,
};

/* Which keys cancel the running job. Other keys wait until it ends. */
enum stop_keys {
	STOP_ON_ESCAPE,
	STOP_ON_CHANGE, /* a key that makes the result useless */
	STOP_ON_ANY_KEY,
};

/* Where things are on the screen. */
struct layout {
	int width, height;
	int body_top, body_height; /* between the tabs and the selected name */
	int name_height;           /* the most lines that the selected name takes */
	int banner_height, pane_height, preview_height;
	int tab_ends[TABS];
	int cursor_y; /* or -1 */
};

/* What was last drawn. Esc returns to it when it cancels the work for another screen. */
struct shown {
	enum tab_id tab;
	struct settings settings;
	struct sort_order order;
};

struct browser {
	struct session *session;
	FILE *keyboard;
	bool quit;

	/* Each tab has a stack: its own view, and then the pages that were opened from it. */
	VEC(struct view *) stacks[TABS];
	enum tab_id tab;
	struct view *preview;
	struct name_ref carried;  /* the function to select once the view is built */
	enum action deferred;     /* the action to perform once it is built */
	bool user_selected;       /* the selection is the user's, not just the first row */
	bool view_ready;          /* the view is built and arranged */
	struct pgo_error failure; /* why it is not */
	struct shown shown;

	struct prompt prompt;
	struct buffer patterns[PATTERN_ROLES];
	enum pattern_role edited;
	struct buffer search;    /* what was last looked for in a page */
	struct buffer kept_text; /* a pattern from before its prompt; a path to overwrite */
	size_t write_choice;

	struct {
		struct key at[MOST_WAITING_KEYS];
		size_t len;
	} keys; /* pressed while it was busy */
	enum stop_keys stop_keys;
	struct pace pace, listening; /* when to draw progress, and to poll for keys */

	struct layout layout;
	VEC(struct line) lines;
	VEC(struct hit) hits;
};

/* Loads the profiles that the settings name, and answers keys until the user quits. */
bool browse(struct session *session, struct job *job);

/* Tests call the steps of browse() one by one. The terminal and the session must be open. */
bool browser_start(struct browser *browser, struct session *session, struct job *job);
/* Builds the view if it is out of date, and draws it. */
void browser_draw(struct browser *browser);
void browser_press(struct browser *browser, struct key key);
void browser_stop(struct browser *browser);

#endif
