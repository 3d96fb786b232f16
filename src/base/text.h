/* A text is a slice of bytes owned elsewhere; names may contain NUL, so it is not a C string. */
#ifndef PGO_BASE_TEXT_H
#define PGO_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct text {
	const char *at;
	size_t len;
};

#define TEXT(literal) ((struct text){ "" literal, sizeof(literal) - 1 })
/* Expands to the arguments of "%.*s", cut to a length that suits a one-line message. */
#define TEXT_ARG(text) (int)((text).len < 200 ? (text).len : 200), ((text).at ? (text).at : "")

static inline struct text text_of(const char *string)
{
	return (struct text){ string, strlen(string) };
}

static inline struct text text_slice(struct text text, size_t from, size_t to)
{
	return (struct text){ from ? text.at + from : text.at, to - from };
}

static inline struct text text_from(struct text text, size_t from)
{
	return text_slice(text, from, text.len);
}

static inline bool text_starts_with(struct text text, struct text prefix)
{
	return text.len >= prefix.len && (!prefix.len || !memcmp(text.at, prefix.at, prefix.len));
}

static inline bool text_ends_with(struct text text, struct text suffix)
{
	return text.len >= suffix.len &&
	       text_starts_with(text_from(text, text.len - suffix.len), suffix);
}

static inline bool text_equal(struct text a, struct text b)
{
	return a.len == b.len && text_starts_with(a, b);
}

/* Compare byte by byte, which is how LLVM orders names. */
static inline int text_compare(struct text a, struct text b)
{
	size_t common = a.len < b.len ? a.len : b.len;
	int order = common ? memcmp(a.at, b.at, common) : 0;

	return order ? order : (a.len > b.len) - (a.len < b.len);
}

/* The searches return text.len when there is no match. */
static inline size_t text_find(struct text text, char byte)
{
	const char *found = text.len ? memchr(text.at, byte, text.len) : NULL;

	return found ? (size_t)(found - text.at) : text.len;
}

static inline size_t text_find_last(struct text text, char byte)
{
	for (size_t i = text.len; i-- > 0;)
		if (text.at[i] == byte)
			return i;
	return text.len;
}

static inline size_t text_find_text(struct text text, struct text part)
{
	const char *found = text.len ? memmem(text.at, text.len, part.at, part.len) : NULL;

	return found ? (size_t)(found - text.at) : text.len;
}

/* Decode the first UTF-8 character. Returns its length in bytes, or 0 if it is invalid. */
size_t text_decode(struct text text, unsigned *code_point);

/* "s" unless the count is 1. */
static inline const char *plural(uint64_t count)
{
	return count == 1 ? "" : "s";
}

#endif
