/* Checks whether a compiler could have written a name and, if not, says what is wrong with it. */
#ifndef PGO_NAMES_SYMBOLS_VERDICT_H
#define PGO_NAMES_SYMBOLS_VERDICT_H

#include "src/base/buffer.h"
#include "src/names/parts.h"

enum name_verdict {
	VERDICT_OK,
	VERDICT_UNCHECKED, /* pgoview has no rules for its scheme, or the file has only its hash */
	VERDICT_UNRECOGNISED, /* damaged, or newer than pgoview */
	VERDICT_BROKEN,
	VERDICTS,
};

static inline bool verdict_is_bad(enum name_verdict verdict)
{
	return verdict >= VERDICT_UNRECOGNISED;
}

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
	const char *explanation; /* a sentence; NULL unless the name is bad */
	enum language language;
};

/* The name may hold any bytes, and any thread may call this. A name whose `at` is NULL is a hash.
 */
struct judgement name_judge(struct text name);

/* These return the words that reports use. reason_word() returns NULL for REASON_NONE. */
const char *verdict_word(enum name_verdict verdict);
const char *reason_word(enum reason reason);

/* Append whatever can be demangled of a bad name, if anything, with "..." where it breaks off. */
void name_salvage(struct text name, struct buffer *out);

#endif
