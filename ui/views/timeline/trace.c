/* Lists one trace in order, on its own page or for `traces --trace`. */
#include "ui/views/timeline/trace.h"

#include "ui/document/figures.h"
#include "ui/views/compare/header.h"
#include "ui/views/timeline/position_table.h"

bool add_trace(struct view *view, struct study *study, const struct timeline *timeline,
	       size_t number, struct job *job)
{
	const struct trace_set *set = &study_profile(study)->traces;
	struct document *document = &view->document;

	if (number > set->traces.len)
		return job_fail(job, PGO_ERR_NOT_FOUND,
				"there is no trace %zu: the profile holds %zu", number,
				set->traces.len);

	const struct trace *trace = &set->traces.at[number - 1];
	struct line *line = document_line(document);

	if (!line)
		return false;
	line_printf(line, STYLE_BOLD, "trace %zu", number);
	line_printf(line, STYLE_PLAIN, ", weight %s, %s function%s in first-call order",
		    figure_count(trace->weight).text, figure_count(trace->count).text,
		    plural(trace->count));
	if (trace->file) {
		line_puts(line, STYLE_PLAIN, ", from ");
		line_add(line, STYLE_PLAIN, text_of(trace->file));
		document_fact(document, "file", NULL, UNIT_TEXT, cell_text(text_of(trace->file)));
	}
	document_fact(document, "trace", NULL, UNIT_COUNT, cell_count(number));
	document_fact(document, "weight", NULL, UNIT_COUNT, cell_count(trace->weight));
	return add_position_table(view, study, timeline, trace, job);
}

static bool build(struct view *view, struct job *job)
{
	enum side_index side = view->subject.in_base ? SIDE_BASE : SIDE_NEW;
	struct study *study = compared_side(view->session, side)->study;
	struct timeline *timeline = view->state;

	if (view->session->base)
		document_heading(&view->document, "%s  %s", side_word(side),
				 compared_title(view->session, side));
	return (timeline->by_name || timeline_build(timeline, study_profile(study), job)) &&
	       add_trace(view, study, timeline, view->subject.trace, job);
}

static void release(struct view *view)
{
	timeline_free(view->state);
}

static const struct view_ops trace_page = {
	.state_size = sizeof(struct timeline),
	.hints = { { ACTION_FILTER, "filter" },
		   { ACTION_OPEN, "details" },
		   { ACTION_BACK, "back" } },
	.list = true,
	.build = build,
	.release = release,
};

struct link trace_link(enum side_index side, size_t number)
{
	return (struct link){ .page = &trace_page, .trace = number, .in_base = side == SIDE_BASE };
}
