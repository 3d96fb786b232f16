/* Shortens demangled names, and splits them into scopes. */
#ifndef PGO_NAMES_SYMBOLS_SHORTEN_H
#define PGO_NAMES_SYMBOLS_SHORTEN_H

#include "src/base/buffer.h"

/* Append a name without its template arguments, parameters, ABI tags and inline namespaces. */
void shorten_cxx(struct text name, struct buffer *out);
/* Append a path without its generic arguments, and with each impl reduced to its type. */
void shorten_rust(struct text path, struct buffer *out);

/* Whether this is one of the namespaces that standard libraries put inside std. */
bool is_inline_namespace(struct text name);

/* Returns the end of the scope at `from`: the next "::" outside brackets, or the text's end. */
size_t scope_end(struct text shown, size_t from);

#endif
