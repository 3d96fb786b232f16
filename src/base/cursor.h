/* A cursor reads binary input with bounds checks, and every binary reader uses one.
 * After an error it returns zeros, so one check per record is enough. Errors go to the job. */
#ifndef PGO_BASE_CURSOR_H
#define PGO_BASE_CURSOR_H

#include "src/base/job.h"
#include "src/base/number.h"
#include "src/base/text.h"

struct cursor {
	const uint8_t *at, *end;
	const uint8_t *origin; /* what offsets count from: the file's start, or unpacked data's */
	const char *part;      /* for messages, such as "the name table"; callers update it */
	bool big_endian;
	bool inner; /* it ends before the file does, so an overrun is damage, not truncation */
	struct job *job;
};

struct cursor cursor_over(struct text bytes, const char *part, struct job *job);
/* Returns a copy of the cursor, moved to `offset` from the origin. */
struct cursor cursor_at(const struct cursor *c, uint64_t offset, const char *part);

void cursor_set_error(struct cursor *c, enum pgo_status code, const char *format, ...)
	PRINTF_LIKE(3);
#define cursor_fail(...) (cursor_set_error(__VA_ARGS__), failure())
void cursor_run_out(struct cursor *c, uint64_t count, const char *what);
uint64_t cursor_long_uleb(struct cursor *c);
/* Read up to the next NUL, and skip the NUL. */
struct text cursor_string(struct cursor *c);

static inline bool cursor_ok(const struct cursor *c)
{
	return job_ok(c->job);
}

static inline size_t cursor_left(const struct cursor *c)
{
	return (size_t)(c->end - c->at);
}

static inline size_t cursor_offset(const struct cursor *c)
{
	return (size_t)(c->at - c->origin);
}

/* Returns `count` if that many items of at least `size` bytes can follow, else fails and returns 0.
 * Every count from the file passes through here before it sizes an allocation or a loop. */
static inline size_t cursor_fit(struct cursor *c, uint64_t count, size_t size, const char *what)
{
	uint64_t bytes;

	if (!__builtin_mul_overflow(count, size, &bytes) && bytes <= cursor_left(c))
		return (size_t)count;
	cursor_run_out(c, count, what);
	return 0;
}

/* The result is empty on failure. */
static inline struct text cursor_bytes(struct cursor *c, uint64_t size)
{
	size_t len = cursor_fit(c, size, 1, "bytes");

	c->at += len;
	return (struct text){ (const char *)c->at - len, len };
}

/* Consume the next `size` bytes, and return a cursor over them. */
static inline struct cursor cursor_take(struct cursor *c, uint64_t size, const char *part)
{
	struct cursor taken = *c;

	taken.part = part;
	taken.inner = true;
	if (size > cursor_left(c)) {
		c->part = part;
		cursor_run_out(c, size, "bytes");
		taken.at = c->end;
	} else {
		taken.end = c->at += size;
	}
	return taken;
}

static inline uint64_t cursor_uint(struct cursor *c, size_t size)
{
	uint64_t value = 0;

	if (cursor_left(c) < size) {
		cursor_run_out(c, size, "bytes");
		return 0;
	}
	memcpy(&value, c->at, size);
	c->at += size;
	return c->big_endian ? big_endian64(value) >> (64 - 8 * size) : little_endian64(value);
}

static inline uint8_t cursor_u8(struct cursor *c)
{
	return (uint8_t)cursor_uint(c, 1);
}

static inline uint16_t cursor_u16(struct cursor *c)
{
	return (uint16_t)cursor_uint(c, 2);
}

static inline uint32_t cursor_u32(struct cursor *c)
{
	return (uint32_t)cursor_uint(c, 4);
}

static inline uint64_t cursor_u64(struct cursor *c)
{
	return cursor_uint(c, 8);
}

static inline uint64_t cursor_uleb(struct cursor *c)
{
	return c->at < c->end && *c->at < 0x80 ? *c->at++ : cursor_long_uleb(c);
}

/* These read a u64 or a ULEB128 count, and check it with cursor_fit(). */
static inline size_t cursor_count(struct cursor *c, size_t size, const char *what)
{
	return cursor_fit(c, cursor_u64(c), size, what);
}

static inline size_t cursor_uleb_count(struct cursor *c, size_t size, const char *what)
{
	return cursor_fit(c, cursor_uleb(c), size, what);
}

/* Skip the padding that makes `size` bytes a multiple of 8. */
static inline void cursor_pad8(struct cursor *c, uint64_t size)
{
	cursor_bytes(c, -size % 8);
}

#endif
