/* Creates cursors, and reports their errors with the byte offset and the part being read. */
#include "src/base/cursor.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

struct cursor cursor_over(struct text bytes, const char *part, struct job *job)
{
	const uint8_t *start = (const uint8_t *)(bytes.at ? bytes.at : "");

	return (struct cursor){
		.at = start, .end = start + bytes.len, .origin = start, .part = part, .job = job
	};
}

struct cursor cursor_at(const struct cursor *c, uint64_t offset, const char *part)
{
	struct cursor moved = *c;

	moved.part = part;
	moved.at = c->end;
	if (offset <= (size_t)(c->end - c->origin))
		moved.at = c->origin + offset;
	else
		cursor_fail(&moved, c->inner ? PGO_ERR_MALFORMED : PGO_ERR_TRUNCATED,
			    "%s: it should start at byte %" PRIu64 ", past the end",
			    c->inner ? "damaged" : "cut short", offset);
	return moved;
}

void cursor_set_error(struct cursor *c, enum pgo_status code, const char *format, ...)
{
	char cause[sizeof c->job->error.message];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(cause, sizeof cause, format, arguments);
	va_end(arguments);
	job_set_error(c->job, code, "byte %zu, in %s: %s", cursor_offset(c), c->part, cause);
	c->at = c->end;
}

void cursor_run_out(struct cursor *c, uint64_t count, const char *what)
{
	if (!cursor_ok(c))
		c->at = c->end;
	else
		cursor_fail(c, c->inner ? PGO_ERR_MALFORMED : PGO_ERR_TRUNCATED,
			    "%s: %" PRIu64 " %s should follow, but only %zu bytes are left",
			    c->inner ? "damaged" : "cut short", count, what, cursor_left(c));
}

uint64_t cursor_long_uleb(struct cursor *c)
{
	uint64_t value = 0;
	unsigned shift = 0;

	for (const uint8_t *at = c->at; at < c->end; at++, shift += 7) {
		if (shift == 63 && *at > 1) {
			cursor_fail(c, PGO_ERR_MALFORMED,
				    "damaged: a number has more than 64 bits");
			return 0;
		}
		value |= (uint64_t)(*at & 0x7f) << shift;
		if (*at < 0x80) {
			c->at = at + 1;
			return value;
		}
	}
	cursor_run_out(c, cursor_left(c) + 1, "bytes");
	return 0;
}

struct text cursor_string(struct cursor *c)
{
	size_t len = text_find((struct text){ (const char *)c->at, cursor_left(c) }, '\0');
	struct text string = cursor_bytes(c, (uint64_t)len + 1);

	return text_slice(string, 0, string.len ? len : 0);
}
