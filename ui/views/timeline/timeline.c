/* The Timeline tab, and `pgoview traces`. */
#include "ui/views/check/findings.h"
#include "ui/views/timeline/lanes.h"
#include "ui/views/timeline/position_table.h"
#include "ui/views/timeline/trace.h"
#include "ui/views/views.h"

static bool note_missing_functions(struct view *view, struct job *job)
{
	const struct side *side = view->session->shown;
	const struct check *check = side->binary ? study_check(side->study, job) : NULL;
	const struct finding *missing =
		check ? findings_find(&check->findings, MISSING_FROM_TRACES) : NULL;

	if (missing)
		document_note(&view->document, STYLE_WARNING, "%s",
			      finding_prose(&view->document, missing, study_catalog(side->study)));
	return job_ok(job);
}

static bool build(struct view *view, struct job *job)
{
	const struct lanes *lanes = view->state;
	size_t trace = view->session->settings.trace;

	if (!lanes_build(view, job) || !note_missing_functions(view, job))
		return false;
	if (trace)
		return add_trace(view, lanes->studies[0], &lanes->timelines[0], trace, job);
	return add_position_table(view, lanes->studies[0], &lanes->timelines[0], NULL, job);
}

const struct view_ops timeline_view = {
	LANES_OPS,
	.hints = { { ACTION_FILTER, "filter" },
		   { ACTION_OPEN, "details" },
		   { ACTION_ZOOM, "zoom" },
		   { ACTION_ALL, "traces" } },
	.build = build,
};
