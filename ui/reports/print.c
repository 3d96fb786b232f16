#include "ui/reports/print.h"

#include "ui/reports/destination.h"
#include "ui/reports/report.h"

bool print_view(struct view *view, enum report_format format, size_t limit, const char *path,
		struct job *job)
{
	static bool (*const printers[])(const struct report *) = {
		[REPORT_TEXT] = report_text,
		[REPORT_CSV] = report_csv,
		[REPORT_JSON] = report_json,
	};
	struct destination destination;

	if (!view_refresh(view, limit, job) || !destination_open(&destination, path, job))
		return false;
	printers[format](&(struct report){
		.document = &view->document,
		.cell_format = view_cell_format(view),
		.limit = limit,
		.sections = !view->ops->list,
		.stream = destination.stream,
		.job = job,
	});
	return destination_close(&destination, job) && job_ok(job);
}
