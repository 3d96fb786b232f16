/* Calls zlib on a profile's compressed parts, after checking their declared sizes. */
#include "formats/packed.h"

#include <inttypes.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
	SLICE = 1 << 20,   /* bytes unpacked between two reports of progress */
	BEST_RATIO = 1032, /* the most that deflate can compress */
};

static int inflate_all(z_stream *stream, struct text packed, size_t plain_size, struct job *job)
{
	int status = Z_OK;

	while (status == Z_OK && job_step(job, "Unpacking", stream->total_out, plain_size)) {
		stream->avail_in = (uInt)MIN(packed.len - stream->total_in, SLICE);
		stream->avail_out = (uInt)MIN(plain_size - stream->total_out, SLICE);
		status = inflate(stream, Z_NO_FLUSH);
	}
	return status;
}

bool read_packed(struct input *input, struct cursor *c, uint64_t packed_size, uint64_t plain_size,
		 struct arena *arena, struct text *plain)
{
	struct cursor start = *c;
	struct text packed = cursor_bytes(c, packed_size);

	if (!cursor_ok(c))
		return false;
	if (plain_size > input->inflate_left)
		return cursor_fail(&start, PGO_ERR_LIMIT,
				   "it unpacks to %" PRIu64 " bytes, past the limit of 64 MiB plus "
				   "256 times the file's size",
				   plain_size);
	if (plain_size / BEST_RATIO > packed.len)
		return cursor_fail(&start, PGO_ERR_MALFORMED,
				   "damaged: %zu bytes cannot unpack to %" PRIu64, packed.len,
				   plain_size);
	if (plain_size != (size_t)plain_size)
		return job_no_memory(c->job);
	input->inflate_left -= plain_size;

	z_stream stream = { .next_in = (const Bytef *)packed.at,
			    .next_out = arena_array(arena, plain_size, 1) };

	*plain = (struct text){ (const char *)stream.next_out, plain_size };
	if (!plain->at || inflateInit(&stream) != Z_OK)
		return job_no_memory(c->job);

	int status = inflate_all(&stream, packed, plain_size, c->job);

	if (status == Z_MEM_ERROR)
		job_no_memory(c->job);
	else if (status != Z_STREAM_END || stream.total_out != plain_size)
		cursor_fail(&start, PGO_ERR_MALFORMED, "damaged compressed data: %s",
			    stream.msg ? stream.msg : "its size is not the declared one");
	inflateEnd(&stream);
	return cursor_ok(c);
}

void write_packed(struct buffer *out, struct text plain)
{
	uLongf size = compressBound(plain.len);
	Bytef *packed = malloc(size);

	if (packed && compress(packed, &size, (const Bytef *)plain.at, plain.len) == Z_OK) {
		buffer_uleb(out, plain.len);
		buffer_uleb(out, size);
		buffer_add(out, (struct text){ (const char *)packed, size });
	} else {
		out->failed = true;
	}
	free(packed);
}
