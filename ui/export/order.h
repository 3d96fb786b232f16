/* A linker's order file: one symbol on each line, as lld's --symbol-ordering-file reads it. */
#ifndef PGO_UI_EXPORT_ORDER_H
#define PGO_UI_EXPORT_ORDER_H

#include "formats/writer.h"
#include "ui/session/settings.h"

/* Fills the output's bytes and notes. `limit` is SIZE_MAX for all symbols. */
bool export_order(struct output *output, struct study *study, const struct settings *settings);

#endif
