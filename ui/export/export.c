/* Finds the writer for an export format, checks the options, and saves what it writes. */
#include "ui/export/export.h"

#include "src/analysis/export_selection.h"
#include "ui/export/losses.h"
#include "ui/export/save.h"
#include "ui/export/writers.h"
#include "ui/reports/overwrite.h"
#include "ui/session/tree_choice.h"

enum {
	OLDEST_RELEASE = 13,
};

enum format_flag {
	IS_BINARY = 1 << 0,
	TAKES_PACKING = 1 << 1, /* --compress and --md5 */
	TAKES_INVERT = 1 << 2,
	TAKES_GROUP = 1 << 3,
	OF_ANY_DATA_SET = 1 << 4, /* The data set with its trait need not be the chosen one. */
	TAKES_RELEASE = 1 << 5,   /* --llvm, which all formats of records take too */
};

struct format {
	const char *name;
	unsigned flags;
	unsigned when; /* The chosen data set must have one of these traits, if any are given. */
	const char *needs; /* what the error says is missing */
	/* A format has one of these: it writes either selected records or the study's results. */
	bool (*write_records)(struct output *output);
	bool (*write_study)(struct output *output, struct study *study,
			    const struct settings *settings);
};

static const struct format formats[] = {
	{ "text", 0, TRAIT_COUNTERS, "counters", write_counter_text },
	{ "text", 0, TRAIT_SAMPLED, "a sample profile", write_sample_text },
	{ "text", 0, TRAIT_ALLOCATIONS, "a heap profile", write_heap_yaml },
	{ "extbinary", IS_BINARY | TAKES_PACKING, TRAIT_SAMPLED, "a sample profile",
	  write_sample_extbinary },
	{ "binary", IS_BINARY, TRAIT_SAMPLED, "a sample profile", write_sample_binary },
	{ "indexed", IS_BINARY, TRAIT_COUNTERS | TRAIT_ALLOCATIONS,
	  "counters, traces or a heap profile", write_indexed },
	{ "folded", TAKES_INVERT | TAKES_GROUP, .write_study = export_folded },
	{ "pprof", IS_BINARY | TAKES_GROUP, .write_study = export_pprof },
	{ "svg", TAKES_INVERT | TAKES_GROUP, .write_study = export_svg },
	{ "order", OF_ANY_DATA_SET, TRAIT_CALL_ORDER,
	  "temporal traces, which clang -ftemporal-profile or rustc "
	  "-Cllvm-args=-pgo-temporal-instrumentation records",
	  NULL, export_order },
	{ "lcov", TAKES_RELEASE, TRAIT_MAPPED,
	  "the profile of a build with -fcoverage-mapping or -Cinstrument-coverage, and that "
	  "program as --binary",
	  NULL, export_lcov },
};

static bool suits(const struct format *format, const struct session *session)
{
	if (format->flags & OF_ANY_DATA_SET)
		return side_has(session->shown, format->when);
	return !format->when || (study_traits(session->shown->study) & format->when);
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

	for (size_t i = 0; i < COUNT_OF(formats); i++) {
		if (strcmp(formats[i].name, name) != 0)
			continue;
		found = &formats[i];
		if (suits(found, session))
			return found;
	}
	for (size_t i = 0; export_format_name(session, i); i++)
		buffer_printf(&choices, "%s%s", i ? ", " : "", export_format_name(session, i));
	if (found)
		job_fail(job, PGO_ERR_UNSUPPORTED,
			 "%s: --to %s needs %s; this profile can be exported as %s",
			 session->shown->path, name, found->needs, buffer_string(&choices));
	else
		job_fail(job, PGO_ERR_UNSUPPORTED,
			 "--to %s is not a format; this profile can be exported as %s", name,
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
		{ "--md5", "extbinary", settings->md5, format->flags & TAKES_PACKING },
		{ "--compress", "extbinary", settings->compress, format->flags & TAKES_PACKING },
		{ "--invert", "folded or svg", settings->invert, format->flags & TAKES_INVERT },
		{ "--by", "folded, pprof or svg", settings->by_given, format->flags & TAKES_GROUP },
		{ "--group", "folded, pprof or svg", settings->grouped,
		  format->flags & TAKES_GROUP },
		{ "--llvm", "text, indexed, binary, extbinary or lcov", settings->llvm,
		  format->write_records || (format->flags & TAKES_RELEASE) },
	};

	if (settings->llvm && settings->llvm < OLDEST_RELEASE)
		return job_fail(job, PGO_ERR_UNSUPPORTED, "--llvm takes release %d or later",
				OLDEST_RELEASE);
	/* In the browser, options last for the whole session and so may serve another format. */
	for (size_t i = 0; !session->browsing && i < COUNT_OF(options); i++)
		if (options[i].given && !options[i].taken)
			return job_fail(job, PGO_ERR_UNSUPPORTED, "%s works only with --to %s",
					options[i].name, options[i].formats);
	return true;
}

static bool write_chosen(struct output *output, const struct format *format, struct study *study,
			 size_t limit)
{
	struct record_selection selection;
	bool ok = choose_records(&selection, study, limit, output->job);

	for (enum data_id data = 0; data < DATA_SETS; data++) {
		output->chosen[data] = selection.records[data];
		output->lost |= selection.records[data] != NULL;
	}
	if (selection.excluded_within)
		output_note(output,
			    "records are written whole, so an excluded function remains inlined in "
			    "%zu of them",
			    selection.excluded_within);
	if (study_pattern(study, PATTERN_FOLD))
		output_note(output, "--fold has no effect, because records are written whole");
	ok = ok && format->write_records(output);
	record_selection_free(&selection);
	return ok;
}

static bool compose(struct output *output, struct session *session, const struct format *format)
{
	struct study *study = session->shown->study;
	struct settings settings = session->settings;

	/* The browser may have opened another profile since it started. */
	settings.profile = session->shown->path;
	if ((!(format->flags & TAKES_GROUP) || session_tree(session, &settings.by, output->job)) &&
	    accept_losses(output, study) &&
	    (format->write_records ? write_chosen(output, format, study, export_limit(&settings))
				   : format->write_study(output, study, &settings)))
		return buffer_ok(&output->bytes, output->job) &&
		       buffer_ok(&output->notes, output->job);

	struct pgo_error cause = output->job->error;

	if (cause.code == PGO_ERR_IO) /* It names its own file. */
		return false;
	output->job->error.code = PGO_OK;
	return job_fail(output->job, cause.code, "%s: %s", session->shown->path, cause.message);
}

static enum written extent_of(const struct output *output, const struct format *format)
{
	if (!format->write_records)
		return WRITES_REPORT;
	return output->lost || has_warning(output->profile, "cut-short") ? WRITES_PART
									 : WRITES_WHOLE;
}

bool export_profile(struct session *session, const char *format_name, const char *path,
		    struct buffer *notes, struct job *job)
{
	const struct settings *settings = &session->settings;
	const struct format *format = find_format(session, format_name, job);
	struct saving saving;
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
	    !save_start(&saving, &output, path, format->flags & IS_BINARY ? format->name : NULL))
		return false;
	/* Standard output cannot be taken back, so ask before writing. Whether records are left out
	 * is known only afterwards, so ask again before the file is replaced. */
	if (may_replace(path, extent_of(&output, format), session, job) &&
	    (saving.destination.stream != stdout || may_replace(NULL, WRITES_PART, session, job)) &&
	    compose(&output, session, format) && format->write_records)
		may_replace(path, extent_of(&output, format), session, job);
	if (save_finish(&saving))
		buffer_add(notes, buffer_text(&output.notes));
	buffer_free(&output.notes);
	return job_ok(job);
}
