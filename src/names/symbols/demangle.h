/* The only door to libiberty. */
#ifndef PGO_NAMES_SYMBOLS_DEMANGLE_H
#define PGO_NAMES_SYMBOLS_DEMANGLE_H

#include "src/names/grammar/grammar.h"
#include "src/names/parts.h"

enum demangle_detail {
	DEMANGLE_ALL,
	DEMANGLE_NO_RETURN_TYPE,
	DEMANGLE_NO_PARAMETERS, /* nor return type */
};

static inline bool has_grammar(const struct name_parts *parts)
{
	return parts->mangling == MANGLING_ITANIUM || is_rust(parts);
}

/* For a symbol that has a grammar. Rust's legacy scheme borrows that of C++. */
static inline struct recognition recognise(const struct name_parts *parts, struct buffer *outline)
{
	return (parts->mangling == MANGLING_RUST_V0 ? recognise_rust
						    : recognise_itanium)(parts->symbol, outline);
}

/* Append the C++ or Rust symbol, demangled, to `out` unless that is NULL. False, with nothing
 * appended, if it is of another kind, is refused, or would take too much time, stack or room.
 * Running out of memory marks the buffer. */
bool demangle(const struct name_parts *parts, enum demangle_detail detail, struct buffer *out);

#endif
