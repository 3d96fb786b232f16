/* The place of a recogniser in a symbol. The first flaw sticks and moves it to the end, where
 * every loop stops, so no rule has to check on the rules that it calls. */
#ifndef PGO_NAMES_GRAMMAR_SCAN_H
#define PGO_NAMES_GRAMMAR_SCAN_H

#include "src/base/number.h"
#include "src/names/grammar/grammar.h"
#include "src/names/symbols/bytes.h"

enum {
	/* Of a symbol with its back-references written out. */
	LARGEST_EXPANSION = 1 << 20,
};

struct scan {
	struct text symbol;
	size_t at;
	unsigned depth;
	uint64_t referred;      /* the bytes that back-references have stood for */
	struct buffer *outline; /* NULL within what a short name leaves out */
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
/* Fail on the byte that is this far ahead, whatever is wrong with it. */
void scan_refuse(struct scan *scan, size_t ahead);

static inline void expect(struct scan *scan, int byte)
{
	if (!take(scan, byte))
		scan_refuse(scan, 0);
}

/* The condition of a loop over a list: false once it has taken `closer`, or after a flaw. */
static inline bool until(struct scan *scan, int closer)
{
	return !scan->result.flaw && !take(scan, closer);
}

/* If it is true, `depth` has to be lowered again. */
static inline bool descend(struct scan *scan)
{
	if (scan->depth == DEEPEST_SYMBOL)
		scan_fail(scan, FLAW_TOO_DEEP, scan->at);
	if (scan->result.flaw)
		return false;
	scan->depth++;
	return true;
}

/* How far it would be with the back-references written out. */
static inline uint64_t expanded_place(const struct scan *scan)
{
	return scan->at + scan->referred;
}

static inline uint32_t expanded_since(const struct scan *scan, uint64_t place)
{
	return (uint32_t)MIN(expanded_place(scan) - place, LARGEST_EXPANSION);
}

static inline void say_text(struct scan *scan, struct text text)
{
	if (scan->outline && !scan->result.flaw)
		buffer_add(scan->outline, text);
}

static inline void say(struct scan *scan, const char *words)
{
	if (scan->outline)
		say_text(scan, text_of(words));
}

/* Returns what to put back in `outline` afterwards. */
static inline struct buffer *mute(struct scan *scan)
{
	struct buffer *outline = scan->outline;

	scan->outline = NULL;
	return outline;
}

/* One digit or more. It saturates far above any length. */
static inline size_t scan_decimal(struct scan *scan)
{
	uint64_t value = 0;

	if (!is_digit(peek(scan)))
		scan_refuse(scan, 0);
	for (int byte; is_digit(byte = peek(scan)); scan->at++)
		value = MIN(value * 10 + (unsigned)(byte - '0'), INT32_MAX);
	return (size_t)value;
}

/* The `length` bytes that a prefix at `prefix` announced. If they are not all there, the outline
 * gets those that are, and the result is empty. */
static inline struct text scan_bytes(struct scan *scan, size_t length, size_t prefix)
{
	struct text rest = text_from(scan->symbol, scan->at);

	if (length > rest.len) {
		say_text(scan, rest);
		scan_fail(scan, FLAW_OVERRUN, prefix);
		return TEXT("");
	}
	scan->at += length;
	return text_slice(rest, 0, length);
}

/* Call it after the outermost rule: what is left is junk. */
struct recognition scan_finish(struct scan *scan);

#endif
