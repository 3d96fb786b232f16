/* A buffer is a growing string of bytes. */
#ifndef PGO_BASE_BUFFER_H
#define PGO_BASE_BUFFER_H

#include <stdarg.h>
#include <stdint.h>

#include "src/base/job.h"
#include "src/base/text.h"

/* A drain takes a buffer's bytes away in batches, so that the buffer stays small however much is
 * written to it. Its functions return false after they have failed the job that they serve. */
struct drain {
	bool (*take)(struct drain *drain, struct text bytes);
	/* Overwrites bytes that were taken. It is NULL if the writer never goes back. */
	bool (*patch)(struct drain *drain, uint64_t offset, struct text bytes);
	size_t batch; /* The buffer keeps its bytes until it has at least this many. */
	uint64_t taken;
};

/* A zeroed buffer is empty. A failed allocation sets `failed`, so one final check is enough. */
struct buffer {
	char *at;
	size_t len, capacity;
	bool failed;
	struct drain *drain; /* or NULL, to keep all the bytes */
};

/* Append `len` bytes for the caller to fill. Returns NULL on failure. */
char *buffer_extend(struct buffer *buffer, size_t len);
void buffer_add(struct buffer *buffer, struct text text);
void buffer_byte(struct buffer *buffer, int byte);
void buffer_repeat(struct buffer *buffer, int byte, size_t count);
void buffer_decimal(struct buffer *buffer, uint64_t value);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
	__attribute__((format(printf, 2, 0)));
/* Append the low `size` bytes of the value in little-endian order. */
void buffer_le(struct buffer *buffer, uint64_t value, size_t size);
/* Overwrite a number that buffer_le() reserved at `offset`, a buffer_position(). */
void buffer_patch_le(struct buffer *buffer, uint64_t offset, uint64_t value, size_t size);
void buffer_uleb(struct buffer *buffer, uint64_t value);
/* Returns the content with a NUL after it, or "" after a failure. */
const char *buffer_string(struct buffer *buffer);
/* Hand what is left to the drain. */
void buffer_flush(struct buffer *buffer);
void buffer_free(struct buffer *buffer);

/* Returns the offset of the next byte, counting those that a drain has taken. */
static inline uint64_t buffer_position(const struct buffer *buffer)
{
	return (buffer->drain ? buffer->drain->taken : 0) + buffer->len;
}

static inline struct text buffer_text(const struct buffer *buffer)
{
	return (struct text){ buffer->at ? buffer->at : "", buffer->len };
}

static inline bool buffer_ok(const struct buffer *buffer, struct job *job)
{
	return !buffer->failed || job_no_memory(job);
}

#endif
