/* The tabs, and the pages that are open on top of each. */
#ifndef PGO_UI_BROWSER_TABS_H
#define PGO_UI_BROWSER_TABS_H

#include "ui/browser/browser.h"

const char *tab_title(enum tab_id tab);
bool tab_has_data(const struct browser *browser, enum tab_id tab);

/* Each tab gets a new view, and loses its pages. */
bool tabs_reset(struct browser *browser, struct job *job);
void tabs_free(struct browser *browser);
void tabs_switch(struct browser *browser, enum tab_id tab);
/* Switches to the next or the previous tab that has data. */
void tabs_step(struct browser *browser, bool forward);

/* Returns NULL if the link leads nowhere. Opening such a link succeeds, and does nothing. */
const struct view_ops *page_for(struct link link);
bool pages_open(struct browser *browser, struct link link, struct job *job);
/* Returns whether there was a page to close. */
bool pages_close(struct browser *browser);

static inline struct view *current_view(const struct browser *browser)
{
	return *vec_last(&browser->stacks[browser->tab]);
}

/* Whether the current view is one that --ran narrows. */
static inline bool shows_what_ran(const struct browser *browser)
{
	return browser->tab <= TAB_FLAME && browser->stacks[browser->tab].len == 1;
}

#endif
