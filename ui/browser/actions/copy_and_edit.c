/* Passes the selection to the clipboard or to the user's editor. */
#include <sys/wait.h>

#include "src/base/escape.h"
#include "ui/browser/actions/actions.h"
#include "ui/browser/tabs.h"
#include "ui/browser/terminal/terminal.h"
#include "ui/views/page/page.h"

enum {
	/* The shell exits with these if it cannot run a command, or cannot find it. */
	CANNOT_RUN = 126,
	NOT_FOUND = 127,
};

void copy_name(struct browser *browser, enum action action, struct job *job)
{
	struct session *session = browser->session;
	struct name_ref name = selected_function(browser);
	struct buffer escaped = { 0 };

	if (!name.catalog) {
		session_say(session, "No function is selected.");
		return;
	}
	/* A newline in a name would run a command where it is pasted. */
	escape_bytes(&escaped, catalog_display(name.catalog, name.id, session->settings.query.form),
		     true);
	if (buffer_ok(&escaped, job)) {
		terminal_copy(buffer_text(&escaped));
		session_say(session, "Copied %.*s", TEXT_ARG(buffer_text(&escaped)));
	}
	buffer_free(&escaped);
}

static const char *chosen_editor(void)
{
	const char *visual = getenv("VISUAL"), *editor = getenv("EDITOR");

	return visual && *visual ? visual : editor && *editor ? editor : "vi";
}

/* As in git, the editor is a shell command. The file's name is an argument of that shell, so it is
 * never parsed, and it never starts like an option. */
static void run_editor(struct edit_place place, struct job *job)
{
	const char *editor = chosen_editor();
	struct buffer script = { 0 }, line = { 0 }, file = { 0 };
	char shell[] = "/bin/sh", option[] = "-c";
	int status = 0, error = 0;

	buffer_printf(&script, "%s \"$@\"", editor);
	buffer_printf(&line, "+%u", place.line);
	buffer_printf(&file, "%s%s", *place.path == '/' ? "" : "./", place.path);
	if (buffer_ok(&script, job) && buffer_ok(&line, job) && buffer_ok(&file, job))
		error = terminal_run(
			(char *[]){ shell, option, script.at, shell, line.at, file.at, NULL },
			&status);
	if (error)
		job_fail(job, PGO_ERR_IO, "Cannot run %s: %s.", shell, strerror(error));
	else if (WEXITSTATUS(status) == CANNOT_RUN || WEXITSTATUS(status) == NOT_FOUND)
		job_fail(job, PGO_ERR_IO, "Cannot run the editor %s. Set VISUAL or EDITOR.",
			 editor);
	else if (WEXITSTATUS(status))
		job_fail(job, PGO_ERR_IO, "The editor %s exited with status %d.", editor,
			 WEXITSTATUS(status));
	buffer_free(&script);
	buffer_free(&line);
	buffer_free(&file);
}

void edit_source(struct browser *browser, enum action action, struct job *job)
{
	struct view *view = current_view(browser);
	struct edit_place place;

	if (view->ops->edit_place
		    ? view->ops->edit_place(view, &place, job)
		    : page_edit_place(view, selected_function(browser), NULL, &place, job))
		run_editor(place, job);
}
