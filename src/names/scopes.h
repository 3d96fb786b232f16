/* Finds the namespaces, classes and modules that a function belongs to. */
#ifndef PGO_NAMES_SCOPES_H
#define PGO_NAMES_SCOPES_H

#include "src/base/buffer.h"
#include "src/names/parts.h"

enum {
	MOST_SCOPES = 32, /* of one name; deeper ones stay part of the function's own name */
};

/* The scopes are prefixes of `path`, from the outermost to the innermost. */
struct scopes {
	struct text path;
	size_t ends[MOST_SCOPES];
	size_t depth;
};

/* `shown` is the short form of the name `raw`. The path is a slice of either, or a constant. */
void scopes_of_name(struct scopes *scopes, struct text raw, struct text shown);

/* The next three interpret an `answer`, which is what the user's demangler made of a symbol. */

/* Append the short form of the answer. */
void shorten_answer(const struct name_parts *parts, struct text answer, struct buffer *out);
/* Append the qualified name in the answer, for scopes_of_path(). */
void path_of_answer(const struct name_parts *parts, struct text answer, struct buffer *out);
/* The path's scopes are separated by "::" or, if it has none, by dots. */
void scopes_of_path(struct scopes *scopes, struct text path);

#endif
