/* Escapes names for output files, which are UTF-8 whatever the locale is. */
#ifndef PGO_BASE_ESCAPE_H
#define PGO_BASE_ESCAPE_H

#include "src/base/buffer.h"

/* Append the text, with \xNN for invalid UTF-8 and, if `controls` is set, control characters. */
void escape_bytes(struct buffer *out, struct text text, bool controls);

#endif
