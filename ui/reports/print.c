/* Builds a view and prints it in the chosen report format. */
#include <sys/ioctl.h>

#include "ui/reports/destination.h"
#include "ui/reports/overwrite.h"
#include "ui/reports/report.h"

/* Returns NO_LIMIT for a file or a pipe, which gets every column. */
static int terminal_width(FILE *stream)
{
	struct winsize size;

	return !ioctl(fileno(stream), TIOCGWINSZ, &size) && size.ws_col ? size.ws_col : NO_LIMIT;
}

bool print_view(struct view *view, enum report_format format, size_t limit, const char *path,
		struct job *job)
{
	static bool (*const printers[])(const struct report *) = {
		[REPORT_TEXT] = report_text,
		[REPORT_CSV] = report_csv,
		[REPORT_JSON] = report_json,
	};
	struct destination destination;
	struct buffer digits = { 0 };

	if (!view_refresh(view, limit, job) ||
	    !may_replace(path, WRITES_REPORT, view->session, job) ||
	    !destination_open(&destination, path, job))
		return false;

	struct cell_format cell_format = view_cell_format(view);

	cell_format.highlight =
		NULL; /* A report has no styles, and threads cannot share a pattern. */
	printers[format](&(struct report){
		.document = &view->document,
		.cell_format = cell_format,
		.limit = limit,
		.sections = !view->ops->list,
		.digits = &digits,
		.stream = destination.stream,
		.width = view->ops->fits_terminal ? terminal_width(destination.stream) : NO_LIMIT,
		.job = job,
	});
	buffer_ok(&digits, job);
	buffer_free(&digits);
	return destination_close(&destination, job);
}
