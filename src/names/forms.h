/* Converts a name to its short, full or matching form; any thread may call these functions. */
#ifndef PGO_NAMES_FORMS_H
#define PGO_NAMES_FORMS_H

#include "src/base/buffer.h"

enum name_form {
	NAME_SHORT,
	NAME_FULL,
	NAME_RAW,
	NAME_FORMS,
};

/* These functions empty `scratch`, and return a slice of it or of the name. If memory runs out,
 * they set the buffer's `failed`. */

/* A symbol that cannot be demangled stays as it is. `answer` is what the user's demangler made of
 * the symbol, and its `at` is NULL if there is none. */
struct text name_with_answer(struct text name, struct text answer, enum name_form form,
			     struct buffer *scratch);

static inline struct text name_in_form(struct text name, enum name_form form,
				       struct buffer *scratch)
{
	return name_with_answer(name, (struct text){ 0 }, form, scratch);
}

/* The steps in matching the names of two builds. Each also ignores what the earlier ones do. */
enum loosening {
	LOOSEN_SEPARATOR, /* ; or : after the file, \01, and Mach-O's underscore */
	LOOSEN_DIRECTORY, /* the file's folder; a Rust codegen unit */
	LOOSEN_CLONE,     /* .llvm.N, .isra.N and the like */
	LOOSEN_FILE,
	LOOSEN_UNIQUE,    /* .__uniq.N */
	LOOSEN_RUST_HASH, /* the hash of a legacy name, or of the crates in a v0 name */
	LOOSEN_PIECE,     /* .cold, .part.N and the like */
	LOOSEN_SIGNATURE, /* everything but the short name */
	LOOSENINGS,
};

/* Names with equal keys match at this step. `at` is NULL for a name that must never match loosely:
 * a bare GUID, or a serial number such as OUTLINED_FUNCTION_3. */
struct text name_key(struct text name, enum loosening step, struct buffer *scratch);

#endif
