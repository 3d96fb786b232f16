/* Drains a buffer through zlib into another. */
#include "formats/packer.h"

#include "src/base/number.h"

enum {
	GZIP_WINDOW = MAX_WBITS + 16,
	SLICE = 1 << 16,
};

static bool deflate_slice(struct packer *packer, struct text slice, int flush)
{
	z_stream *stream = &packer->stream;

	stream->next_in = (const Bytef *)slice.at;
	stream->avail_in = (uInt)slice.len;
	do {
		stream->next_out = (Bytef *)buffer_extend(packer->packed, SLICE);
		if (!stream->next_out)
			return job_no_memory(packer->job);
		stream->avail_out = SLICE;
		deflate(stream, flush);
		packer->packed->len -= stream->avail_out;
	} while (!stream->avail_out);
	return true;
}

static bool take(struct drain *drain, struct text bytes)
{
	struct packer *packer = (struct packer *)drain;

	for (size_t at = 0; at < bytes.len && job_ok(packer->job); at += SLICE)
		deflate_slice(packer, text_slice(bytes, at, MIN(at + SLICE, bytes.len)),
			      Z_NO_FLUSH);
	return job_ok(packer->job);
}

void packer_start(struct packer *packer, enum packing packing, struct buffer *packed,
		  struct job *job)
{
	*packer = (struct packer){
		{ take, .batch = SLICE }, { .drain = &packer->drain }, packed, .job = job
	};

	int status = packing == PACK_ZLIB
			     ? deflateInit(&packer->stream, Z_DEFAULT_COMPRESSION)
			     : deflateInit2(&packer->stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW,
					    MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY);

	if (status != Z_OK)
		job_no_memory(job);
}

bool packer_finish(struct packer *packer)
{
	buffer_flush(&packer->plain);

	bool ok = buffer_ok(&packer->plain, packer->job) && job_ok(packer->job) &&
		  deflate_slice(packer, TEXT(""), Z_FINISH);

	deflateEnd(&packer->stream);
	buffer_free(&packer->plain);
	return ok;
}
