/* Recognisers for mangled symbols. Every demangler refuses some valid ones, so these do the
 * judging. They build no tree, take time in proportion to the symbol, and little stack. */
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
	size_t offset; /* of the flaw; without one, of the symbol's end: a dot, or the text's end */
	size_t whole;  /* the longest start that is a symbol by itself, or 0 */
	bool explosive;     /* a demangler may need much time or stack for it */
	bool rough_outline; /* the outline has a placeholder where a demangler could say more */
};

/* The symbol starts with _Z, or _R. If `outline` is not NULL, its short name is appended to that,
 * as far as the first flaw. */
struct recognition recognise_itanium(struct text symbol, struct buffer *outline);
struct recognition recognise_rust(struct text symbol, struct buffer *outline);

#endif
