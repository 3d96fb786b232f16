/* The bytes of a file, a pipe or a device. */
#ifndef PGO_FORMATS_FILE_CONTENT_H
#define PGO_FORMATS_FILE_CONTENT_H

#include "src/base/buffer.h"

/* All zeros is no content. */
struct content {
	struct buffer bytes;
	bool mapped; /* else from malloc() */
};

/* Both fail only for want of memory or address space, or as the system call does. */
bool content_map(struct content *content, int fd, uint64_t size, struct job *job);
/* Read on, to the end or until there are `most` bytes. `expected` is the whole size, or 0. */
bool content_read(struct content *content, int fd, uint64_t expected, size_t most, struct job *job);
void content_free(struct content *content);

/* Fail with errno's message. */
bool fail_with_errno(struct job *job);

#endif
