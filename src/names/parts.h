/* Splits a stored name into its parts: [\01] [file ; or :] symbol [.suffix]... */
#ifndef PGO_NAMES_PARTS_H
#define PGO_NAMES_PARTS_H

#include "src/base/text.h"

#define BLOCK_MARK TEXT("_block_invoke")

/* The start of a symbol decides its mangling, so even a damaged name has one. */
enum mangling {
	MANGLING_NONE,
	MANGLING_ITANIUM,
	MANGLING_RUST_LEGACY,
	MANGLING_RUST_V0,
	MANGLING_MSVC,
	MANGLING_SWIFT,
	MANGLING_D,
	MANGLING_OBJC,
	MANGLING_OBJC_GNU,
	MANGLING_VECTOR,
	MANGLING_MD5,
	MANGLING_UNKNOWN_TARGET,
};

/* Reports count names by these groups of schemes. */
enum language {
	LANGUAGE_CXX,
	LANGUAGE_MSVC,
	LANGUAGE_RUST,
	LANGUAGE_OBJC,
	LANGUAGE_SWIFT,
	LANGUAGE_D,
	LANGUAGE_PLAIN,
	LANGUAGE_HASHED,
	LANGUAGES,
};

struct name_parts {
	struct text file;     /* `at` is NULL if there is no prefix */
	struct text symbol;   /* without Mach-O's extra underscore before _Z, _R or _D */
	struct text suffixes; /* from the first dot on; of a C++ block, from "_block_invoke" */
	enum mangling mangling;
};

/* LLVM puts a byte 1 before a name that the linker must take as it is. */
static inline struct text without_mark(struct text name)
{
	return text_from(name, name.len && name.at[0] == '\1');
}

static inline bool is_rust(const struct name_parts *parts)
{
	return parts->mangling == MANGLING_RUST_LEGACY || parts->mangling == MANGLING_RUST_V0;
}

/* The name may hold any bytes, but `name.at` must not be NULL. */
struct name_parts name_split(struct text name);

const char *mangling_meaning(enum mangling mangling);
enum language language_of(enum mangling mangling);

/* Returns the length of the mark that starts a Swift symbol, or 0 if the symbol is not Swift's. */
size_t swift_prefix_length(struct text symbol);
/* Returns the symbol without the prefix that the blocks inside an Objective-C method have. */
struct text objc_method(struct text symbol);

/* Returns only the file prefix, which is quicker than name_split(). */
struct text name_file(struct text name);
/* Returns what follows the last slash or backslash. */
struct text file_base_name(struct text file);
/* Whether the prefix names a Rust codegen unit rather than a source file. */
bool file_is_codegen_unit(const struct name_parts *parts);
/* Whether two names of one symbol differ in their codegen unit, or only one of them has a unit. */
bool differ_in_codegen_unit(const struct name_parts *a, const struct name_parts *b);

enum suffix_role {
	SUFFIX_OWN,    /* marks a separate function, such as .resume */
	SUFFIX_PIECE,  /* split off the function, such as .cold */
	SUFFIX_CLONE,  /* the same function, renamed or specialised, such as .llvm.N */
	SUFFIX_UNIQUE, /* .__uniq.N */
};

struct suffix {
	struct text text; /* with its number, if it has one */
	enum suffix_role role;
	const char *meaning;
};

/* Take the first suffix off `rest`. Returns false if `rest` is empty. */
bool suffix_next(struct text *rest, struct suffix *suffix);

#endif
