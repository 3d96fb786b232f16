/* The study's tree, under its filters, for other viewers. Both write the `limit` heaviest stacks.
 */
#ifndef PGO_UI_EXPORT_STACKS_H
#define PGO_UI_EXPORT_STACKS_H

#include "formats/writer.h"
#include "ui/session/settings.h"

bool export_folded(struct output *output, struct study *study, const struct settings *settings);
bool export_pprof(struct output *output, struct study *study, const struct settings *settings);

#endif
