/* Writers of the export formats that hold a study's results, and not a profile's records. */
#ifndef PGO_UI_EXPORT_WRITERS_H
#define PGO_UI_EXPORT_WRITERS_H

#include "formats/writer.h"
#include "ui/session/settings.h"

/* These three write the heaviest stacks of the study's filtered tree, for other tools. */
bool export_folded(struct output *output, struct study *study, const struct settings *settings);
bool export_pprof(struct output *output, struct study *study, const struct settings *settings);
bool export_svg(struct output *output, struct study *study, const struct settings *settings);
bool export_order(struct output *output, struct study *study, const struct settings *settings);
bool export_lcov(struct output *output, struct study *study, const struct settings *settings);

/* Unlike a report, an export has no limit unless one is given. */
static inline size_t export_limit(const struct settings *settings)
{
	return settings->limit_given ? settings->limit : SIZE_MAX;
}

#endif
