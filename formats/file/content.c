/* Reads input in slices that can be cancelled, using all cores for a large file. */
#include "formats/file/content.h"

#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

#include "src/base/number.h"
#include "src/base/parallel.h"
#include "src/base/vec.h"

enum {
	LEAST_ROOM = 1 << 16,
	SLICE = 4 << 20, /* bytes read between two reports of progress */
	DEADLINE_MS = 20,
};

bool fail_with_errno(struct job *job)
{
	if (errno == ENOMEM)
		return job_no_memory(job);
	return job_fail(job, PGO_ERR_IO, "%s", strerror(errno));
}

bool content_map(struct content *content, int fd, uint64_t size, struct job *job)
{
	if (size != (size_t)size)
		return job_no_memory(job);

	void *memory = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);

	if (memory == MAP_FAILED)
		return fail_with_errno(job);
	*content = (struct content){ .bytes = { .at = memory, .len = size }, .mapped = true };
	return true;
}

/* The spare byte lets read() report the end without the buffer growing. */
static bool make_room_for_all(struct buffer *bytes, uint64_t size, struct job *job)
{
	char *room = size < SIZE_MAX ? array_for_file(size + 1) : NULL;

	if (!room)
		return job_no_memory(job);
	if (bytes->len)
		memcpy(room, bytes->at, bytes->len);
	free(bytes->at);
	bytes->at = room;
	bytes->capacity = size + 1;
	return true;
}

/* A pipe may stay silent for ever, so wait only briefly and let the caller poll its job. */
static ssize_t read_soon(int fd, char *to, size_t size)
{
	int ready = poll(&(struct pollfd){ .fd = fd, .events = POLLIN }, 1, DEADLINE_MS);

	if (ready > 0)
		return read(fd, to, size);
	if (!ready)
		errno = EAGAIN;
	return -1;
}

struct slices {
	int fd;
	off_t offset;
	char *to;
	atomic_bool incomplete;
};

static bool read_slice(const struct task *task)
{
	struct slices *slices = task->context;
	size_t from = task->part * SLICE;

	if (pread(slices->fd, slices->to + from, SLICE, slices->offset + (off_t)from) != SLICE)
		slices->incomplete = true;
	return true;
}

/* Copying a large file is mostly page faults, which cores can share. If the file has shrunk or
 * cannot be read, this consumes nothing, and the sequential read that follows reports the cause. */
static bool read_whole_slices(struct buffer *bytes, int fd, size_t end, struct job *job)
{
	size_t count = saturating_subtract(end, bytes->len) / SLICE;

	if (count < 2)
		return true;

	struct slices slices = { fd, lseek(fd, 0, SEEK_CUR), bytes->at + bytes->len };

	if (!parallel_run(count, read_slice, &slices, "Reading", job))
		return false;
	if (!slices.incomplete && lseek(fd, (off_t)(count * SLICE), SEEK_CUR) >= 0)
		bytes->len += count * SLICE;
	return true;
}

bool content_read(struct content *content, int fd, uint64_t expected, size_t most, struct job *job)
{
	struct buffer *bytes = &content->bytes;

	if (MIN(expected, most) > bytes->capacity &&
	    !make_room_for_all(bytes, MIN(expected, most), job))
		return false;
	if (!read_whole_slices(bytes, fd, MIN(expected, most), job))
		return false;
	while (bytes->len < most && job_step(job, "Reading", bytes->len, expected)) {
		if (bytes->len == bytes->capacity && !vec_reserve(bytes, LEAST_ROOM))
			return job_no_memory(job);

		size_t room = MIN(bytes->capacity, most) - bytes->len;
		ssize_t got = read_soon(fd, bytes->at + bytes->len, MIN(room, SLICE));

		if (got > 0)
			bytes->len += (size_t)got;
		else if (!got)
			break;
		else if (errno != EAGAIN && errno != EINTR)
			return fail_with_errno(job);
	}
	return job_ok(job);
}

void content_free(struct content *content)
{
	if (content->mapped)
		munmap(content->bytes.at, content->bytes.len);
	else
		buffer_free(&content->bytes);
	*content = (struct content){ 0 };
}
