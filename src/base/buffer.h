/* Bytes being put together. A failed allocation sticks, so one check at the end is enough. */
#ifndef PGO_BASE_BUFFER_H
#define PGO_BASE_BUFFER_H

#include <stdarg.h>
#include <stdint.h>

#include "src/base/job.h"
#include "src/base/text.h"

/* All zeros is an empty buffer. */
struct buffer {
	char *at;
	size_t len, capacity;
	bool failed;
};

/* Append `len` bytes for the caller to fill. NULL on failure. */
char *buffer_extend(struct buffer *buffer, size_t len);
void buffer_add(struct buffer *buffer, struct text text);
void buffer_byte(struct buffer *buffer, int byte);
void buffer_repeat(struct buffer *buffer, int byte, size_t count);
void buffer_decimal(struct buffer *buffer, uint64_t value);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
	__attribute__((format(printf, 2, 0)));
/* The low `size` bytes of the value, little-endian. */
void buffer_le(struct buffer *buffer, uint64_t value, size_t size);
/* Overwrite a number that buffer_le() reserved at `offset`. */
void buffer_patch_le(struct buffer *buffer, size_t offset, uint64_t value, size_t size);
void buffer_uleb(struct buffer *buffer, uint64_t value);
/* The content with a NUL after it; "" after a failure. */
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
