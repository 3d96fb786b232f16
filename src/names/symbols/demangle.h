/* Demangles C++, Rust and D symbols; no other code calls libiberty. */
#ifndef PGO_NAMES_SYMBOLS_DEMANGLE_H
#define PGO_NAMES_SYMBOLS_DEMANGLE_H

#include "src/names/grammar/grammar.h"
#include "src/names/parts.h"

enum demangle_detail {
	DEMANGLE_ALL,
	DEMANGLE_NO_RETURN_TYPE,
	DEMANGLE_NO_PARAMETERS, /* and no return type either */
};

static inline bool has_grammar(const struct name_parts *parts)
{
	return parts->mangling == MANGLING_ITANIUM || parts->mangling == MANGLING_MSVC ||
	       is_rust(parts);
}

/* The symbol must satisfy has_grammar(). Rust's legacy scheme uses the C++ grammar. */
static inline struct recognition recognise(const struct name_parts *parts, struct buffer *outline)
{
	if (parts->mangling == MANGLING_MSVC)
		return recognise_msvc(parts->symbol, outline);
	return (parts->mangling == MANGLING_RUST_V0 ? recognise_rust
						    : recognise_itanium)(parts->symbol, outline);
}

/* Append the demangled Itanium, Rust or D symbol to `out`, unless that is NULL. Returns false, and
 * appends nothing, if the symbol is of another kind, is refused, or would take too much time, stack
 * or room. Running out of memory sets the buffer's `failed`. */
bool demangle(const struct name_parts *parts, enum demangle_detail detail, struct buffer *out);

/* Whether libiberty is sure to demangle or refuse this D symbol quickly. */
bool d_is_affordable(struct text symbol);

/* Append the path without its hash. name_split() must have found the symbol to be of this scheme.
 */
void demangle_rust_legacy(struct text symbol, struct buffer *out);

#endif
