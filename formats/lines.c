/* Splits text into numbered lines, and parses decimal numbers. */
#include "formats/lines.h"

struct lines lines_over(struct text text, struct job *job)
{
	return (struct lines){ .rest = text, .size = text.len, .job = job };
}

static bool is_blank(char byte)
{
	return byte == ' ' || byte == '\r' || byte == '\t';
}

bool lines_next(struct lines *lines, struct text *line)
{
	while (lines->rest.len && job_ok(lines->job)) {
		size_t len = text_find(lines->rest, '\n');

		*line = text_slice(lines->rest, 0, len);
		lines->rest = text_from(lines->rest, len + (len < lines->rest.len));
		if (++lines->number % 0x4000 == 0 &&
		    !job_step(lines->job, "Reading", lines->size - lines->rest.len, lines->size))
			break;
		while (line->len && is_blank(line->at[line->len - 1]))
			line->len--;
		if (line->len)
			return true;
	}
	return false;
}

/* strtoull() will not do: it needs a NUL after the digits, and accepts signs and blanks. */
bool parse_decimal(struct text text, uint64_t *value)
{
	uint64_t sum = 0;

	for (size_t i = 0; i < text.len; i++) {
		unsigned digit = (unsigned)(unsigned char)text.at[i] - '0';

		if (digit > 9 || __builtin_mul_overflow(sum, 10, &sum) ||
		    __builtin_add_overflow(sum, digit, &sum))
			return false;
	}
	*value = sum;
	return text.len > 0;
}
