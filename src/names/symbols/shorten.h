/* Shortens demangled names, and splits them into scopes. */
#ifndef PGO_NAMES_SYMBOLS_SHORTEN_H
#define PGO_NAMES_SYMBOLS_SHORTEN_H

#include "src/base/buffer.h"

/* Append a name without its template arguments, parameters, ABI tags and inline namespaces. */
void shorten_cxx(struct text name, struct buffer *out);
/* Append a name without its template arguments, parameters and qualifiers. */
void shorten_d(struct text name, struct buffer *out);
/* Append a path without its generic arguments. It starts with the crate that wrote the code, and a
 * method of a trait reads module::<Type as Trait>::method. */
void shorten_rust(struct text path, struct buffer *out);

enum impl_part {
	IMPL_TYPE,
	IMPL_TRAIT,
	IMPL_PARTS,
};

/* Returns a short Rust name with each <Type as Trait> reduced to one of the two, which is how
 * people tend to type it. The result is in `scratch`. Its `at` is NULL if the name has no trait. */
struct text with_impls_reduced(struct text shown, enum impl_part kept, struct buffer *scratch);

/* Whether this is one of the namespaces that standard libraries put inside std. */
bool is_inline_namespace(struct text name);

/* Returns the offset after the bracket that closes the one at `at`. */
size_t group_end(struct text text, size_t at);
/* Returns the offset of the next `mark` outside brackets, or the text's length. */
size_t find_outside(struct text text, size_t at, struct text mark);
/* Returns the end of the scope at `from`: the next "::" outside brackets, or the text's end. */
size_t scope_end(struct text shown, size_t from);

#endif
