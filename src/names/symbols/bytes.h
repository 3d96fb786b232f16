/* Classes of ASCII bytes that, unlike <ctype.h>, do not follow the locale. */
#ifndef PGO_NAMES_SYMBOLS_BYTES_H
#define PGO_NAMES_SYMBOLS_BYTES_H

#include "src/base/text.h"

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

/* What compilers allow in an identifier, which includes all of UTF-8. */
static inline bool is_word(int byte)
{
	return is_lower(byte) || is_upper(byte) || is_digit(byte) || byte == '_' || byte == '$' ||
	       (byte & 0x80);
}

static inline bool is_one_of(int byte, const char *set)
{
	return byte && strchr(set, byte);
}

/* 0 past the end. */
static inline int byte_at(struct text text, size_t index)
{
	return index < text.len ? (unsigned char)text.at[index] : 0;
}

/* Where the run of bytes that starts at `from` ends. */
static inline size_t skip_while(struct text text, size_t from, bool (*belongs)(int byte))
{
	while (from < text.len && belongs((unsigned char)text.at[from]))
		from++;
	return from;
}

/* The first dot at or after `from`, or the end. */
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

#endif
