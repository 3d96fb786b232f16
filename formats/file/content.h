/* Reads or maps the bytes of a file, a pipe or a device. */
#ifndef PGO_FORMATS_FILE_CONTENT_H
#define PGO_FORMATS_FILE_CONTENT_H

#include "src/base/buffer.h"

/* A zeroed content is empty. */
struct content {
	struct buffer bytes;
	bool mapped; /* if false, the bytes are from malloc() */
};

/* Both functions fail if memory or address space runs out, or if a system call fails. */
bool content_map(struct content *content, int fd, uint64_t size, struct job *job);
/* Read more, up to the end or a total of `most` bytes. `expected` is the whole size, or 0. */
bool content_read(struct content *content, int fd, uint64_t expected, size_t most, struct job *job);
void content_free(struct content *content);

bool fail_with_errno(struct job *job);

#endif
