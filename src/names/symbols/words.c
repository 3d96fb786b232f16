/* Picks the identifiers and numbers out of an Itanium symbol, without parsing its grammar. */
#include "src/names/symbols/words.h"

#include "src/base/number.h"
#include "src/names/symbols/bytes.h"

static bool is_base_36(int byte)
{
	return is_digit(byte) || is_upper(byte);
}

/* Returns the offset after a code whose digits are not the length of an identifier, such as the
 * back-reference S1_, the array A10_ or the constructor C2. Other codes are one letter long. */
static size_t skip_code(struct text symbol, size_t at)
{
	size_t end = skip_while(symbol, at + 1, symbol.at[at] == 'S' ? is_base_36 : is_digit);

	if (is_one_of(symbol.at[at], "STA") && byte_at(symbol, end) == '_')
		return end + 1;
	return at + 1 + (is_one_of(symbol.at[at], "CD") && end > at + 1);
}

static size_t add_identifier(struct text symbol, size_t at, struct buffer *out)
{
	size_t len = 0;

	for (; is_digit(byte_at(symbol, at)); at++)
		len = MIN(len * 10 + (size_t)(symbol.at[at] - '0'), symbol.len);

	size_t end = MIN(at + len, symbol.len);

	buffer_add(out, text_slice(symbol, at, end));
	buffer_byte(out, ',');
	return end;
}

/* `at` is just after the type of a literal. */
static size_t add_integer(struct text symbol, size_t at, struct buffer *out)
{
	bool is_negative = byte_at(symbol, at) == 'n';
	size_t end = skip_while(symbol, at + is_negative, is_digit);

	buffer_add(out, is_negative ? TEXT("-") : TEXT(""));
	buffer_add(out, text_slice(symbol, at + is_negative, end));
	buffer_byte(out, ',');
	return end;
}

void list_symbol_words(struct text symbol, struct buffer *out)
{
	buffer_byte(out, '<');
	for (size_t at = 0; at < symbol.len;)
		if (is_digit(symbol.at[at]))
			at = add_identifier(symbol, at, out);
		else if (symbol.at[at] == 'L' && is_lower(byte_at(symbol, at + 1)))
			at = add_integer(symbol, at + 2, out);
		else
			at = skip_code(symbol, at);
	buffer_byte(out, '>');
}
