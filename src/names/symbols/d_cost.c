/* Bounds the work that libiberty would do on a D symbol, since its demangler has no limits.
 * The bound needs no grammar: it assumes that any byte may start an identifier or a reference. */
#include "src/base/number.h"
#include "src/names/symbols/bytes.h"
#include "src/names/symbols/demangle.h"

enum {
	LONGEST_D_SYMBOL = 4096,
	MOST_STEPS = 1 << 22,
};

/* Read the number at `at`, which is decimal, or after Q is in base 26 with a small last letter. */
static size_t number_at(struct text symbol, size_t at, size_t *end)
{
	size_t value = 0;

	if (byte_at(symbol, at) != 'Q') {
		for (; is_digit(byte_at(symbol, at)) && value <= symbol.len; at++)
			value = value * 10 + (size_t)(symbol.at[at] - '0');
		*end = at;
		return value;
	}
	for (at++; is_upper(byte_at(symbol, at)) && value <= symbol.len; at++)
		value = value * 26 + (size_t)(symbol.at[at] - 'A');
	*end = at + 1;
	return is_lower(byte_at(symbol, at)) ? value * 26 + (size_t)(symbol.at[at] - 'a') : 0;
}

/* Returns how often libiberty may parse what follows `at`. After a name it tries a function's
 * type first, and it tries each way to split the digits at the start of a symbol argument. */
static size_t attempts_at(struct text symbol, size_t at, bool after_name)
{
	if (symbol.at[at] == 'S') {
		size_t end = skip_while(symbol, at + 1, is_digit);

		return MAX(end - at - 1 + (byte_at(symbol, end) == '_'), 1);
	}
	return after_name && is_one_of(symbol.at[at], "MFUVWRY") ? 2 : 1;
}

bool d_is_affordable(struct text symbol)
{
	uint32_t expanded[LONGEST_D_SYMBOL + 1]; /* the size of each prefix, references expanded */
	bool ends_name[LONGEST_D_SYMBOL + 1] = { 0 };
	uint64_t attempts = 1;

	if (symbol.len > LONGEST_D_SYMBOL)
		return false;
	expanded[0] = 0;
	for (size_t at = 0, end; at < symbol.len; at++) {
		size_t number = number_at(symbol, at, &end), size = expanded[at] + 1;

		if (symbol.at[at] != 'Q')
			end = symbol.at[at] == 'Z' ? at + 1 : end + number;
		else if (number && number <= at && is_digit(symbol.at[at - number]))
			size += MIN(number_at(symbol, at - number, &(size_t){ 0 }), symbol.len);
		else if (number && number <= at)
			size += expanded[at] - expanded[at - number];
		if (end > at && end <= symbol.len)
			ends_name[end] = true;
		attempts *= attempts_at(symbol, at, ends_name[at]);
		if (attempts * size > MOST_STEPS)
			return false;
		expanded[at + 1] = (uint32_t)size;
	}
	return true;
}
