/* The browser's interface to the terminal. All curses calls are behind this header. */
#ifndef PGO_UI_BROWSER_TERMINAL_TERMINAL_H
#define PGO_UI_BROWSER_TERMINAL_TERMINAL_H

#include <stdio.h>

#include "ui/browser/terminal/keys.h"
#include "ui/document/line.h"

bool terminal_open(FILE *in, FILE *out, struct job *job);
bool terminal_is_open(void);
/* Restores the terminal. If a signal asked the program to end, it then takes effect. */
void terminal_close(void);

void terminal_size(int *width, int *height);
void terminal_put(int y, const struct line *line);
/* Sends what changed. The caret stands at column `caret` of the last line, unless that is -1. */
void terminal_show(int caret);

/* Returns PRESS_NOTHING if no key is ready and `wait` is false. */
struct key terminal_key(bool wait);

/* Hands the terminal to a program, and waits for it. Returns an errno value, or else 0 and
 * the status that waitpid() gave. */
int terminal_run(char *const argv[], int *status);
/* Offers a text to the clipboard (OSC 52). */
void terminal_copy(struct text text);

#endif
