#include "ui/cli/run.h"

#include <unistd.h>

#include "src/base/parallel.h"
#include "ui/browser/browser.h"
#include "ui/cli/stderr.h"
#include "ui/export/export.h"
#include "ui/reports/destination.h"
#include "ui/reports/print.h"

struct opening {
	struct side models[SIDES], *sides[SIDES];
	bool may_map;
};

static bool open_side(const struct task *task)
{
	struct opening *opening = task->context;

	opening->sides[task->part] =
		side_open(&opening->models[task->part], opening->may_map, task->job);
	return opening->sides[task->part] != NULL;
}

static bool check_data(const struct settings *settings, const struct side *side, struct job *job)
{
	const struct pgo_profile *profile = side->profile;
	enum data_id data = settings->query.data;

	if (data != DATA_SETS && !profile_has(profile, data) && data != profile_first_data(profile))
		return job_fail(job, PGO_ERR_NOT_FOUND, "%s: it holds no %s data%s", side->path,
				data_set_name(data),
				settings->metric_given ? ", which --metric is for"
						       : "; pgoview info lists its data sets");
	if (settings->metric_given && profile_has(profile, DATA_HEAP) &&
	    !heap_has_metric(&profile->heap, settings->query.metric))
		return job_fail(
			job, PGO_ERR_NOT_FOUND,
			"%s: its heap schema lacks the fields for --metric %s; merge it with "
			"--memprof-full-schema",
			side->path, metric_name(settings->query.metric));
	return true;
}

bool open_session(struct session *session, const struct invocation *invocation, struct job *job)
{
	const struct settings *settings = &invocation->settings;
	struct opening opening = { .may_map = !session->browsing };
	struct side *base = &opening.models[SIDE_BASE], *shown = &opening.models[SIDE_NEW];

	session->settings = *settings;
	*shown = (struct side){ (char *)invocation->profile, settings->binary,
				settings->source_dir };
	*base = (struct side){ (char *)invocation->base,
			       settings->base_binary ? settings->base_binary : settings->binary,
			       settings->base_source_dir ? settings->base_source_dir
							 : settings->source_dir };

	bool ok = base->path ? parallel_run(SIDES, open_side, &opening, NULL, job)
			     : open_side(&(struct task){ &opening, SIDE_NEW, .job = job });

	for (size_t i = 0; ok && i < SIDES; i++)
		ok = !opening.sides[i] || check_data(settings, opening.sides[i], job);
	if (ok)
		return session_show(session, opening.sides[SIDE_BASE], opening.sides[SIDE_NEW],
				    job);
	side_close(opening.sides[SIDE_BASE]);
	side_close(opening.sides[SIDE_NEW]);
	return false;
}

static void print_warnings(const struct side *side)
{
	for (size_t i = 0; side && i < side->profile->warnings.len; i++) {
		struct text message = side->profile->warnings.at[i].message;

		print_message("%s: warning: %.*s", side->path, (int)message.len, message.at);
	}
}

static void print_pattern_problems(const struct session *session)
{
	for (enum pattern_role role = 0; role < PATTERN_ROLES; role++) {
		const struct pattern *pattern = study_pattern(session->shown->study, role);

		if (pattern && pattern_problem(pattern))
			print_message("'%s' is matched literally: %s",
				      session->settings.query.patterns[role],
				      pattern_problem(pattern));
	}
}

static const struct column *first_to_sort_by(const struct view *view, const char *key)
{
	const struct column *column = NULL;

	for (size_t i = 0; !column && i < view->document.blocks.len; i++)
		if (view->document.blocks.at[i].table)
			column = table_sort_column(view->document.blocks.at[i].table, key);
	return column;
}

static bool check_sort(const struct view *view, struct job *job)
{
	struct buffer keys = { 0 };

	if (!view->sort || first_to_sort_by(view, view->sort))
		return true;
	for (size_t i = 0; i < view->document.blocks.len; i++) {
		const struct table *table = view->document.blocks.at[i].table;

		for (size_t at = 0; table && at < table->columns.len; at++) {
			const struct column *column = &table->columns.at[at];

			if (first_to_sort_by(view, column->id) == column)
				buffer_printf(&keys, "%s%s", keys.len ? ", " : "", column->id);
		}
	}
	job_fail(job, PGO_ERR_NOT_FOUND, "--sort: there is no column '%s'; there are %s",
		 view->sort, keys.len ? buffer_string(&keys) : "none");
	buffer_free(&keys);
	return false;
}

static bool print_report(struct session *session, const struct command *command, struct job *job)
{
	const struct settings *settings = &session->settings;
	struct view *view = view_new(session->base ? command->paired : command->single, session,
				     (struct link){ 0 }, job);

	if (!view)
		return false;
	view_sort(view, settings->sort, settings->reverse);
	if (view_lacks(view))
		job_fail(job, PGO_ERR_NOT_FOUND, "%s: %s", session->shown->path, view_lacks(view));
	else if (view_refresh(view, settings->limit, job) && check_sort(view, job))
		print_view(view, settings->format, settings->limit, settings->output, job);
	view_free(view);
	return job_ok(job);
}

static bool print_export(struct session *session, struct job *job)
{
	struct buffer notes = { 0 };
	bool ok = export_profile(session, session->settings.export_to, session->settings.output,
				 &notes, job);

	for (struct text rest = buffer_text(&notes); ok && rest.len;) {
		size_t len = text_find(rest, '\n');

		print_message("note: %.*s", (int)len, rest.at);
		rest = text_from(rest, MIN(len + 1, rest.len));
	}
	buffer_free(&notes);
	return ok;
}

static bool run_command(struct session *session, const struct invocation *invocation,
			struct job *job)
{
	struct meter meter;

	meter_start(&meter, job);

	bool ok = open_session(session, invocation, job);

	meter_stop(&meter, job);
	if (!ok || !(invocation->command == COMMAND_EXPORT
			     ? print_export(session, job)
			     : print_report(session, &commands[invocation->command], job)))
		return false;
	/* After the report, where they are seen; an error stays the only line. */
	print_pattern_problems(session);
	if (invocation->command != COMMAND_INFO) {
		print_warnings(session->base);
		print_warnings(session->shown);
	}
	return true;
}

static bool print_about(const struct invocation *invocation, struct job *job)
{
	struct destination destination;

	if (!destination_open(&destination, NULL, job))
		return false;
	if (invocation->help)
		print_help(destination.stream);
	else
		fputs(PACKAGE_STRING "\n", destination.stream);
	return destination_close(&destination, job);
}

static bool run_invocation(struct session *session, const struct invocation *invocation,
			   struct job *job)
{
	if (invocation->help || invocation->version)
		return print_about(invocation, job);
	session->browsing = invocation->command == COMMAND_BROWSE && !invocation->wants_report &&
			    isatty(STDOUT_FILENO);
	return session->browsing ? browse(session, invocation, job)
				 : run_command(session, invocation, job);
}

enum exit_status run_program(int argc, char **argv, struct session *session)
{
	struct invocation invocation;
	struct job job = { 0 };
	enum exit_status status = EXIT_ERROR;

	if (parse_arguments(argc, argv, &invocation, &job) &&
	    run_invocation(session, &invocation, &job)) {
		const struct command *command = &commands[invocation.command];

		status = command->check ? command->check(session, &job) : EXIT_DONE;
	}
	if (status == EXIT_ERROR)
		print_message("%s", job.error.message);
	return status;
}
