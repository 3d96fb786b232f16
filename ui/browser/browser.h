/* The interactive program. */
#ifndef PGO_UI_BROWSER_BROWSER_H
#define PGO_UI_BROWSER_BROWSER_H

#include <stdio.h>

#include "ui/browser/draw/pane.h"
#include "ui/browser/prompt/prompt.h"
#include "ui/document/progress.h"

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

/* Which keys stop the work in hand. The others wait for it. */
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

/* What was last drawn: where Esc returns to when it stops the work for something else. */
struct shown {
	enum tab_id tab;
	struct settings settings;
	struct sort_order order;
};

struct browser {
	struct session *session;
	FILE *keyboard;
	bool quit;

	/* In each tab, its own view and then the pages that were opened from it. */
	VEC(struct view *) stacks[TABS];
	enum tab_id tab;
	struct view *preview;
	struct name_ref carried;  /* to be selected once the view is built */
	enum action deferred;     /* to be done then */
	bool chose;               /* the selection is the user's, not just the first row */
	bool settled;             /* the view is built and arranged */
	struct pgo_error failure; /* why it is not */
	struct shown shown;

	struct prompt prompt;
	struct buffer patterns[PATTERN_ROLES];
	enum pattern_role edited;
	struct buffer kept_text; /* a pattern from before its prompt; a path to overwrite */
	size_t write_choice;

	VEC(struct key) keys; /* pressed while it was busy */
	enum stop_keys stop_keys;
	struct pace pace, listening; /* of progress, and of looking for keys */

	struct layout layout;
	VEC(struct line) lines;
	VEC(struct hit) hits;
};

/* Load the profiles, and answer keys until the user quits. */
bool browse(struct session *session, struct job *job);

/* The steps of browse(), for tests. The terminal and the session must be open. */
bool browser_start(struct browser *browser, struct session *session, struct job *job);
/* Build the view if need be, and draw it. */
void browser_draw(struct browser *browser);
void browser_press(struct browser *browser, struct key key);
void browser_stop(struct browser *browser);

#endif
