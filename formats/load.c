#include "formats/load.h"

#include <errno.h>
#include <stdio.h>

#include "formats/reader.h"
#include "src/base/buffer.h"
#include "src/base/limits.h"

static struct pgo_profile *parse(struct buffer *file, const struct load_options *options,
				 struct job *job)
{
	struct pgo_profile *profile = buffer_ok(file, job) ? profile_new(job) : NULL;
	struct input input = { buffer_text(file), profile, options->binary,
			       limit_inflated(file->len), job };
	const struct reader *reader = reader_for(input.bytes);

	if (!profile) {
		buffer_free(file);
		return NULL;
	}
	profile->file = file->at;
	profile->file_size = file->len;
	if (reader ? reader->read(&input) : job_fail(job, PGO_ERR_FORMAT, "not a profile"))
		return profile;
	profile_free(profile);
	return NULL;
}

struct pgo_profile *profile_load(const char *path, const struct load_options *options,
				 struct job *job)
{
	FILE *stream = strcmp(path, "-") ? fopen(path, "rb") : stdin;
	struct buffer file = { 0 };
	char block[1 << 16];

	if (!stream) {
		job_fail(job, PGO_ERR_IO, "%s", strerror(errno));
		return NULL;
	}
	for (size_t len; (len = fread(block, 1, sizeof block, stream));)
		buffer_add(&file, (struct text){ block, len });
	if (stream != stdin)
		fclose(stream);
	return parse(&file, options, job);
}

struct pgo_profile *profile_load_bytes(struct text bytes, const struct load_options *options,
				       struct job *job)
{
	struct buffer file = { 0 };

	buffer_add(&file, bytes);
	return parse(&file, options, job);
}
