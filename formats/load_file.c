/* Checks a file's start before it reads the rest, so that a huge unrelated file costs little. */
#include "formats/load_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/file/unpack.h"

bool load_examine(struct loaded_file *file, struct job *job)
{
	file->likeness = likeness_of(buffer_text(&file->content.bytes), job);
	if (file->likeness == LIKE_AN_ARCHIVE && file->refuse_archives)
		return job_fail(job, PGO_ERR_FORMAT,
				"an archive inside a folder or archive; name it on the command "
				"line to open it");
	if (file->likeness == LIKE_A_LOG && file->refuse_logs)
		return job_fail(job, PGO_ERR_FORMAT, "not a profile: it holds no samples");
	return job_ok(job);
}

static bool unpack(struct content *content, uint64_t *left, struct job *job)
{
	if (!is_compressed(buffer_text(&content->bytes)))
		return true;

	struct unpacker *unpacker = unpacker_new(buffer_text(&content->bytes), left, job);
	struct content plain = { 0 };
	bool ok = unpacker && unpacker_read(unpacker, &plain.bytes, SIZE_MAX);

	unpacker_free(unpacker);
	content_free(content);
	*content = plain;
	return ok;
}

/* The profile borrows the content, so that a second attempt can use it. */
static struct pgo_profile *run_reader(const struct reader *reader, struct input *input,
				      const struct content *content)
{
	struct pgo_profile *profile = input->profile = profile_new(input->job);

	if (!profile)
		return NULL;
	profile->file = content->bytes.at;
	profile->mapped_size = content->mapped ? content->bytes.len : 0;

	bool ok = reader->read(input);

	profile->file = NULL;
	profile->mapped_size = 0;
	if (ok)
		return profile;
	profile_free(profile);
	return NULL;
}

/* The job has failed because a raw file is cut short. Under --lossy this clears the error and
 * returns what survives; otherwise it adds to the message that there is something to recover. */
static struct pgo_profile *salvage(const struct loaded_file *file, struct input input)
{
	struct job *job = input.job;
	struct pgo_error cut = job->error;

	job->error.code = PGO_OK;
	input.layout = NULL;
	input.salvage = true;

	struct pgo_profile *profile = run_reader(&raw_reader, &input, &file->content);
	bool survives = profile &&
			(profile_has(profile, DATA_COUNTS) || profile_has(profile, DATA_CS_COUNTS));

	if (survives && file->options->lossy && job_ok(job))
		return profile;
	profile_free(profile);
	if (job->error.code != PGO_ERR_NOMEM && job->error.code != PGO_ERR_CANCELLED) {
		job->error.code = PGO_OK;
		job_fail(job, cut.code, "%s%s", cut.message,
			 survives ? "; --lossy opens what survives" : "");
	}
	return NULL;
}

bool load_parse(struct loaded_file *file, uint64_t *left, struct job *job)
{
	const struct load_options *options = file->options;
	struct content *content = &file->content;
	size_t file_size = content->bytes.len;

	if (file->likeness == LIKE_AN_ARCHIVE)
		return true;
	if (!unpack(content, left, job))
		return false;

	struct text bytes = without_byte_order_mark(buffer_text(&content->bytes));
	const struct reader *reader = choose_reader(bytes, job);
	bool is_heap = reader == &heap_raw_reader && options->heap_binary;
	const struct input fresh = { .bytes = bytes,
				     .binary = is_heap ? options->heap_binary : options->binary,
				     .inflate_left = *left,
				     .job = job,
				     .known_names = file->known_names,
				     .layout = file->layout };
	struct input input = fresh;

	file->profile = reader ? run_reader(reader, &input, content) : NULL;
	*left = input.inflate_left;
	if (reader == &raw_reader && job->error.code == PGO_ERR_TRUNCATED)
		file->profile = salvage(file, fresh);
	if (!file->profile)
		return false;
	file->profile->file = content->bytes.at;
	file->profile->mapped_size = content->mapped ? content->bytes.len : 0;
	file->profile->file_size = file_size;
	*content = (struct content){ 0 };
	return true;
}

static bool read_open_file(struct loaded_file *file, int fd, struct job *job)
{
	struct content *content = &file->content;
	struct stat status;

	if (fd < 0 || fstat(fd, &status))
		return fail_with_errno(job);

	uint64_t size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;

	if (isatty(fd))
		return job_fail(job, PGO_ERR_IO, "a terminal; name a profile, or pipe one in");
	if (file->options->map && size >= START_SIZE && lseek(fd, 0, SEEK_CUR) == 0)
		return content_map(content, fd, size, job) && load_examine(file, job);
	return content_read(content, fd, size, START_SIZE, job) && load_examine(file, job) &&
	       (content->bytes.len < START_SIZE || content_read(content, fd, size, SIZE_MAX, job));
}

bool load_path(struct loaded_file *file, const char *path, struct job *job)
{
	bool is_stdin = strcmp(path, "-") == 0;
	/* Without O_NONBLOCK, the wait for a FIFO's writer could not be cancelled. */
	int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
	bool ok = read_open_file(file, fd, job);
	uint64_t left = limit_inflated(file->content.bytes.len);

	if (fd >= 0 && !is_stdin)
		close(fd);
	return ok && load_parse(file, &left, job);
}

void loaded_file_free(struct loaded_file *file)
{
	content_free(&file->content);
	profile_free(file->profile);
	file->profile = NULL;
}
