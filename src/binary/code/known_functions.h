/* Knows the library functions that do not return in the usual way, or that surely do. */
#ifndef PGO_BINARY_CODE_KNOWN_FUNCTIONS_H
#define PGO_BINARY_CODE_KNOWN_FUNCTIONS_H

#include "src/base/text.h"

/* Returns values of enum routine_flag. */
unsigned known_function_flags(struct text symbol);
/* Whether the symbol names a veneer or a patch that the linker added. */
bool is_linker_stub(struct text symbol);

#endif
