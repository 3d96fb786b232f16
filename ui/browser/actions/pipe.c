/* Sends output to a FIFO without ever blocking, so that a key can cancel the wait. */
#include "ui/browser/actions/pipe.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/buffer.h"

enum {
	PATIENCE_MS = 20, /* the longest wait between two looks at the job */
	PIECE = 1 << 16,
};

static bool cannot_write(const char *path, struct job *job)
{
	return job_fail(job, PGO_ERR_IO, "%s: cannot write: %s", path, strerror(errno));
}

/* Returns -1 on failure. */
static int open_when_read(const char *path, struct job *job)
{
	do {
		int fifo = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);

		if (fifo >= 0)
			return fifo;
		if (errno == ENXIO)
			poll(NULL, 0, PATIENCE_MS);
		else
			cannot_write(path, job);
	} while (job_step(job, "Waiting for a reader", 0, 0));
	return -1;
}

static bool send_pieces(int file, int fifo, const char *path, struct job *job)
{
	off_t size = lseek(file, 0, SEEK_END);
	char piece[PIECE];

	for (off_t sent = 0; sent < size && job_step(job, "Writing", sent, size);) {
		if (poll(&(struct pollfd){ fifo, POLLOUT }, 1, PATIENCE_MS) <= 0)
			continue;

		ssize_t len = pread(file, piece, sizeof piece, sent);

		if (len > 0)
			len = write(fifo, piece, (size_t)len);
		if (len > 0)
			sent += len;
		else if (errno != EAGAIN && errno != EINTR)
			return cannot_write(path, job);
	}
	return job_ok(job);
}

static bool send_file(int file, const char *path, struct job *job)
{
	int fifo = open_when_read(path, job);

	if (fifo < 0)
		return false;
	send_pieces(file, fifo, path, job);
	close(fifo);
	return job_ok(job);
}

static bool create_temporary(struct buffer *name, struct job *job)
{
	const char *folder = getenv("TMPDIR");

	buffer_printf(name, "%s/pgoview-XXXXXX", folder && *folder ? folder : "/tmp");
	buffer_byte(name, '\0');
	if (!buffer_ok(name, job))
		return false;

	int file = mkstemp(name->at);

	if (file < 0)
		return cannot_write(name->at, job);
	close(file);
	return true;
}

bool write_without_blocking(const char *path,
			    bool (*write_output)(void *context, const char *path, struct job *job),
			    void *context, struct job *job)
{
	struct buffer temporary = { 0 };
	struct stat status;
	int file = -1;

	if (stat(path, &status) || !S_ISFIFO(status.st_mode))
		return write_output(context, path, job);
	if (create_temporary(&temporary, job)) {
		if (write_output(context, temporary.at, job) &&
		    (file = open(temporary.at, O_RDONLY | O_CLOEXEC)) < 0)
			cannot_write(path, job);
		unlink(temporary.at);
	}
	buffer_free(&temporary);
	if (file >= 0) {
		send_file(file, path, job);
		close(file);
	}
	return job_ok(job);
}
