/* Detects and unpacks gzip files. */
#ifndef PGO_FORMATS_FILE_GZIP_H
#define PGO_FORMATS_FILE_GZIP_H

#include "src/base/buffer.h"

static inline bool is_gzip(struct text bytes)
{
	return text_starts_with(bytes, TEXT("\x1f\x8b"));
}

/* Unpack all members of a gzip file, to at most `limit` bytes. The caller frees `plain`. */
bool gzip_unpack(struct text packed, uint64_t limit, struct buffer *plain, struct job *job);

#endif
