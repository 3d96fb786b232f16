#include "ui/export/export.h"

#include <unistd.h>

#include "formats/writer.h"
#include "src/analysis/export_selection.h"
#include "src/base/escape.h"
#include "ui/export/order.h"
#include "ui/export/stacks.h"
#include "ui/reports/destination.h"

enum {
	OLDEST_RELEASE = 13,
};

enum format_trait {
	IS_BINARY = 1 << 0,
	TAKES_PACKING = 1 << 1, /* --compress and --md5 */
	TAKES_INVERT = 1 << 2,
	TAKES_GROUP = 1 << 3,
};

struct format {
	const char *name;
	unsigned traits;
	bool (*suits)(const struct study *study); /* NULL for any profile */
	const char *needs;
	/* One of these: a writer of chosen records, or one that asks the study itself. */
	bool (*write_records)(struct output *output);
	bool (*write_study)(struct output *output, struct study *study,
			    const struct settings *settings);
};

static bool has_samples(const struct study *study)
{
	return study_query(study)->data == DATA_SAMPLES;
}

static bool lacks_samples(const struct study *study)
{
	return !has_samples(study);
}

static bool has_traces(const struct study *study)
{
	return profile_has(study_profile(study), DATA_TRACES);
}

static bool write_text(struct output *output)
{
	if (output->data == DATA_SAMPLES)
		return write_sample_text(output);
	return output->data == DATA_HEAP ? write_heap_yaml(output) : write_counter_text(output);
}

static const struct format formats[] = {
	{ "text", 0, NULL, NULL, write_text },
	{ "extbinary", IS_BINARY | TAKES_PACKING, has_samples, "a sample profile",
	  write_sample_extbinary },
	{ "binary", IS_BINARY, has_samples, "a sample profile", write_sample_binary },
	{ "indexed", IS_BINARY, lacks_samples, "counters, traces or a heap profile",
	  write_indexed },
	{ "folded", TAKES_INVERT | TAKES_GROUP, NULL, NULL, NULL, export_folded },
	{ "pprof", IS_BINARY | TAKES_GROUP, NULL, NULL, NULL, export_pprof },
	{ "order", 0, has_traces,
	  "temporal traces, which -mllvm -pgo-temporal-instrumentation records", NULL,
	  export_order },
};

static bool suits(const struct format *format, const struct session *session)
{
	return !format->suits || format->suits(session->shown->study);
}

const char *export_format_name(const struct session *session, size_t index)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (suits(&formats[i], session) && !index--)
			return formats[i].name;
	return NULL;
}

static const struct format *find_format(const struct session *session, const char *name,
					struct job *job)
{
	const struct format *found = NULL;
	struct buffer choices = { 0 };

	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (!strcmp(formats[i].name, name))
			found = &formats[i];
	if (found && suits(found, session))
		return found;
	for (size_t i = 0; export_format_name(session, i); i++)
		buffer_printf(&choices, "%s%s", i ? ", " : "", export_format_name(session, i));
	if (found)
		job_fail(job, PGO_ERR_UNSUPPORTED, "%s: --to %s needs %s; this one can become %s",
			 session->shown->path, name, found->needs, buffer_string(&choices));
	else
		job_fail(job, PGO_ERR_UNSUPPORTED,
			 "--to %s is no format; this profile can become %s", name,
			 buffer_string(&choices));
	buffer_free(&choices);
	return NULL;
}

static bool check_options(const struct session *session, const struct format *format,
			  struct job *job)
{
	const struct settings *settings = &session->settings;
	const struct {
		const char *name, *formats;
		bool given, taken;
	} options[] = {
		{ "--md5", "extbinary", settings->md5, format->traits & TAKES_PACKING },
		{ "--compress", "extbinary", settings->compress, format->traits & TAKES_PACKING },
		{ "--invert", "folded", settings->invert, format->traits & TAKES_INVERT },
		{ "--group", "folded or pprof", settings->grouped, format->traits & TAKES_GROUP },
		{ "--llvm", "text, indexed, binary or extbinary", settings->llvm,
		  format->write_records },
	};

	if (settings->llvm && settings->llvm < OLDEST_RELEASE)
		return job_fail(job, PGO_ERR_UNSUPPORTED, "--llvm takes release %d or later",
				OLDEST_RELEASE);
	/* The browser's options stand for the whole session, whatever it goes on to write. */
	for (size_t i = 0; !session->browsing && i < COUNT_OF(options); i++)
		if (options[i].given && !options[i].taken)
			return job_fail(job, PGO_ERR_UNSUPPORTED, "%s goes only with --to %s",
					options[i].name, options[i].formats);
	return true;
}

static bool write_chosen(struct output *output, const struct format *format, struct study *study,
			 size_t limit)
{
	struct choice choice;
	bool ok = choose_records(&choice, study, limit, output->job);

	for (enum data_id data = 0; data < DATA_SETS; data++)
		output->chosen[data] = choice.records[data];
	if (choice.excluded_within)
		output_note(output,
			    "records are written whole, so %zu still hold an excluded function, "
			    "inlined",
			    choice.excluded_within);
	if (study_pattern(study, PATTERN_FOLD))
		output_note(output, "records are written whole, so nothing is folded");
	ok = ok && format->write_records(output);
	choice_free(&choice);
	return ok;
}

static bool compose(struct output *output, const struct session *session,
		    const struct format *format)
{
	struct study *study = session->shown->study;
	const struct settings *settings = &session->settings;
	size_t skipped = output->profile->files_skipped;

	if ((!skipped ||
	     output_may_lose(output, "the counts of %zu skipped file%s are missing (see `info`)",
			     skipped, skipped == 1 ? "" : "s")) &&
	    (format->write_records ? write_chosen(output, format, study, export_limit(settings))
				   : format->write_study(output, study, settings)))
		return buffer_ok(&output->bytes, output->job) &&
		       buffer_ok(&output->notes, output->job);

	struct pgo_error cause = output->job->error;

	output->job->error.code = PGO_OK;
	return job_fail(output->job, cause.code, "%s: %s", session->shown->path, cause.message);
}

/* A name may hold escape codes, which a terminal would obey. */
static bool disarm(struct buffer *bytes, struct job *job)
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

bool export_profile(struct session *session, const char *format_name, const char *path,
		    struct buffer *notes, struct job *job)
{
	const struct settings *settings = &session->settings;
	const struct format *format = find_format(session, format_name, job);
	struct destination destination;
	struct output output = {
		.profile = session->shown->profile,
		.data = study_query(session->shown->study)->data,
		.llvm = settings->llvm,
		.compress = settings->compress,
		.md5 = settings->md5,
		.lossy = settings->lossy,
		.job = job,
	};

	if (!format || !check_options(session, format, job) ||
	    !destination_open(&destination, path, job))
		return false;

	bool to_terminal = isatty(fileno(destination.stream));

	if (to_terminal && format->traits & IS_BINARY)
		job_fail(job, PGO_ERR_IO,
			 "%s is not text, so it is not sent to a terminal; use -o FILE",
			 format->name);
	else if (compose(&output, session, format) && (!to_terminal || disarm(&output.bytes, job)))
		fwrite(buffer_text(&output.bytes).at, 1, output.bytes.len, destination.stream);
	if (destination_close(&destination, job))
		buffer_add(notes, buffer_text(&output.notes));
	buffer_free(&output.bytes);
	buffer_free(&output.notes);
	return job_ok(job);
}
