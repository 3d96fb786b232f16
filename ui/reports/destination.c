/* Opens and closes the file that output goes to, replacing an old one atomically. */
#include "ui/reports/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/buffer.h"
#include "ui/reports/fifo.h"

enum {
	MOST_LINKS = 40, /* as in Linux */
};

/* Global, because a signal handler has to find it. */
static char *_Atomic open_temporary;

void destination_abandon(void)
{
	const char *path = open_temporary;

	if (path)
		unlink(path);
}

static bool cannot_write(const struct destination *destination, struct job *job)
{
	return job_fail(job, PGO_ERR_IO, "%s: cannot write: %s",
			destination->path ? destination->path : "standard output",
			strerror(errno ? errno : EIO));
}

static mode_t default_mode(void)
{
	mode_t mask = umask(0);

	umask(mask);
	return 0666 & ~mask;
}

/* No signal may come between making the file and recording it. */
static int create_temporary(char *pattern)
{
	sigset_t all, before;

	sigfillset(&all);
	pthread_sigmask(SIG_BLOCK, &all, &before);

	int file = mkostemp(pattern, O_CLOEXEC);

	if (file >= 0)
		open_temporary = pattern;
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return file;
}

/* Returns a new path to the file that symbolic links lead to, which need not exist. The kernel has
 * followed them just before, so they are few. */
static char *follow_links(const char *path)
{
	struct buffer found = { 0 };
	char link[PATH_MAX];
	ssize_t len;

	buffer_add(&found, text_of(path));
	for (int hops = 0;
	     (len = readlink(buffer_string(&found), link, sizeof link)) > 0 && hops < MOST_LINKS;
	     hops++) {
		const char *slash = strrchr(found.at, '/');

		found.len = slash && link[0] != '/' ? (size_t)(slash - found.at) + 1 : 0;
		buffer_add(&found, (struct text){ link, (size_t)len });
	}
	if (!found.failed)
		return found.at;
	buffer_free(&found);
	errno = ENOMEM;
	return NULL;
}

/* Only root may give a file away, but its owner may still choose among their own groups. Some file
 * systems have no owners or modes, which is no reason to fail. */
static void copy_attributes(int file, const struct stat *existing)
{
	if (existing && fchown(file, existing->st_uid, existing->st_gid))
		(void)!fchown(file, (uid_t)-1, existing->st_gid);
	fchmod(file, existing ? existing->st_mode & 0777 : default_mode());
}

/* `existing` describes the file that will be replaced, or is NULL. */
static FILE *open_beside(struct destination *destination, const struct stat *existing)
{
	/* If the path is a symbolic link, the file is replaced and the link stays. */
	destination->target = follow_links(destination->path);
	if (!destination->target || (existing && access(destination->target, W_OK)))
		return NULL;

	const char *slash = strrchr(destination->target, '/');
	struct buffer name = { 0 };

	buffer_add(&name, (struct text){ destination->target,
					 slash ? (size_t)(slash - destination->target) + 1 : 0 });
	buffer_add(&name, TEXT(".pgoview-XXXXXX\0"));
	destination->temporary = name.at;

	int file = name.failed ? -1 : create_temporary(name.at);

	if (file < 0)
		return NULL;
	copy_attributes(file, existing);

	FILE *stream = fdopen(file, "wb");

	if (!stream)
		close(file);
	return stream;
}

static bool is_stdout(const struct stat *file)
{
	struct stat out;

	return !fstat(STDOUT_FILENO, &out) && out.st_dev == file->st_dev &&
	       out.st_ino == file->st_ino;
}

static FILE *open_path(struct destination *destination, struct job *job)
{
	struct stat file;
	bool is_link = !lstat(destination->path, &file) && S_ISLNK(file.st_mode);

	if (stat(destination->path, &file))
		return errno == ENOENT ? open_beside(destination, NULL) : NULL;
	if (!S_ISREG(file.st_mode))
		return S_ISFIFO(file.st_mode) && !is_stdout(&file)
			       ? fifo_open(destination->path, job)
			       : fopen(destination->path, "wb");
	/* Do not replace /dev/stdout: the shell may have opened that file for appending. */
	return is_link && is_stdout(&file) ? stdout : open_beside(destination, &file);
}

static void release(struct destination *destination)
{
	destination_abandon();
	open_temporary = NULL;
	free(destination->temporary);
	free(destination->target);
	*destination = (struct destination){ 0 };
}

bool destination_open(struct destination *destination, const char *path, struct job *job)
{
	*destination = (struct destination){ .path = path && strcmp(path, "-") != 0 ? path : NULL };
	destination->stream = destination->path ? open_path(destination, job) : stdout;
	if (destination->stream)
		return true;
	cannot_write(destination, job);
	release(destination);
	return false;
}

bool destination_write(struct destination *destination, struct text bytes, struct job *job)
{
	if (fwrite(bytes.at, 1, bytes.len, destination->stream) < bytes.len)
		cannot_write(destination, job);
	return job_ok(job);
}

bool destination_close(struct destination *destination, struct job *job)
{
	FILE *stream = destination->stream;

	if (fflush(stream) || ferror(stream) ||
	    (destination->temporary && job_ok(job) && fsync(fileno(stream))))
		cannot_write(destination, job);
	if (stream != stdout && fclose(stream))
		cannot_write(destination, job);
	if (destination->temporary && job_ok(job)) {
		if (rename(destination->temporary, destination->target))
			cannot_write(destination, job);
		else
			open_temporary = NULL;
	}
	release(destination);
	return job_ok(job);
}
