/* Walks an archive with libarchive, in memory. Only one member is unpacked at a time. */
#include "formats/file/members.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>

#include "formats/file/unpack.h"
#include "src/base/limits.h"
#include "src/base/vec.h"

enum {
	TAR_BLOCK = 512,
	TAR_MAGIC_AT = 257,
	SLICE = 1 << 18,
};

struct members {
	struct archive *archive;
	struct job *job;
	uint64_t left;

	/* These are for an archive that is compressed as a whole. */
	struct unpacker *unpacker;
	struct buffer slice;
	uint64_t stream_left;
};

bool is_archive(struct text start)
{
	struct text tar = text_from(start, start.len > TAR_MAGIC_AT ? TAR_MAGIC_AT : start.len);

	return text_starts_with(start, TEXT("PK\3\4")) || text_starts_with(start, TEXT("PK\5\6")) ||
	       text_starts_with(tar, TEXT("ustar\00000")) ||
	       text_starts_with(tar, TEXT("ustar  \0"));
}

static la_ssize_t next_slice(struct archive *archive, void *context, const void **bytes)
{
	struct members *members = context;

	members->slice.len = 0;
	if (!unpacker_read(members->unpacker, &members->slice, SLICE))
		return ARCHIVE_FATAL;
	*bytes = members->slice.at;
	return (la_ssize_t)members->slice.len;
}

static bool open_archive(struct members *members, struct text bytes)
{
	struct archive *archive = members->archive = archive_read_new();

	if (!archive || archive_read_support_format_tar(archive) ||
	    archive_read_support_format_zip(archive))
		return job_no_memory(members->job);
	if (is_compressed(bytes) &&
	    !(members->unpacker = unpacker_new(bytes, &members->stream_left, members->job)))
		return false;
	errno = 0;

	int status = members->unpacker ? archive_read_open(archive, members, NULL, next_slice, NULL)
				       : archive_read_open_memory(archive, bytes.at, bytes.len);

	return status == ARCHIVE_OK || fail_as_archive_did(archive, "archive's", members->job);
}

struct members *members_open(struct text bytes, struct job *job)
{
	struct members *members = array_new(1, sizeof *members);

	if (!members) {
		job_no_memory(job);
		return NULL;
	}
	members->job = job;
	members->left = members->stream_left = limit_inflated(bytes.len);
	if (open_archive(members, bytes))
		return members;
	members_close(members);
	return NULL;
}

/* libarchive accepts a tar file that is cut between two members, and stops before the checksum of a
 * compressed one. */
static void check_end(struct members *members)
{
	struct archive *archive = members->archive;
	const void *bytes;

	if ((archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR &&
	    archive_filter_bytes(archive, 0) - archive_read_header_position(archive) < TAR_BLOCK)
		job_fail(members->job, PGO_ERR_TRUNCATED,
			 "the archive is cut short after a member");
	while (members->unpacker && next_slice(archive, members, &bytes) > 0)
		continue;
}

const char *members_next(struct members *members)
{
	struct archive_entry *entry;

	errno = 0;
	while (job_step(members->job, "Unpacking", 0, 0)) {
		int status = archive_read_next_header(members->archive, &entry);

		if (status == ARCHIVE_EOF) {
			check_end(members);
			break;
		}
		/* A warning says that the path has no spelling in the locale's encoding. */
		if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
			fail_as_archive_did(members->archive, "archive's", members->job);
		else if (archive_entry_filetype(entry) == AE_IFREG &&
			 !archive_entry_hardlink(entry))
			return archive_entry_pathname(entry) ? archive_entry_pathname(entry) : "";
	}
	return NULL;
}

bool members_read(struct members *members, struct buffer *content, size_t most)
{
	return read_archive_data(members->archive, "archive's", content, most, &members->left,
				 members->job);
}

uint64_t *members_allowance(struct members *members)
{
	return &members->left;
}

void members_close(struct members *members)
{
	if (!members)
		return;
	archive_read_free(members->archive);
	unpacker_free(members->unpacker);
	buffer_free(&members->slice);
	free(members);
}
