/* Reads the members of a tar or zip archive, which may be compressed, one after the other. */
#ifndef PGO_FORMATS_FILE_MEMBERS_H
#define PGO_FORMATS_FILE_MEMBERS_H

#include "src/base/buffer.h"

struct members;

/* The bytes must be unpacked already. */
bool is_archive(struct text start);

/* The bytes must outlive the result. Returns NULL on failure. */
struct members *members_open(struct text bytes, struct job *job);
/* Go to the next regular file, and return its path, which is valid until the next call. Returns
 * NULL at the end and on failure. */
const char *members_next(struct members *members);
/* Append the member's bytes to `content` until that holds `most`, or the member ends. */
bool members_read(struct members *members, struct buffer *content, size_t most);
/* Returns how much more the members, with their own compressed parts, may unpack to. */
uint64_t *members_allowance(struct members *members);
void members_close(struct members *members);

#endif
