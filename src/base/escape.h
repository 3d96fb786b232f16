/* Names in data files, which are UTF-8 whatever the locale is. */
#ifndef PGO_BASE_ESCAPE_H
#define PGO_BASE_ESCAPE_H

#include "src/base/buffer.h"

/* Append the text with \xNN for each byte that is not UTF-8, and for controls if asked. */
void escape_bytes(struct buffer *out, struct text text, bool controls);

#endif
