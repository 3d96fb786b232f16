/* From a view to a file. */
#ifndef PGO_UI_REPORTS_PRINT_H
#define PGO_UI_REPORTS_PRINT_H

#include "ui/views/view.h"

/* At most `limit` rows of each table, to `path` or, if that is NULL, to stdout. */
bool print_view(struct view *view, enum report_format format, size_t limit, const char *path,
		struct job *job);

#endif
