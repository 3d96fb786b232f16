/* Declares the recognisers, which check mangled symbols against their grammar.
 * Every demangler refuses some valid symbols, so none can do this. A recogniser takes linear time
 * and little stack. It can also write an outline, which is the symbol's approximate short name. */
#ifndef PGO_NAMES_GRAMMAR_GRAMMAR_H
#define PGO_NAMES_GRAMMAR_GRAMMAR_H

#include "src/base/buffer.h"

enum {
	DEEPEST_SYMBOL = 512,
	/* libiberty takes 72 bytes of stack for each byte of a symbol. */
	LONGEST_DEMANGLED_SYMBOL = 16 << 10,
};

enum flaw {
	FLAW_NONE,
	FLAW_ENDS_EARLY,
	FLAW_OVERRUN, /* a length prefix asks for more than is left */
	FLAW_BAD_REFERENCE,
	FLAW_ILLEGAL_BYTE,
	FLAW_JUNK,
	FLAW_UNKNOWN_CODE,
	FLAW_TOO_DEEP,
};

struct recognition {
	enum flaw flaw;
	size_t offset;      /* of the flaw or, if there is none, of the symbol's end */
	size_t whole;       /* the length of the longest prefix that is a valid symbol, or 0 */
	bool too_costly;    /* a demangler may need much time or stack for it */
	bool rough_outline; /* the outline has a placeholder where a demangler could say more */
};

/* The symbol must start with _Z, _R or ? respectively. If `outline` is not NULL, the short name is
 * appended to it, up to the first flaw. A Rust outline still has to pass through shorten_rust(). */
struct recognition recognise_itanium(struct text symbol, struct buffer *outline);
struct recognition recognise_rust(struct text symbol, struct buffer *outline);
struct recognition recognise_msvc(struct text symbol, struct buffer *outline);

/* Append the UTF-8 of a Rust identifier. Returns false, and adds nothing, if it is not valid
 * Punycode or is far longer than any real one. */
bool punycode_decode(struct text code, struct buffer *out);

#endif
