/* A scan is a recogniser's position in a symbol, with the first flaw that it found.
 * A flaw moves the position to the end, where every loop stops, so no rule has to check for
 * errors. */
#ifndef PGO_NAMES_GRAMMAR_SCAN_H
#define PGO_NAMES_GRAMMAR_SCAN_H

#include "src/base/number.h"
#include "src/names/grammar/grammar.h"
#include "src/names/symbols/bytes.h"

enum {
	/* This limits the size of a symbol with its back-references expanded. */
	LARGEST_EXPANSION = 1 << 20,
	/* This limits how many bytes an outline reads or writes again for back-references. */
	MOST_REPEATED = 64 << 10,
};

struct scan {
	struct text symbol;
	size_t at;
	unsigned depth;
	uint64_t referred;      /* the total size of the back-references so far, expanded */
	uint64_t repeated;      /* the bytes that count towards MOST_REPEATED */
	struct buffer *outline; /* NULL while reading a part that the short name omits */
	struct recognition result;
};

static inline int peek_at(const struct scan *scan, size_t ahead)
{
	return byte_at(scan->symbol, scan->at + ahead);
}

static inline int peek(const struct scan *scan)
{
	return peek_at(scan, 0);
}

static inline bool take(struct scan *scan, int byte)
{
	bool found = peek(scan) == byte;

	scan->at += found;
	return found;
}

static inline bool take_code(struct scan *scan, const char code[2])
{
	bool found = peek(scan) == code[0] && peek_at(scan, 1) == code[1];

	scan->at += found ? 2 : 0;
	return found;
}

static inline bool is_finished(const struct scan *scan)
{
	return scan->at == scan->symbol.len || peek(scan) == '.';
}

void scan_fail(struct scan *scan, enum flaw flaw, size_t offset);
/* Fail at the byte `ahead` bytes from here. The byte decides which flaw is reported. */
void scan_refuse(struct scan *scan, size_t ahead);

static inline void expect(struct scan *scan, int byte)
{
	if (!take(scan, byte))
		scan_refuse(scan, 0);
}

/* Use this as the condition of a loop over a list. It is false after `closer` or a flaw. */
static inline bool until(struct scan *scan, int closer)
{
	return !scan->result.flaw && !take(scan, closer);
}

/* Enter a nested rule. If it returns true, the caller must decrement `depth` afterwards. */
static inline bool descend(struct scan *scan)
{
	if (scan->depth == DEEPEST_SYMBOL)
		scan_fail(scan, FLAW_TOO_DEEP, scan->at);
	if (scan->result.flaw)
		return false;
	scan->depth++;
	return true;
}

/* Returns what the position would be if all back-references were expanded. */
static inline uint64_t expanded_place(const struct scan *scan)
{
	return scan->at + scan->referred;
}

static inline uint32_t expanded_since(const struct scan *scan, uint64_t place)
{
	return (uint32_t)MIN(expanded_place(scan) - place, LARGEST_EXPANSION);
}

static inline void emit_text(struct scan *scan, struct text text)
{
	if (scan->outline && !scan->result.flaw)
		buffer_add(scan->outline, text);
}

static inline void emit(struct scan *scan, const char *words)
{
	if (scan->outline)
		emit_text(scan, text_of(words));
}

/* Whether the outline can afford to follow a back-reference to `len` bytes. */
static inline bool may_repeat(struct scan *scan, size_t len)
{
	scan->repeated += len;
	return scan->repeated <= MOST_REPEATED;
}

/* Stop writing the outline. Returns the value to restore to `outline` afterwards. */
static inline struct buffer *pause_outline(struct scan *scan)
{
	struct buffer *outline = scan->outline;

	scan->outline = NULL;
	return outline;
}

/* Read one or more digits. The value saturates far above any real length. */
static inline size_t scan_decimal(struct scan *scan)
{
	struct text symbol = scan->symbol;
	size_t at = scan->at;

	if (!is_digit(peek(scan))) {
		scan_refuse(scan, 0);
		return 0;
	}

	uint64_t value = (unsigned)(symbol.at[at++] - '0');

	for (; at < symbol.len && is_digit(symbol.at[at]); at++)
		value = MIN(value * 10 + (unsigned)(symbol.at[at] - '0'), INT32_MAX);
	scan->at = at;
	return (size_t)value;
}

/* Read the `length` bytes that the length prefix at offset `prefix` announced. If the symbol ends
 * first, the remaining bytes go to the outline and the result is empty. */
static inline struct text scan_bytes(struct scan *scan, size_t length, size_t prefix)
{
	struct text rest = text_from(scan->symbol, scan->at);

	if (length > rest.len) {
		emit_text(scan, rest);
		scan_fail(scan, FLAW_OVERRUN, prefix);
		return TEXT("");
	}
	scan->at += length;
	return text_slice(rest, 0, length);
}

/* Call this after the outermost rule. Anything left over, other than a suffix, is junk. */
struct recognition scan_finish(struct scan *scan);

#endif
