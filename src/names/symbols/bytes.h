/* Classifies and scans ASCII bytes without following the locale, as <ctype.h> would. It also
 * encodes the other characters, which symbols hold as numbers. */
#ifndef PGO_NAMES_SYMBOLS_BYTES_H
#define PGO_NAMES_SYMBOLS_BYTES_H

#include "src/base/buffer.h"

static inline bool is_digit(int byte)
{
	return byte >= '0' && byte <= '9';
}

static inline bool is_upper(int byte)
{
	return byte >= 'A' && byte <= 'Z';
}

static inline bool is_lower(int byte)
{
	return byte >= 'a' && byte <= 'z';
}

static inline bool is_hex(int byte)
{
	return is_digit(byte) || (byte >= 'a' && byte <= 'f');
}

/* Whether compilers allow the byte in an identifier, as they do all bytes outside ASCII. */
static inline bool is_word(int byte)
{
	return is_lower(byte) || is_upper(byte) || is_digit(byte) || byte == '_' || byte == '$' ||
	       (byte & 0x80);
}

static inline bool is_one_of(int byte, const char *set)
{
	return byte && strchr(set, byte);
}

/* Returns 0 past the end of the text. */
static inline int byte_at(struct text text, size_t index)
{
	return index < text.len ? (unsigned char)text.at[index] : 0;
}

/* Returns the end of the run of matching bytes that starts at `from`. */
static inline size_t skip_while(struct text text, size_t from, bool (*belongs)(int byte))
{
	while (from < text.len && belongs((unsigned char)text.at[from]))
		from++;
	return from;
}

/* Returns the offset of the first dot at or after `from`, or the text's length. */
static inline size_t dot_from(struct text text, size_t from)
{
	return from < text.len ? from + text_find(text_from(text, from), '.') : text.len;
}

static inline bool has_at(struct text text, size_t index, struct text part)
{
	return index <= text.len && text_starts_with(text_from(text, index), part);
}

static inline bool has_part(struct text text, struct text part)
{
	return text_find_text(text, part) < text.len;
}

enum {
	LAST_CODE_POINT = 0x10ffff,
};

static inline void add_utf8(unsigned code_point, struct buffer *out)
{
	static const unsigned char first_bits[] = { 0, 0xc0, 0xe0, 0xf0 };
	int more = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);

	buffer_byte(out, (char)(first_bits[more] | code_point >> 6 * more));
	while (more--)
		buffer_byte(out, (char)(0x80 | (code_point >> 6 * more & 0x3f)));
}

#endif
