/* Maps styles to curses attributes. */
#ifndef PGO_UI_BROWSER_TERMINAL_PALETTE_H
#define PGO_UI_BROWSER_TERMINAL_PALETTE_H

#include "ui/document/line.h"

/* Call it once curses has started. */
void palette_start(void);
/* Sets the style of what is drawn next. */
void palette_use(unsigned style);

#endif
