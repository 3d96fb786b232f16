/* Unpacks gzip data with zlib, in slices that can be cancelled. */
#include "formats/file/gzip.h"

#include <inttypes.h>
#define ZLIB_CONST
#include <zlib.h>

#include "src/base/number.h"
#include "src/base/vec.h"

enum {
	LEAST_ROOM = 1 << 16,
	SLICE = 1 << 20,              /* bytes unpacked between two reports of progress */
	GZIP_WINDOW = 16 + MAX_WBITS, /* zlib's way to ask for the gzip wrapper */
};

/* Tapes and block devices pad a file with zeros, and gzip(1) accepts that. */
static bool is_padding(struct text rest)
{
	return !rest.len || (!rest.at[0] && !memcmp(rest.at, rest.at + 1, rest.len - 1));
}

static int inflate_slice(z_stream *stream, struct text rest, struct buffer *plain)
{
	if (!vec_reserve(plain, LEAST_ROOM))
		return Z_MEM_ERROR;
	stream->avail_in = (uInt)MIN(rest.len, SLICE);
	stream->next_out = (Bytef *)plain->at + plain->len;
	stream->avail_out = (uInt)MIN(plain->capacity - plain->len, SLICE);

	int status = inflate(stream, Z_NO_FLUSH);

	plain->len = (size_t)((char *)stream->next_out - plain->at);
	return status;
}

static bool inflate_members(z_stream *stream, struct text packed, uint64_t limit,
			    struct buffer *plain, struct job *job)
{
	for (size_t used = 0; job_step(job, "Unpacking", used, packed.len);) {
		int status = inflate_slice(stream, text_from(packed, used), plain);

		used = (size_t)((const char *)stream->next_in - packed.at);
		if (plain->len > limit)
			return job_fail(job, PGO_ERR_LIMIT,
					"gzip data unpacks to more than %" PRIu64 " bytes, the "
					"limit of 64 MiB plus 256 times the file's size; unpack "
					"it first, with gunzip",
					limit);
		if (status == Z_MEM_ERROR)
			return job_no_memory(job);
		if (status == Z_BUF_ERROR)
			return job_fail(job, PGO_ERR_TRUNCATED, "byte %zu: gzip data is cut short",
					used);
		if (status == Z_STREAM_END && is_padding(text_from(packed, used)))
			return true;
		if (status == Z_STREAM_END)
			inflateReset(stream);
		else if (status != Z_OK)
			return job_fail(job, PGO_ERR_MALFORMED, "byte %zu: damaged gzip data: %s",
					used, stream->msg ? stream->msg : zError(status));
	}
	return false;
}

bool gzip_unpack(struct text packed, uint64_t limit, struct buffer *plain, struct job *job)
{
	z_stream stream = { .next_in = (const Bytef *)packed.at };

	if (inflateInit2(&stream, GZIP_WINDOW) != Z_OK)
		return job_no_memory(job);

	bool ok = inflate_members(&stream, packed, limit, plain, job);

	inflateEnd(&stream);
	return ok;
}
