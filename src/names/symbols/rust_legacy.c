/* Demangles Rust's legacy symbols. libiberty gives up on an identifier at its first character
 * outside ASCII, and an impl's whole type and trait are one identifier. */
#include "src/base/number.h"
#include "src/names/symbols/bytes.h"
#include "src/names/symbols/demangle.h"

/* Returns the character for what stands between two dollar signs, as in $LT$ or $u20$, or 0. */
static unsigned escaped_character(struct text code)
{
	static const struct {
		char code[3], character;
	} signs[] = { { "LT", '<' }, { "GT", '>' }, { "C", ',' },  { "RF", '&' },
		      { "LP", '(' }, { "RP", ')' }, { "BP", '*' }, { "SP", '@' } };
	unsigned value = 0;

	if (byte_at(code, 0) != 'u') {
		for (size_t i = 0; i < COUNT_OF(signs); i++)
			if (text_equal(code, text_of(signs[i].code)))
				return (unsigned)signs[i].character;
		return 0;
	}
	for (size_t at = 1; at < code.len; at++) {
		int digit = byte_at(code, at);

		if (!is_hex(digit) || value > LAST_CODE_POINT)
			return 0;
		value = value << 4 | (unsigned)(is_digit(digit) ? digit - '0' : digit - 'a' + 10);
	}
	return value >= ' ' && value <= LAST_CODE_POINT ? value : 0;
}

static bool is_unescaped(int byte)
{
	return byte != '$' && byte != '.';
}

static void add_identifier(struct text rest, struct buffer *out)
{
	/* An identifier may not start with a dollar sign, so rustc puts an underscore before one.
	 */
	if (text_starts_with(rest, TEXT("_$")))
		rest = text_from(rest, 1);
	for (size_t len; rest.len; rest = text_from(rest, len)) {
		size_t close =
			rest.at[0] == '$' ? 1 + text_find(text_from(rest, 1), '$') : rest.len;
		unsigned character =
			close < rest.len ? escaped_character(text_slice(rest, 1, close)) : 0;

		if (character) {
			len = close + 1;
			add_utf8(character, out);
		} else if (text_starts_with(rest, TEXT(".."))) {
			len = 2;
			buffer_add(out, TEXT("::"));
		} else {
			len = skip_while(rest, 1, is_unescaped);
			buffer_add(out, text_slice(rest, 0, len));
		}
	}
}

void demangle_rust_legacy(struct text symbol, struct buffer *out)
{
	for (size_t at = TEXT("_ZN").len, count = 0;; count++) {
		size_t len = 0;

		for (; is_digit(byte_at(symbol, at)); at++)
			len = len * 10 + (size_t)(symbol.at[at] - '0');
		if (!is_digit(byte_at(symbol, at + len))) /* the last identifier is the hash */
			return;
		if (count)
			buffer_add(out, TEXT("::"));
		add_identifier(text_slice(symbol, at, at + len), out);
		at += len;
	}
}
