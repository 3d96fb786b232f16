/* A buffer is a growing string of bytes. */
#ifndef PGO_BASE_BUFFER_H
#define PGO_BASE_BUFFER_H

#include <stdarg.h>
#include <stdint.h>

#include "src/base/job.h"
#include "src/base/text.h"

/* A zeroed buffer is empty. A failed allocation sets `failed`, so one final check is enough. */
struct buffer {
	char *at;
	size_t len, capacity;
	bool failed;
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
/* Overwrite a number that buffer_le() reserved at `offset`. */
void buffer_patch_le(struct buffer *buffer, size_t offset, uint64_t value, size_t size);
void buffer_uleb(struct buffer *buffer, uint64_t value);
/* Returns the content with a NUL after it, or "" after a failure. */
const char *buffer_string(struct buffer *buffer);
void buffer_free(struct buffer *buffer);

static inline struct text buffer_text(const struct buffer *buffer)
{
	return (struct text){ buffer->at ? buffer->at : "", buffer->len };
}

static inline bool buffer_ok(const struct buffer *buffer, struct job *job)
{
	return !buffer->failed || job_no_memory(job);
}

#endif
