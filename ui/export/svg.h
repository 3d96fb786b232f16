/* Writes a flame graph as a picture. */
#ifndef PGO_UI_EXPORT_SVG_H
#define PGO_UI_EXPORT_SVG_H

#include "formats/viewers/viewers.h"
#include "ui/session/settings.h"

/* Draws the chosen stacks, whose siblings of one name should be merged. The study and the
 * settings give the caption. */
bool write_svg(struct output *output, const struct stacks *stacks, struct study *study,
	       const struct settings *settings);

#endif
