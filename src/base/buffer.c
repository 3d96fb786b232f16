/* Appends text and numbers to a buffer, and grows it as needed. */
#include "src/base/buffer.h"

#include <stdio.h>

#include "src/base/number.h"
#include "src/base/vec.h"

void buffer_flush(struct buffer *buffer)
{
	struct drain *drain = buffer->drain;

	buffer->failed = buffer->failed || !drain->take(drain, buffer_text(buffer));
	drain->taken += buffer->len;
	buffer->len = 0;
}

static bool make_room(struct buffer *buffer, size_t len)
{
	if (buffer->drain && buffer->len >= buffer->drain->batch)
		buffer_flush(buffer);
	/* The spare byte is for the NUL of vsnprintf() and buffer_string(). */
	buffer->failed = buffer->failed || len == SIZE_MAX || !vec_reserve(buffer, len + 1);
	return !buffer->failed;
}

char *buffer_extend(struct buffer *buffer, size_t len)
{
	if (buffer->failed || (len >= buffer->capacity - buffer->len && !make_room(buffer, len)))
		return NULL;
	buffer->len += len;
	return buffer->at + buffer->len - len;
}

void buffer_add(struct buffer *buffer, struct text text)
{
	char *room = buffer_extend(buffer, text.len);

	if (room && text.len)
		memcpy(room, text.at, text.len);
}

void buffer_byte(struct buffer *buffer, int byte)
{
	char *room = buffer_extend(buffer, 1);

	if (room)
		*room = (char)byte;
}

void buffer_repeat(struct buffer *buffer, int byte, size_t count)
{
	char *room = buffer_extend(buffer, count);

	if (room)
		memset(room, byte, count);
}

/* Text exports are mostly numbers, and printf would be most of their time. */
void buffer_decimal(struct buffer *buffer, uint64_t value)
{
	char digits[20];
	size_t first = sizeof digits;

	do {
		digits[--first] = (char)('0' + value % 10);
		value /= 10;
	} while (value);
	buffer_add(buffer, (struct text){ digits + first, sizeof digits - first });
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
	char first_try[128]; /* Most texts fit, and so are formatted only once. */
	va_list again;

	va_copy(again, arguments);

	size_t len = (size_t)vsnprintf(first_try, sizeof first_try, format, arguments);
	char *room = buffer_extend(buffer, len);

	if (room && len < sizeof first_try)
		memcpy(room, first_try, len + 1);
	else if (room)
		vsnprintf(room, len + 1, format, again);
	va_end(again);
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	buffer_vprintf(buffer, format, arguments);
	va_end(arguments);
}

static void store_le(char *at, uint64_t value, size_t size)
{
	for (size_t i = 0; i < size; i++)
		at[i] = (char)(value >> 8 * i);
}

void buffer_le(struct buffer *buffer, uint64_t value, size_t size)
{
	char *room = buffer_extend(buffer, size);

	if (room)
		store_le(room, value, size);
}

/* A drain takes only whole appends, so the number is never partly in the buffer. */
void buffer_patch_le(struct buffer *buffer, uint64_t offset, uint64_t value, size_t size)
{
	uint64_t taken = buffer_position(buffer) - buffer->len;
	char bytes[sizeof value];

	if (buffer->failed)
		return;
	store_le(offset < taken ? bytes : buffer->at + (offset - taken), value, size);
	if (offset < taken)
		buffer->failed =
			!buffer->drain->patch(buffer->drain, offset, (struct text){ bytes, size });
}

void buffer_uleb(struct buffer *buffer, uint64_t value)
{
	for (; value >= 0x80; value >>= 7)
		buffer_byte(buffer, (int)(value & 0x7f) | 0x80);
	buffer_byte(buffer, (int)value);
}

const char *buffer_string(struct buffer *buffer)
{
	char *end = buffer_extend(buffer, 0);

	if (!end)
		return "";
	*end = '\0';
	return buffer->at;
}

void buffer_free(struct buffer *buffer)
{
	free(buffer->at);
	*buffer = (struct buffer){ 0 };
}
