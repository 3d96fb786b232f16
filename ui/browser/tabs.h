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
/* To the next tab that has data. */
void tabs_step(struct browser *browser, bool forward);

/* NULL if the link leads nowhere. */
const struct view_ops *page_for(const struct session *session, struct link link);
bool pages_open(struct browser *browser, struct link link, struct job *job);
/* False if there is none. */
bool pages_close(struct browser *browser);

static inline struct view *current_view(const struct browser *browser)
{
	return *vec_last(&browser->stacks[browser->tab]);
}

#endif
