/* Unpacks data in slices that can be cancelled. libarchive does the work for every format but gzip,
 * whose checksum it does not verify, so that a damaged count could pass unnoticed. */
#include "formats/file/unpack.h"

#include <archive.h>
#include <errno.h>
#define ZLIB_CONST
#include <zlib.h>

#include "src/base/number.h"
#include "src/base/vec.h"

#define MAGIC(literal) literal, sizeof(literal) - 1

enum {
	LEAST_ROOM = 1 << 16,
	SLICE = 1 << 20,              /* bytes unpacked between two reports of progress */
	GZIP_WINDOW = 16 + MAX_WBITS, /* zlib's way to ask for the gzip wrapper */
};

static const struct compression {
	const char *name;
	size_t offset;
	const char *magic;
	size_t len;
	int (*enable)(struct archive *archive); /* NULL for gzip */
} compressions[] = {
	{ "gzip", 0, MAGIC("\x1f\x8b") },
	{ "xz", 0, MAGIC("\3757zXZ\0"), archive_read_support_filter_xz },
	{ "zstd", 0, MAGIC("\x28\xb5\x2f\xfd"), archive_read_support_filter_zstd },
	{ "zstd", 1, MAGIC("\x2a\x4d\x18"), archive_read_support_filter_zstd }, /* from pzstd */
	{ "bzip2", 4, MAGIC("1AY&SY"), archive_read_support_filter_bzip2 },
	{ "bzip2", 4, MAGIC("\x17rE8P\x90"), archive_read_support_filter_bzip2 }, /* if empty */
	{ "lz4", 0, MAGIC("\x04\x22\x4d\x18"), archive_read_support_filter_lz4 },
	{ "lzip", 0, MAGIC("LZIP\1"), archive_read_support_filter_lzip },
};

struct unpacker {
	const struct compression *compression;
	struct text packed;
	uint64_t *left;
	struct job *job;

	struct archive *archive;
	z_stream gzip;
	bool ended;
};

static const struct compression *compression_of(struct text start)
{
	for (const struct compression *c = compressions; c < compressions + COUNT_OF(compressions);
	     c++)
		if (start.len > c->offset && text_starts_with(text_from(start, c->offset),
							      (struct text){ c->magic, c->len }))
			return c;
	return NULL;
}

bool is_compressed(struct text start)
{
	return compression_of(start);
}

bool fail_as_archive_did(struct archive *archive, const char *format, struct job *job)
{
	const char *cause = archive_error_string(archive);

	/* libarchive reports some failed allocations of bzip2, zstd and zlib as damaged data. */
	if (archive_errno(archive) == ENOMEM || errno == ENOMEM)
		return job_no_memory(job);
	return job_fail(job, PGO_ERR_MALFORMED, "the %s data is damaged or cut short%s%s", format,
			cause ? ": " : "", cause ? cause : "");
}

/* Returns how many bytes to unpack next, or 0 on failure. */
static size_t next_slice(struct buffer *plain, size_t most, struct job *job)
{
	if (!vec_reserve(plain, LEAST_ROOM))
		return job_no_memory(job);
	return MIN(MIN(plain->capacity, most) - plain->len, SLICE);
}

static bool keep_slice(struct buffer *plain, size_t size, uint64_t *left, struct job *job)
{
	if (size > *left)
		return job_fail(
			job, PGO_ERR_LIMIT,
			"it unpacks past the limit of 64 MiB plus 256 times the file's size; "
			"unpack it first");
	*left -= size;
	plain->len += size;
	return true;
}

bool read_archive_data(struct archive *archive, const char *format, struct buffer *plain,
		       size_t most, uint64_t *left, struct job *job)
{
	errno = 0;
	while (plain->len < most && job_step(job, "Unpacking", 0, 0)) {
		size_t room = next_slice(plain, most, job);
		la_ssize_t got =
			room ? archive_read_data(archive, plain->at + plain->len, room) : 0;

		if (got < 0)
			return fail_as_archive_did(archive, format, job);
		if (!got || !keep_slice(plain, (size_t)got, left, job))
			break;
	}
	return job_ok(job);
}

/* Tapes and block devices pad a file with zeros, and gzip(1) accepts that. */
static bool is_padding(struct text rest)
{
	return !rest.len || (!rest.at[0] && !memcmp(rest.at, rest.at + 1, rest.len - 1));
}

static size_t gzip_used(const struct unpacker *unpacker)
{
	return (size_t)((const char *)unpacker->gzip.next_in - unpacker->packed.at);
}

static bool inflate_slice(struct unpacker *unpacker, struct buffer *plain, size_t room)
{
	z_stream *stream = &unpacker->gzip;
	struct job *job = unpacker->job;

	stream->avail_in = (uInt)MIN(unpacker->packed.len - gzip_used(unpacker), SLICE);
	stream->next_out = (Bytef *)plain->at + plain->len;
	stream->avail_out = (uInt)room;

	int status = inflate(stream, Z_NO_FLUSH);
	size_t used = gzip_used(unpacker);

	if (!keep_slice(plain, room - stream->avail_out, unpacker->left, job))
		return false;
	if (status == Z_MEM_ERROR)
		return job_no_memory(job);
	if (status == Z_BUF_ERROR)
		return job_fail(job, PGO_ERR_TRUNCATED, "byte %zu: gzip data is cut short", used);
	if (status != Z_OK && status != Z_STREAM_END)
		return job_fail(job, PGO_ERR_MALFORMED, "byte %zu: damaged gzip data: %s", used,
				stream->msg ? stream->msg : zError(status));
	/* Another member may follow. */
	if (status == Z_STREAM_END) {
		unpacker->ended = is_padding(text_from(unpacker->packed, used));
		inflateReset(stream);
	}
	return true;
}

bool unpacker_read(struct unpacker *unpacker, struct buffer *plain, size_t most)
{
	struct job *job = unpacker->job;

	if (unpacker->archive && !unpacker->ended)
		return read_archive_data(unpacker->archive, unpacker->compression->name, plain,
					 most, unpacker->left, job);
	while (plain->len < most && !unpacker->ended &&
	       job_step(job, "Unpacking", gzip_used(unpacker), unpacker->packed.len)) {
		size_t room = next_slice(plain, most, job);

		if (!room || !inflate_slice(unpacker, plain, room))
			return false;
	}
	return job_ok(job);
}

static bool open_with_libarchive(struct unpacker *unpacker)
{
	const char *name = unpacker->compression->name;
	struct archive *archive = unpacker->archive = archive_read_new();
	struct archive_entry *entry;

	if (!archive || archive_read_support_format_raw(archive) ||
	    archive_read_support_format_empty(archive))
		return job_no_memory(unpacker->job);
	/* Any other answer means that libarchive would run an external program. */
	if (unpacker->compression->enable(archive) != ARCHIVE_OK)
		return job_fail(unpacker->job, PGO_ERR_UNSUPPORTED,
				"libarchive was built without %s; unpack the file first", name);
	errno = 0;
	if (archive_read_open_memory(archive, unpacker->packed.at, unpacker->packed.len) ||
	    archive_read_next_header(archive, &entry) < 0 || archive_filter_count(archive) < 2)
		return fail_as_archive_did(archive, name, unpacker->job);
	unpacker->ended = archive_format(archive) == ARCHIVE_FORMAT_EMPTY;
	return true;
}

struct unpacker *unpacker_new(struct text packed, uint64_t *left, struct job *job)
{
	struct unpacker *unpacker = array_new(1, sizeof *unpacker);

	if (!unpacker) {
		job_no_memory(job);
		return NULL;
	}
	*unpacker = (struct unpacker){ compression_of(packed), packed, left, job,
				       .gzip.next_in = (const Bytef *)packed.at };
	if (unpacker->compression->enable
		    ? open_with_libarchive(unpacker)
		    : inflateInit2(&unpacker->gzip, GZIP_WINDOW) == Z_OK || job_no_memory(job))
		return unpacker;
	unpacker_free(unpacker);
	return NULL;
}

void unpacker_free(struct unpacker *unpacker)
{
	if (!unpacker)
		return;
	archive_read_free(unpacker->archive);
	inflateEnd(&unpacker->gzip);
	free(unpacker);
}
