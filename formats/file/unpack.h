/* Unpacks gzip, xz, zstd, bzip2, lz4 and lzip data, a part at a time. */
#ifndef PGO_FORMATS_FILE_UNPACK_H
#define PGO_FORMATS_FILE_UNPACK_H

#include "src/base/buffer.h"

struct archive;
struct unpacker;

bool is_compressed(struct text start);

/* The bytes must be compressed, and must outlive the unpacker. It takes what it unpacks from the
 * allowance `*left`, and fails if that runs out. Returns NULL on failure. */
struct unpacker *unpacker_new(struct text packed, uint64_t *left, struct job *job);
/* Append to `plain` until it holds `most` bytes or the data ends. */
bool unpacker_read(struct unpacker *unpacker, struct buffer *plain, size_t most);
void unpacker_free(struct unpacker *unpacker);

/* Does the same as unpacker_read() for the current entry of one of libarchive's readers. `format`
 * is for messages. */
bool read_archive_data(struct archive *archive, const char *format, struct buffer *plain,
		       size_t most, uint64_t *left, struct job *job);
/* Fail the job with the reader's latest error. Set errno to 0 before the call that failed. */
bool fail_as_archive_did(struct archive *archive, const char *format, struct job *job);

#endif
