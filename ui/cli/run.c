/* Runs a parsed command: it browses, prints a report or exports the profile. */
#include "ui/cli/run.h"

#include <unistd.h>

#include "ui/browser/browser.h"
#include "ui/cli/complete.h"
#include "ui/cli/help.h"
#include "ui/cli/merge/merge.h"
#include "ui/cli/stderr.h"
#include "ui/export/export.h"
#include "ui/reports/destination.h"
#include "ui/reports/report.h"

/* A report that lists the findings itself repeats only the errors. */
static void print_warnings(const struct side *side, bool errors_only)
{
	for (size_t i = 0; side && i < side->profile->warnings.len; i++) {
		const struct finding *finding = &side->profile->warnings.at[i];

		if (errors_only ? finding->severity == SEVERITY_ERROR : !finding->quiet)
			print_message("%s: warning: %s", side->path, finding->message.at);
	}
}

static void print_binary_warning(const struct side *side)
{
	const char *warning = side ? study_data(side->study)->code_warning : "";

	if (side && study_data(side->study)->coverage_error.code)
		print_message("warning: %s", study_data(side->study)->coverage_error.message);
	if (*warning)
		print_message("%s: warning: %s",
			      binary_next(side->binary) ? side->path : binary_path(side->binary),
			      warning);
}

static void print_pattern_problems(const struct session *session)
{
	for (enum pattern_role role = 0; role < PATTERN_ROLES; role++) {
		const struct pattern *pattern = study_pattern(session->shown->study, role);

		if (pattern && pattern_problem(pattern))
			print_message("'%s' is not a valid regular expression, so it is matched "
				      "literally: %s",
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
	const char *key = view->session->settings.sort;
	struct buffer keys = { 0 };

	if (!key || first_to_sort_by(view, key))
		return true;
	for (size_t i = 0; i < view->document.blocks.len; i++) {
		const struct table *table = view->document.blocks.at[i].table;

		for (size_t at = 0; table && at < table->columns.len; at++) {
			const struct column *column = &table->columns.at[at];

			if (first_to_sort_by(view, column->id) == column)
				buffer_printf(&keys, "%s%s", keys.len ? ", " : "", column->id);
		}
	}
	job_fail(job, PGO_ERR_NOT_FOUND, "--sort: there is no column '%s'; the columns are %s", key,
		 keys.len ? buffer_string(&keys) : "none");
	buffer_free(&keys);
	return false;
}

/* A text report says this itself, but CSV and JSON have no place for it. */
static void note_rows_left_out(const struct view *view)
{
	const struct settings *settings = &view->session->settings;
	size_t left_out = view->document.rows_left_out;

	for (size_t i = 0; i < view->document.blocks.len; i++) {
		const struct table *table = view->document.blocks.at[i].table;

		if (table && !table->whole)
			left_out += saturating_subtract(table_rows(table), settings->limit);
	}
	if (left_out && settings->format != REPORT_TEXT)
		print_message(
			"note: the limit of %zu row%s left out %zu more; --limit 0 prints all",
			settings->limit, settings->limit == 1 ? "" : "s", left_out);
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
	if (job_ok(job))
		note_rows_left_out(view);
	view_free(view);
	return job_ok(job);
}

static bool print_export(struct session *session, struct job *job)
{
	struct buffer notes = { 0 };
	bool ok = export_profile(session, session->settings.export_to, session->settings.output,
				 &notes, job);

	if (ok)
		print_notes(buffer_text(&notes));
	buffer_free(&notes);
	return ok;
}

static bool run_command(struct session *session, const struct invocation *invocation,
			struct job *job)
{
	struct pace pace;

	meter_start(&pace, job);

	bool ok = session_open(session, job);

	meter_stop(&pace, job);
	if (!ok || !(invocation->command == COMMAND_EXPORT
			     ? print_export(session, job)
			     : print_report(session, &commands[invocation->command], job)))
		return false;
	/* Warnings come after the report, where they are seen. After an error they are left out. */
	if (invocation->found.gl_pathc)
		print_message("note: no profile was named, so this is %s",
			      invocation->found.gl_pathc > 1 ? "the sum of default*.profraw"
							     : session->settings.profile);
	print_pattern_problems(session);
	if (*session->names_warning)
		print_message("warning: %s", session->names_warning);
	if (session_merge_note(session))
		print_message("note: %s", session_merge_note(session));
	print_binary_warning(session->base);
	print_binary_warning(session->shown);

	bool lists_findings =
		invocation->command == COMMAND_INFO || invocation->command == COMMAND_CHECK;

	print_warnings(session->base, lists_findings);
	print_warnings(session->shown, lists_findings);
	return true;
}

static bool print_about(const struct invocation *invocation, struct job *job)
{
	struct destination destination;

	if (!destination_open(&destination, NULL, job))
		return false;
	if (invocation->help)
		print_help(destination.stream, invocation->command);
	else
		fputs(PACKAGE_STRING "\n", destination.stream);
	return destination_close(&destination, job);
}

static bool run_invocation(int argc, char **argv, struct session *session,
			   struct invocation *invocation, struct job *job)
{
	bool parsed = parse_arguments(argc, argv, invocation, job);

	session->settings = invocation->settings; /* The session frees them in any case. */
	if (!parsed)
		return false;
	if (invocation->help || invocation->version)
		return print_about(invocation, job);
	if (invocation->wants_usage) {
		print_usage(stderr);
		return false;
	}
	session->browsing = invocation->command == COMMAND_BROWSE && !invocation->wants_report &&
			    isatty(STDOUT_FILENO);
	return session->browsing ? browse(session, job) : run_command(session, invocation, job);
}

enum exit_status run_program(int argc, char **argv, struct session *session)
{
	struct invocation invocation = { 0 };
	struct job job = { 0 };
	enum exit_status status = EXIT_ERROR;

	if (argc > 2 && !strcmp(argv[1], COMPLETE_COMMAND)) {
		print_completions(stdout, argv + 2, (size_t)argc - 2);
		status = EXIT_DONE;
	} else if (argc > 1 && !strcmp(argv[1], commands[COMMAND_MERGE].name)) {
		status = run_merge(argc - 1, argv + 1, &job) ? EXIT_DONE : EXIT_ERROR;
	} else if (run_invocation(argc, argv, session, &invocation, &job)) {
		const struct command *command = &commands[invocation.command];
		bool has_run = !invocation.help && !invocation.version;

		status = has_run && command->check ? command->check(session, &job) : EXIT_DONE;
	}
	if (status == EXIT_ERROR && !invocation.wants_usage)
		print_message("%s", job.error.message);
	if (invocation.found.gl_pathv)
		globfree(&invocation.found);
	return status;
}
