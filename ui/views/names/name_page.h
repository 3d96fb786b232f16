/* The page that explains one name, which opens from the Names tab. */
#ifndef PGO_UI_VIEWS_NAMES_NAME_PAGE_H
#define PGO_UI_VIEWS_NAMES_NAME_PAGE_H

#include "src/analysis/names/audit.h"
#include "ui/views/view.h"

/* The link carries what the audit found out about the name. */
struct link name_page_link(const struct audit *audit, struct name_ref name);

static inline unsigned verdict_style(enum name_verdict verdict)
{
	return verdict == VERDICT_BROKEN ? STYLE_WARNING
	       : verdict_is_bad(verdict) ? STYLE_PLAIN
					 : STYLE_DIM;
}

#endif
