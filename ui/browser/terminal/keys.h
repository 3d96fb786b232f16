/* The key table, which drives the browser and its help. */
#ifndef PGO_UI_BROWSER_TERMINAL_KEYS_H
#define PGO_UI_BROWSER_TERMINAL_KEYS_H

#include <stddef.h>

#include "ui/views/actions.h"

/* Below these, a key's code is its byte. */
enum {
	PRESS_NOTHING = 0,
	PRESS_TAB = '\t',
	PRESS_ENTER = '\n',
	PRESS_ESCAPE = 27,
	PRESS_BACKSPACE = 127,
	PRESS_UP = 256,
	PRESS_DOWN,
	PRESS_LEFT,
	PRESS_RIGHT,
	PRESS_PAGE_UP,
	PRESS_PAGE_DOWN,
	PRESS_HOME,
	PRESS_END,
	PRESS_BACK_TAB,
	PRESS_F1,
	PRESS_F3,
	PRESS_F4,
	PRESS_F5,
	PRESS_F6,
	PRESS_F10,
	PRESS_OTHER, /* a function key or the like that has no code of its own */
	PRESS_CLICK,
	PRESS_WHEEL_UP,
	PRESS_WHEEL_DOWN,
	PRESS_RESIZE,
	PRESS_HANG_UP, /* the terminal is gone, or a signal asks the program to end */
};

#define CONTROL(letter) ((letter)&0x1f)

struct key {
	int code;
	int x, y; /* of the mouse */
};

struct binding {
	enum action action;
	int codes[8];
	const char *keys; /* as help shows them; the status line shows the first */
	const char *help;
	const char *heading; /* if it starts a group */
};

extern const struct binding bindings[];
extern const size_t binding_count;

enum action action_of(int code);
const struct binding *binding_of(enum action action);

#endif
