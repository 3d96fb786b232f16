/* From a key to what it does. */
#ifndef PGO_UI_BROWSER_DISPATCH_H
#define PGO_UI_BROWSER_DISPATCH_H

#include "ui/browser/browser.h"

void dispatch(struct browser *browser, struct key key, struct job *job);

#endif
