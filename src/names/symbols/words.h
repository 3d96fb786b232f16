/* A cheap stand-in for demangling, for symbols that expand to far more than their own length. */
#ifndef PGO_NAMES_SYMBOLS_WORDS_H
#define PGO_NAMES_SYMBOLS_WORDS_H

#include "src/base/buffer.h"

/* Append the identifiers and integer arguments that an Itanium symbol spells out, as a list such
 * as <f,A,10,>. Back-references and built-in types are left out. */
void list_symbol_words(struct text symbol, struct buffer *out);

#endif
