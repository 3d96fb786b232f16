/* Streams an output's bytes to its destination, and keeps what is harmful from a terminal. */
#include "ui/export/save.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "src/base/escape.h"

enum {
	BATCH = 1 << 19,
	SPOOL_BATCH = 1 << 23, /* Smaller outputs need no temporary directory. */
};

/* A name may hold escape codes, which a terminal would obey. */
static bool write_escaped(struct destination *terminal, struct text bytes, struct job *job)
{
	struct buffer harmless = { 0 };

	for (size_t end; (end = text_find(bytes, '\n')) < bytes.len;
	     bytes = text_from(bytes, end + 1)) {
		escape_bytes(&harmless, text_slice(bytes, 0, end), true);
		buffer_byte(&harmless, '\n');
	}
	escape_bytes(&harmless, bytes, true);
	if (buffer_ok(&harmless, job))
		destination_write(terminal, buffer_text(&harmless), job);
	buffer_free(&harmless);
	return job_ok(job);
}

static bool take_directly(struct drain *drain, struct text bytes)
{
	struct saving *saving = (struct saving *)drain;
	struct job *job = saving->output->job;

	if (!job_step(job, "Writing", 0, 0) ||
	    (!drain->taken &&
	     !destination_write(&saving->destination, output_mark_for(saving->output, bytes), job)))
		return false;
	return saving->to_terminal ? write_escaped(&saving->destination, bytes, job)
				   : destination_write(&saving->destination, bytes, job);
}

static bool spool_failed(const struct saving *saving)
{
	return job_fail(
		saving->output->job, PGO_ERR_IO,
		"%s: cannot buffer the output in a temporary file: %s; use -o FILE, or set TMPDIR",
		saving->spool.path, strerror(errno));
}

static bool open_spool(struct saving *saving)
{
	const char *folder = getenv("TMPDIR");
	struct buffer name = { 0 };

	saving->spool.path = folder && *folder ? folder : "/tmp";
	buffer_printf(&name, "%s/pgoview-XXXXXX", saving->spool.path);

	int file = buffer_ok(&name, saving->output->job) ? mkostemp(name.at, O_CLOEXEC) : -1;

	if (file < 0 || unlink(name.at) || !(saving->spool.stream = fdopen(file, "w+b")))
		spool_failed(saving);
	if (file >= 0 && !saving->spool.stream)
		close(file);
	buffer_free(&name);
	return saving->spool.stream;
}

static bool take_into_spool(struct drain *drain, struct text bytes)
{
	struct saving *saving = (struct saving *)drain;

	return job_step(saving->output->job, "Writing", 0, 0) &&
	       (saving->spool.stream || open_spool(saving)) &&
	       (fwrite(bytes.at, 1, bytes.len, saving->spool.stream) == bytes.len ||
		spool_failed(saving));
}

static bool patch_file(struct drain *drain, uint64_t offset, struct text bytes)
{
	struct saving *saving = (struct saving *)drain;
	struct destination *file = saving->spool.stream ? &saving->spool : &saving->destination;
	struct job *job = saving->output->job;

	if (!fseeko(file->stream, (off_t)offset, SEEK_SET) && destination_write(file, bytes, job) &&
	    !fseeko(file->stream, 0, SEEK_END))
		return true;
	return job_fail(job, PGO_ERR_IO, "%s: cannot write: %s", file->path, strerror(errno));
}

static void copy_spool(struct saving *saving)
{
	FILE *spool = saving->spool.stream;
	struct job *job = saving->output->job;
	bool rewound = !fseeko(spool, 0, SEEK_SET);
	char block[1 << 16];

	for (size_t len; rewound && (len = fread(block, 1, sizeof block, spool));)
		if (!job_step(job, "Writing", 0, 0) ||
		    !destination_write(&saving->destination, (struct text){ block, len }, job))
			return;
	if (!rewound || ferror(spool))
		spool_failed(saving);
}

bool save_start(struct saving *saving, struct output *output, const char *path, const char *binary)
{
	*saving = (struct saving){ { take_directly, patch_file, BATCH }, output };
	if (!destination_open(&saving->destination, path, output->job))
		return false;
	saving->to_terminal = isatty(fileno(saving->destination.stream));
	if (binary && saving->to_terminal) {
		job_fail(output->job, PGO_ERR_IO,
			 "%s is not text, so it is not sent to a terminal; use -o FILE", binary);
		return destination_close(&saving->destination, output->job);
	}
	if (binary && !saving->destination.temporary)
		saving->drain = (struct drain){ take_into_spool, patch_file, SPOOL_BATCH };
	output->bytes.drain = &saving->drain;
	return true;
}

bool save_finish(struct saving *saving)
{
	struct output *output = saving->output;
	struct job *job = output->job;

	if (saving->spool.stream) {
		if (job_ok(job) && buffer_ok(&output->notes, job) && buffer_ok(&output->bytes, job))
			copy_spool(saving);
		fclose(saving->spool.stream);
	}
	/* The last bytes need no more patches. */
	saving->drain.take = take_directly;
	if (job_ok(job) && buffer_ok(&output->notes, job))
		buffer_flush(&output->bytes);
	buffer_ok(&output->bytes, job);
	buffer_free(&output->bytes);
	return destination_close(&saving->destination, job);
}
