/* Screen tests: keys go to the real key handler, and a curses screen is read back. */
#ifndef PGO_TESTS_SUPPORT_SCREEN_H
#define PGO_TESTS_SUPPORT_SCREEN_H

#include "tests/support/test.h"
#include "ui/browser/terminal/keys.h"

/* Start the browser with a command line, split at spaces. Paths are relative to the source tree.
 * The screen is 80x24 and UTF-8. Starting again closes the browser before. */
void screen_start(const char *arguments);
/* The same in the C locale, without colour. */
void screen_start_ascii(const char *arguments);
/* A cmocka teardown. */
int screen_stop(void **state);

/* Each byte is a key, except for <Enter> <Esc> <Tab> <BackTab> <Backspace> <Up> <Down> <Left>
 * <Right> <PgUp> <PgDn> <Home> <End>. Returns once the screen is drawn. */
void screen_keys(const char *keys);
void screen_click(int x, int y);
void screen_press(struct key key);
void screen_resize(int width, int height);

const struct browser *screen_browser(void);
/* Valid until the next call. */
const char *screen_text(void);
/* The line that the cursor is on. */
const char *screen_selected(void);

#define assert_screen_has(part) assert_contains(screen_text(), part)
#define assert_screen_lacks(part) assert_lacks(screen_text(), part)
#define assert_selected(part) assert_contains(screen_selected(), part)
/* Compare with tests/screens/NAME.txt. With SAVE_SCREENS=1 it writes the file: then read it. */
void assert_screen_saved(const char *name);

/* Run the program's main function with a command line, as above. Valid until the next call. */
struct run {
	int status;
	const char *out, *err;
	size_t out_len;
};

struct run run_pgoview(const char *arguments);
/* Returns the standard output of a run, which must succeed. */
const char *output_of(const char *arguments);

#endif
