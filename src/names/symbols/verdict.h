/* Whether a name is one that a compiler could have written, and if not, what is wrong with it. */
#ifndef PGO_NAMES_SYMBOLS_VERDICT_H
#define PGO_NAMES_SYMBOLS_VERDICT_H

#include "src/base/buffer.h"

enum name_verdict {
	VERDICT_OK,
	VERDICT_UNRECOGNISED, /* damaged, or newer than we are */
	VERDICT_BROKEN,
};

enum reason {
	REASON_NONE,
	REASON_TRUNCATED,
	REASON_DAMAGED,
	REASON_TRAILING_JUNK,
	REASON_DEMANGLED,
	REASON_UNMANGLED,
	REASON_CONTROL_BYTES,
	REASON_INVALID_UTF8,
	REASON_EMPTY,
	REASON_LEADING_DIGIT,
};

struct judgement {
	enum name_verdict verdict;
	enum reason reason;
	size_t offset; /* in the whole name: the first wrong byte, or where more should be */
	const char *explanation; /* a sentence; NULL if it is ok */
};

/* Any bytes will do, on any thread. A bare GUID, whose `at` is NULL, is ok. */
struct judgement name_judge(struct text name);

/* As reports spell them. REASON_NONE is NULL. */
const char *verdict_word(enum name_verdict verdict);
const char *reason_word(enum reason reason);

/* Append what can be demangled of a bad name, with "..." where it breaks off; perhaps nothing. */
void name_salvage(struct text name, struct buffer *out);

#endif
