/* Stops an export of a profile that lacks counts, or that has some that cannot be right. */
#ifndef PGO_UI_EXPORT_LOSSES_H
#define PGO_UI_EXPORT_LOSSES_H

#include "formats/writer.h"
#include "src/analysis/study.h"

/* Under --lossy each loss becomes a note. Functions that the patterns drop do not count. */
bool accept_losses(struct output *output, struct study *study);

#endif
