/* Sums a check up, in sentences for people and in facts for scripts. */
#ifndef PGO_UI_VIEWS_CHECK_VERDICT_H
#define PGO_UI_VIEWS_CHECK_VERDICT_H

#include "ui/views/view.h"

void add_verdict(struct view *view, const struct check *check);

/* Whether the share that a compiler would ignore passes --fail-stale. */
static inline bool is_too_stale(const struct settings *settings, const struct check *check)
{
	return staleness_fails(settings, share_of(check_unusable(check), check->whole));
}

#endif
