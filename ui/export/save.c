/* Writes an output's bytes to its destination, and keeps what is harmful from a terminal. */
#include "ui/export/save.h"

#include <unistd.h>

#include "src/base/escape.h"

/* A name may hold escape codes, which a terminal would obey. */
static bool escape_lines(struct buffer *bytes, struct job *job)
{
	struct buffer harmless = { 0 };

	for (struct text rest = buffer_text(bytes); rest.len;) {
		size_t end = text_find(rest, '\n');

		escape_bytes(&harmless, text_slice(rest, 0, end), true);
		buffer_byte(&harmless, '\n');
		rest = text_from(rest, MIN(end + 1, rest.len));
	}
	buffer_free(bytes);
	*bytes = harmless;
	return buffer_ok(bytes, job);
}

bool save_start(struct destination *destination, const char *path, const char *binary,
		struct job *job)
{
	if (!destination_open(destination, path, job))
		return false;
	if (!binary || !isatty(fileno(destination->stream)))
		return true;
	job_fail(job, PGO_ERR_IO, "%s is not text, so it is not sent to a terminal; use -o FILE",
		 binary);
	return destination_close(destination, job);
}

bool save_finish(struct destination *destination, struct output *output)
{
	struct job *job = output->job;

	if (job_ok(job) && buffer_ok(&output->bytes, job) && buffer_ok(&output->notes, job) &&
	    (!isatty(fileno(destination->stream)) || escape_lines(&output->bytes, job)))
		fwrite(buffer_text(&output->bytes).at, 1, output->bytes.len, destination->stream);
	return destination_close(destination, job);
}
