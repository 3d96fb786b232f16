/* Passes the selection to the clipboard or to the user's editor. */
#include <wordexp.h>

#include "src/base/escape.h"
#include "ui/browser/actions/actions.h"
#include "ui/browser/tabs.h"
#include "ui/browser/terminal/terminal.h"
#include "ui/views/page/page.h"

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

/* Only the editor's own command is split into words. The file's name stays one argument, and
 * never starts like an option. */
static void run_editor(struct edit_place place, struct job *job)
{
	const char *editor = getenv("EDITOR");
	struct buffer line = { 0 }, file = { 0 };
	VEC(char *) arguments = { 0 };
	wordexp_t words;

	if (!editor || !*editor)
		editor = "vi";
	if (wordexp(editor, &words, WRDE_NOCMD)) {
		job_fail(job, PGO_ERR_IO, "$EDITOR is not a plain command: %s", editor);
		return;
	}
	buffer_printf(&line, "+%u", place.line);
	buffer_printf(&file, "%s%s", *place.path == '/' ? "" : "./", place.path);
	if (!vec_resize(&arguments, words.we_wordc + 3) || line.failed || file.failed) {
		job_no_memory(job);
	} else if (words.we_wordc) {
		memcpy(arguments.at, words.we_wordv, words.we_wordc * sizeof *arguments.at);
		arguments.at[words.we_wordc] = line.at;
		arguments.at[words.we_wordc + 1] = file.at;

		int error = terminal_run(arguments.at);

		if (error)
			job_fail(job, PGO_ERR_IO, "cannot run %s: %s; set $EDITOR", editor,
				 strerror(error));
	}
	wordfree(&words);
	vec_free(&arguments);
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
