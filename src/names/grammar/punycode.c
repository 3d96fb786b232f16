/* Decodes Punycode (RFC 3492), in which Rust's v0 scheme writes identifiers outside ASCII. */
#include "src/base/number.h"
#include "src/names/grammar/grammar.h"
#include "src/names/symbols/bytes.h"

enum {
	MOST_CHARACTERS = 256,
	/* These are the parameters in section 5 of the RFC. */
	BASE = 36,
	LOWEST_THRESHOLD = 1,
	HIGHEST_THRESHOLD = 26,
	SKEW = 38,
	DAMP = 700,
	FIRST_BIAS = 72,
	FIRST_CODE_POINT = 128,
};

static unsigned next_bias(uint64_t delta, size_t count, bool is_first)
{
	const unsigned range = BASE - LOWEST_THRESHOLD;
	unsigned bias = 0;

	delta /= is_first ? DAMP : 2;
	for (delta += delta / count; delta > range * HIGHEST_THRESHOLD / 2; delta /= range)
		bias += BASE;
	return bias + (unsigned)((range + 1) * delta / (delta + SKEW));
}

/* A number ends with the first digit that is below the threshold for its position. */
static bool read_delta(struct text code, size_t *at, unsigned bias, uint64_t *delta)
{
	*delta = 0;
	for (uint64_t weight = 1, level = BASE; weight <= UINT32_MAX; level += BASE) {
		int byte = byte_at(code, (*at)++);

		if (!is_lower(byte) && !is_digit(byte))
			return false;

		unsigned digit = (unsigned)(is_lower(byte) ? byte - 'a' : byte - '0' + 26);
		uint64_t threshold =
			level <= bias ? LOWEST_THRESHOLD : MIN(level - bias, HIGHEST_THRESHOLD);

		*delta += digit * weight;
		if (digit < threshold)
			return true;
		weight *= BASE - threshold;
	}
	return false;
}

bool punycode_decode(struct text code, struct buffer *out)
{
	unsigned characters[MOST_CHARACTERS], bias = FIRST_BIAS;
	size_t separator = text_find_last(code, '_'), plain = separator < code.len ? separator : 0;
	size_t count = 0;
	uint64_t code_point = FIRST_CODE_POINT, place = 0, delta;

	if (code.len > MOST_CHARACTERS)
		return false;
	for (; count < plain; count++)
		characters[count] = (unsigned)byte_at(code, count);
	/* Each delta moves on to the next character, and to the place where it is inserted. */
	for (size_t at = plain + (separator < code.len); at < code.len; place++) {
		if (!read_delta(code, &at, bias, &delta))
			return false;
		count++;
		bias = next_bias(delta, count, count == plain + 1);
		code_point += (place + delta) / count;
		place = (place + delta) % count;
		if (code_point > LAST_CODE_POINT)
			return false;
		memmove(characters + place + 1, characters + place,
			(count - 1 - place) * sizeof *characters);
		characters[place] = (unsigned)code_point;
	}
	for (size_t i = 0; i < count; i++)
		add_utf8(characters[i], out);
	return true;
}
