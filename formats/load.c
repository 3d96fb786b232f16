/* Reads a file's bytes, unpacks them if they are gzipped, and passes them to the right reader. */
#include "formats/load.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/directory.h"
#include "formats/file/content.h"
#include "formats/file/foreign.h"
#include "formats/file/gzip.h"
#include "formats/reader.h"
#include "src/base/limits.h"

enum {
	/* This is enough to recognise a profile, even one that starts with the longest name. */
	START_SIZE = 4 * LIMIT_NAME,
	LONGEST_MAGIC = 10,
};

static struct text without_byte_order_mark(struct text bytes)
{
	const struct text mark = TEXT("\xef\xbb\xbf");

	return text_starts_with(bytes, mark) ? text_from(bytes, mark.len) : bytes;
}

/* Whether a short file starts like an LLVM or gzip magic, with a byte that text never has first. */
static bool is_part_of_a_magic(struct text bytes)
{
	return bytes.len < LONGEST_MAGIC && ((uint8_t)bytes.at[0] > 0x80 || bytes.at[0] == 0x1f);
}

/* Returns NULL, with the reason in the job, if no reader accepts the bytes. */
static const struct reader *choose_reader(struct text bytes, struct job *job)
{
	const char *foreign = describe_foreign(bytes);
	const struct reader *reader = bytes.len && !foreign ? reader_for(bytes) : NULL;

	if (reader)
		return reader;
	if (foreign)
		job_fail(job, PGO_ERR_FORMAT, "%s", foreign);
	else if (!bytes.len)
		job_fail(job, PGO_ERR_TRUNCATED,
			 "the file is empty; a raw profile stays so while its process runs, and if "
			 "that died or never called the writer (a signal, _exit or exec)");
	else if (is_part_of_a_magic(bytes))
		job_fail(job, PGO_ERR_TRUNCATED, "byte %zu: cut short within the header",
			 bytes.len);
	else
		job_fail(job, PGO_ERR_FORMAT, "%s", describe_unknown(bytes));
	return NULL;
}

static bool unpack(struct content *content, uint64_t *inflate_left, struct job *job)
{
	struct content plain = { 0 };

	if (!is_gzip(buffer_text(&content->bytes)))
		return true;

	bool ok = gzip_unpack(buffer_text(&content->bytes), *inflate_left, &plain.bytes, job);

	content_free(content);
	*content = plain;
	*inflate_left = saturating_subtract(*inflate_left, plain.bytes.len);
	return ok;
}

/* Takes ownership of the content, even if the job has already failed. */
static struct pgo_profile *parse(struct content content, const struct load_options *options,
				 struct job *job)
{
	size_t file_size = content.bytes.len;
	struct input input = { .binary = options->binary,
			       .inflate_left = limit_inflated(file_size),
			       .job = job,
			       .known_names = options->known_names };

	if (job_ok(job) && unpack(&content, &input.inflate_left, job))
		input.profile = profile_new(job);
	if (!input.profile) {
		content_free(&content);
		return NULL;
	}
	input.profile->file = content.bytes.at;
	input.profile->mapped_size = content.mapped ? content.bytes.len : 0;
	input.profile->file_size = file_size;
	input.bytes = without_byte_order_mark(buffer_text(&content.bytes));

	const struct reader *reader = choose_reader(input.bytes, job);

	if (reader && reader->read(&input))
		return input.profile;
	profile_free(input.profile);
	return NULL;
}

/* Check the start first, so that a huge or endless file that is not a profile costs little. */
static bool read_content(struct content *content, int fd, uint64_t size, struct job *job)
{
	if (!content_read(content, fd, size, START_SIZE, job))
		return false;

	struct text start = buffer_text(&content->bytes);

	if (start.len < START_SIZE)
		return true;
	return (is_gzip(start) || choose_reader(without_byte_order_mark(start), job)) &&
	       content_read(content, fd, size, SIZE_MAX, job);
}

static struct pgo_profile *load_open_file(int fd, const struct stat *status,
					  const struct load_options *options, struct job *job)
{
	uint64_t size = S_ISREG(status->st_mode) ? (uint64_t)status->st_size : 0;
	struct content content = { 0 };

	if (isatty(fd))
		job_fail(job, PGO_ERR_IO, "a terminal; name a profile, or pipe one in");
	else if (options->map && size >= START_SIZE && lseek(fd, 0, SEEK_CUR) == 0)
		content_map(&content, fd, size, job);
	else
		read_content(&content, fd, size, job);
	return parse(content, options, job);
}

struct pgo_profile *profile_load(const char *path, const struct load_options *options,
				 struct job *job)
{
	bool is_stdin = strcmp(path, "-") == 0;
	/* Without O_NONBLOCK, the wait for a FIFO's writer could not be cancelled. */
	int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
	struct pgo_profile *profile = NULL;
	struct stat status;

	if (fd < 0 || fstat(fd, &status))
		fail_with_errno(job);
	else if (S_ISDIR(status.st_mode) && !is_stdin)
		profile = directory_load(path, options, job);
	else
		profile = load_open_file(fd, &status, options, job);
	if (fd >= 0 && !is_stdin)
		close(fd);
	return profile;
}

struct pgo_profile *profile_load_bytes(struct text bytes, const struct load_options *options,
				       struct job *job)
{
	/* Allocate the exact size, so that sanitizers see any read past the end. */
	struct content content = { .bytes = { .at = array_new(bytes.len, 1), .len = bytes.len } };

	if (!content.bytes.at)
		job_no_memory(job);
	else if (bytes.len)
		memcpy(content.bytes.at, bytes.at, bytes.len);
	return parse(content, options, job);
}
