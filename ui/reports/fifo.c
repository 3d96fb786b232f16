/* Opens and writes a FIFO without ever blocking for long. */
#include "ui/reports/fifo.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
	PATIENCE_MS = 20, /* the longest wait between two looks at the job */
};

struct fifo {
	int descriptor;
	const char *path;
	struct job *job;
};

static ssize_t write_all(void *cookie, const char *bytes, size_t size)
{
	const struct fifo *fifo = cookie;

	for (size_t sent = 0; sent < size && job_ok(fifo->job);) {
		ssize_t len = write(fifo->descriptor, bytes + sent, size - sent);

		if (len >= 0)
			sent += (size_t)len;
		else if (errno != EAGAIN && errno != EINTR)
			job_fail(fifo->job, PGO_ERR_IO, "%s: cannot write: %s", fifo->path,
				 strerror(errno));
		else if (job_step(fifo->job, "Writing", 0, 0))
			poll(&(struct pollfd){ fifo->descriptor, POLLOUT }, 1, PATIENCE_MS);
	}
	return (ssize_t)size;
}

static int close_fifo(void *cookie)
{
	int descriptor = ((struct fifo *)cookie)->descriptor;

	free(cookie);
	return close(descriptor);
}

/* POSIX has no stream with a write function of one's own. The BSDs and Linux each have their way.
 */
#ifdef HAVE_FUNOPEN
static int write_all_int(void *cookie, const char *bytes, int size)
{
	return (int)write_all(cookie, bytes, (size_t)size);
}

static FILE *open_stream(struct fifo *fifo)
{
	return funopen(fifo, NULL, write_all_int, NULL, close_fifo);
}
#else
static FILE *open_stream(struct fifo *fifo)
{
	return fopencookie(fifo, "w",
			   (cookie_io_functions_t){ .write = write_all, .close = close_fifo });
}
#endif

/* Returns -1 on failure. */
static int open_when_read(const char *path, struct job *job)
{
	int descriptor;

	while ((descriptor = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC)) < 0 && errno == ENXIO &&
	       job_step(job, "Waiting for a reader", 0, 0))
		poll(NULL, 0, PATIENCE_MS);
	return descriptor;
}

FILE *fifo_open(const char *path, struct job *job)
{
	struct fifo *fifo = malloc(sizeof *fifo);
	FILE *stream = NULL;

	if (!fifo)
		return NULL;
	*fifo = (struct fifo){ open_when_read(path, job), path, job };
	if (fifo->descriptor < 0)
		free(fifo);
	else if (!(stream = open_stream(fifo)))
		close_fifo(fifo);
	return stream;
}
