#include "ui/session/session.h"

#include <sys/stat.h>

#include "formats/load.h"

/* Put the file's name before the job's message. */
static void blame(struct job *job, const char *path)
{
	struct pgo_error cause = job->error;
	size_t len = strlen(path);
	const size_t longest = 160;

	if (cause.code == PGO_ERR_CANCELLED)
		return;
	job->error = (struct pgo_error){ 0 };
	job_set_error(job, cause.code, "%s%s: %s", len > longest ? "..." : "",
		      path + (len > longest ? len - longest : 0), cause.message);
}

static const char *described_path(const struct side *side)
{
	return strcmp(side->path, "-") ? side->path : "standard input";
}

static bool load(struct side *side, bool may_map, struct job *job)
{
	if (side->binary_path && !(side->binary = binary_open(side->binary_path, job))) {
		if (!strstr(job->error.message, side->binary_path))
			blame(job, side->binary_path);
		return false;
	}

	struct load_options options = { .binary = side->binary, .map = may_map };

	if ((side->profile = profile_load(side->path, &options, job)) &&
	    recover_names(side->profile, side->binary, &side->recovery, job) &&
	    (side->study = study_new(side->profile, side->binary, job)))
		return true;
	blame(job, described_path(side));
	return false;
}

struct side *side_open(const struct side *model, bool may_map, struct job *job)
{
	struct side *side = array_new(1, sizeof *side);

	if (side && (side->path = strdup(model->path))) {
		side->binary_path = model->binary_path;
		side->source_dir = model->source_dir;
		if (load(side, may_map, job))
			return side;
	}
	job_no_memory(job);
	side_close(side);
	return NULL;
}

void side_close(struct side *side)
{
	if (!side)
		return;
	if (side->study)
		study_free(side->study);
	profile_free(side->profile);
	if (side->binary)
		binary_close(side->binary);
	free(side->path);
	free(side);
}

bool side_can_reload(const struct side *side)
{
	struct stat status;

	return strcmp(side->path, "-") != 0 &&
	       (stat(side->path, &status) || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
}

const char *side_title(const struct side *side)
{
	const char *title = described_path(side);

	for (const char *at = title; *at; at++)
		if (at[0] == '/' && at[1] && at[1] != '/')
			title = at + 1;
	return title;
}

static void close_unless_kept(struct side *side, const struct side *base, const struct side *shown)
{
	if (side != base && side != shown)
		side_close(side);
}

bool session_show(struct session *session, struct side *base, struct side *shown, struct job *job)
{
	struct comparison *comparison = NULL;
	const struct query *query = &session->settings.query;

	if (!study_ask(shown->study, query, job) ||
	    (base && (!study_ask(base->study, query, job) ||
		      !(comparison = comparison_new(base->study, shown->study,
						    session->settings.exact_match, job))))) {
		close_unless_kept(base, session->base, session->shown);
		close_unless_kept(shown, session->base, session->shown);
		return false;
	}
	if (session->comparison)
		comparison_free(session->comparison);
	close_unless_kept(session->base, base, shown);
	close_unless_kept(session->shown, base, shown);
	session->comparison = comparison;
	session->base = base;
	session->shown = shown;
	session->version++;
	return true;
}

bool session_changed(struct session *session, struct job *job)
{
	const struct query *query = &session->settings.query;

	session->version++;
	return study_ask(session->shown->study, query, job) &&
	       (!session->base || study_ask(session->base->study, query, job));
}

void session_say(struct session *session, const char *format, ...)
{
	va_list arguments;

	buffer_free(&session->message);
	va_start(arguments, format);
	buffer_vprintf(&session->message, format, arguments);
	va_end(arguments);
}

struct side *session_side_of(const struct session *session, struct name_ref name)
{
	bool in_base = session->base && name.catalog == study_catalog(session->base->study);

	return in_base ? session->base : session->shown;
}

void session_close(struct session *session)
{
	if (session->comparison)
		comparison_free(session->comparison);
	side_close(session->base);
	side_close(session->shown);
	buffer_free(&session->message);
}
