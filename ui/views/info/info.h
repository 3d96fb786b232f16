/* The parts of the Info tab. Failures go to the document's job. */
#ifndef PGO_UI_VIEWS_INFO_INFO_H
#define PGO_UI_VIEWS_INFO_INFO_H

#include "ui/views/view.h"

/* One profile being described. */
struct info {
	struct document *document;
	const struct pgo_profile *profile;
	struct study *study;
	const char *prefix; /* of its keys */
};

const char *info_id(const struct info *info, const char *id);
void info_fact(const struct info *info, const char *id, const char *label, enum unit unit,
	       struct cell cell);

void info_add_flags(const struct info *info);
bool info_add_totals(const struct info *info, struct job *job);

#endif
