/* Runs the dialogue of the `w` key, which asks what to write, where, and whether to overwrite. */
#include <sys/stat.h>

#include "src/base/number.h"
#include "ui/browser/actions/actions.h"
#include "ui/browser/tabs.h"
#include "ui/export/export.h"
#include "ui/reports/report.h"

/* The menu starts with these, in the order of enum report_format. */
static const char *const view_formats[] = { "text", "CSV", "JSON" };

static void write_profile(struct session *session, const char *format, const char *path,
			  struct job *job)
{
	struct buffer notes = { 0 };

	if (export_profile(session, format, path, &notes, job)) {
		for (size_t i = 0; i < notes.len; i++)
			if (notes.at[i] == '\n')
				notes.at[i] = i + 1 < notes.len ? ';' : '.';
		session_say(session, "Wrote %s.%s%s", path, notes.len ? " Note: " : "",
			    buffer_string(&notes));
	}
	buffer_free(&notes);
	/* An export may have freed results of the study, so the views must be built again. */
	session_changed(session, &(struct job){ 0 });
}

static void write_file(struct browser *browser, const char *text, size_t choice, struct job *job)
{
	struct session *session = browser->session;
	const char *path = buffer_string(&browser->kept_text);
	size_t what = browser->write_choice;

	if (what >= COUNT_OF(view_formats))
		write_profile(session, export_format_name(session, what - COUNT_OF(view_formats)),
			      path, job);
	else if (print_view(current_view(browser), (enum report_format)what, SIZE_MAX, path, job))
		session_say(session, "Wrote %s.", path);
}

static void path_given(struct browser *browser, const char *typed, size_t choice, struct job *job)
{
	const char *path = typed_path(typed, &browser->kept_text);
	struct stat status;

	if (!*path)
		return;
	if (!stat(path, &status) && S_ISREG(status.st_mode))
		prompt_ask(&browser->prompt,
			   (struct question){ PROMPT_YES_OR_NO,
					      "The file exists. Overwrite it? (y/n) ",
					      .answered = write_file },
			   "");
	else
		write_file(browser, path, 0, job);
}

static void format_chosen(struct browser *browser, const char *text, size_t choice, struct job *job)
{
	browser->write_choice = choice;
	prompt_ask(&browser->prompt,
		   (struct question){ PROMPT_PATH, "Write to: ", .answered = path_given }, "");
}

void ask_for_output(struct browser *browser, enum action action, struct job *job)
{
	struct prompt *prompt = &browser->prompt;
	struct buffer choice = { 0 };
	const char *format;

	prompt_ask(prompt,
		   (struct question){ PROMPT_MENU, "What do you want to write? ",
				      .answered = format_chosen },
		   "");
	for (size_t i = 0; i < COUNT_OF(view_formats); i++, choice.len = 0) {
		buffer_printf(&choice, "This view, as %s", view_formats[i]);
		prompt_add_choice(prompt, buffer_text(&choice), job);
	}
	for (size_t i = 0; (format = export_format_name(browser->session, i));
	     i++, choice.len = 0) {
		buffer_printf(&choice, "%s, as %s", side_title(browser->session->shown), format);
		prompt_add_choice(prompt, buffer_text(&choice), job);
	}
	if (!buffer_ok(&choice, job) || !job_ok(job))
		prompt_close(prompt);
	buffer_free(&choice);
}
