/* The function page: its head, and which sections follow. */
#include "ui/document/figures.h"
#include "ui/document/name_text.h"
#include "ui/views/page/parts.h"
#include "ui/views/views.h"

enum {
	WIDEST_NAME = 300,
	LARGEST_IN_FULL = 99999,
};

static void release(struct view *view)
{
	struct page *page = view->state;

	study_free(page->heap_study);
	usage_free(&page->usage);
	records_free(&page->records);
	source_free(&page->file);
	vec_free(&page->listing.lines);
	*page = (struct page){ .all = page->all };
}

/* The data set may have changed since the link was made, so the copy is checked. */
static uint32_t linked_copy(const struct view *view)
{
	const struct page_subject *subject = &((const struct page *)view->state)->subject;
	const struct pgo_profile *profile = subject->side->profile;
	const struct counter_set *counters = profile_counters(profile, subject->data);
	const struct sample_set *samples = &profile->samples;
	uint32_t copy = link_copy(view->subject);
	name_id name = NONE;

	if (counters && copy < counters->records.len)
		name = counters->records.at[copy].name;
	else if (subject->data == DATA_SAMPLES && copy < samples->frames.len)
		name = samples->frames.at[copy].name;
	return name == subject->name.id ? copy : NONE;
}

static bool find_figures(struct view *view, struct job *job)
{
	struct page *page = view->state;
	struct page_subject *subject = &page->subject;
	struct study *study = subject->study;
	bool ok;

	subject->copy = page->all ? NONE : linked_copy(view);
	subject->heat = study_heat_for(study, UINT64_MAX, job);
	if (!subject->heat)
		return false;
	if (profile_counters(subject->side->profile, subject->data))
		ok = records_find(&page->records, study, subject->data, subject->name.id,
				  subject->copy, job);
	else
		ok = usage_find(&page->usage, study, subject->name.id, subject->copy, job);
	subject->has_other_copies = page->records.all_records > 1 || page->usage.copies > 1;
	return ok;
}

static struct figure figure_in_summary(const struct view *view, uint64_t count)
{
	return view->session->browsing && count > LARGEST_IN_FULL ? figure_compact(count)
								  : figure_count(count);
}

static void add_weight(const struct view *view, struct line *line, const char *label,
		       uint64_t weight, uint64_t whole)
{
	const struct page *page = view->state;

	line_printf(line, STYLE_DIM, "%s ", label);
	line_puts(line, STYLE_BOLD, figure_share(share_of(weight, whole)).text);
	line_printf(line, STYLE_PLAIN, " (%s)  ",
		    page->subject.in_bytes ? figure_bytes((double)weight).text
					   : figure_in_summary(view, weight).text);
}

static void add_summary(struct view *view, const struct function_totals *totals)
{
	const struct page *page = view->state;
	const struct usage *usage = &page->usage;
	struct line *line = document_line(&view->document);
	bool counters = profile_counters(page->subject.side->profile, page->subject.data);

	if (!line)
		return;
	add_weight(view, line, counters ? "Sum" : "Self", totals->self, totals->whole);
	if (!counters)
		add_weight(view, line, "Total", totals->total, totals->whole);
	if (totals->hot)
		line_puts(line, STYLE_HOT, "hot  ");
	if (page->subject.data == DATA_HEAP)
		line_printf(line, STYLE_DIM, "by %s",
			    metric_name(study_query(page->subject.study)->metric));
	if (page->subject.data == DATA_CS_COUNTS)
		line_puts(line, STYLE_DIM, "context-sensitive counters");
	if (usage->head)
		line_printf(line, STYLE_PLAIN, "head %s  ",
			    figure_in_summary(view, usage->head).text);
	if (usage->inlined_copies)
		line_printf(line, STYLE_PLAIN, "%s inlined cop%s",
			    figure_count(usage->inlined_copies).text,
			    usage->inlined_copies == 1 ? "y" : "ies");
}

static struct cell known_if(bool known, struct cell cell)
{
	return known ? cell : (struct cell){ 0 };
}

static void add_facts(struct view *view, const struct function_totals *totals)
{
	const struct page *page = view->state;
	const struct page_subject *subject = &page->subject;
	struct document *document = &view->document;
	bool listed = totals->listed;

	document_fact(document, "name", NULL, UNIT_NAME,
		      cell_name(subject->name.catalog, subject->name.id));
	document_fact(document, "data", NULL, UNIT_TEXT,
		      cell_text(text_of(data_set_name(subject->data))));
	document_fact(document, "self", NULL, UNIT_COUNT,
		      known_if(listed, cell_count(totals->self)));
	document_fact(document, "total", NULL, UNIT_COUNT,
		      known_if(listed, cell_count(totals->total)));
	document_fact(document, "share", NULL, UNIT_SHARE,
		      known_if(listed, cell_part(totals->self, totals->whole)));
	document_fact(document, "hot", NULL, UNIT_FLAG,
		      known_if(listed && subject->heat->known, cell_count(totals->hot)));
	if (subject->data == DATA_SAMPLES)
		document_fact(document, "head", NULL, UNIT_COUNT,
			      known_if(page->usage.has_head, cell_count(page->usage.head)));
	document_fact(document, "file", NULL, UNIT_TEXT,
		      cell_text(subject->path ? text_of(subject->path) : subject->place.file));
	document_fact(document, "line", NULL, UNIT_COUNT,
		      known_if(subject->place.line, cell_count(subject->place.line)));
}

/* On the screen it wraps, and is cut so that the figures still fit in a preview. */
static void add_name(struct view *view, struct name_ref name)
{
	bool raw = view->session->settings.query.form == NAME_RAW;
	struct text shown = catalog_display(name.catalog, name.id, raw ? NAME_RAW : NAME_FULL);
	struct line cut = { .limit = NO_LIMIT };
	struct line *line = view->session->browsing ? &cut : document_line(&view->document);

	if (line)
		line_name(line, STYLE_HEADING, shown, line == &cut ? WIDEST_NAME : NO_LIMIT, NULL);
	if (line == &cut && buffer_ok(&cut.bytes, view->document.job))
		document_text(&view->document, STYLE_HEADING, buffer_text(&cut.bytes));
	line_free(&cut);
}

static void add_head(struct view *view, const struct function_totals *totals)
{
	const struct page *page = view->state;
	struct name_ref name = page->subject.name;

	/* The status line still names the function once its head has scrolled away. */
	document_status(&view->document, "%.*s",
			TEXT_ARG(catalog_display(name.catalog, name.id, NAME_SHORT)));
	add_name(view, name);
	if (totals->listed)
		add_summary(view, totals);
	else if (page->usage.copies || page->usage.total)
		document_note(&view->document, STYLE_DIM,
			      "Not in the function list: it is folded, or only a duplicate.");
	if (totals->listed && (page->usage.copies || page->usage.total) &&
	    study_pattern(page->subject.study, PATTERN_FOLD))
		document_note(&view->document, STYLE_DIM,
			      "Self includes folded frames; the tables below show them unfolded.");
	add_facts(view, totals);
}

static bool build(struct view *view, struct job *job)
{
	struct page *page = view->state;
	struct side *side = view->subject.name.catalog
				    ? session_side_of(view->session, view->subject.name)
				    : view->session->shown;
	struct function_totals totals = { 0 };

	release(view);
	if (!page_find_function(view, side, &totals.name, job))
		return false;
	if (totals.name == NONE)
		return true;
	if (view->subject.in_heap && !(page->heap_study = page_heap_study(side->study, job)))
		return false;

	struct study *study = page->heap_study ? page->heap_study : side->study;
	enum data_id data = study_query(study)->data;

	page->subject = (struct page_subject){
		.side = side,
		.study = study,
		.name = { study_catalog(side->study), totals.name },
		.data = data == DATA_TRACES ? DATA_COUNTS : data,
		.probes = data == DATA_SAMPLES && (side->profile->samples.flags & SAMPLES_PROBES),
		.in_bytes = study_data_set(study, data)->traits & TRAIT_BYTES,
	};
	if (!function_totals_find(&totals, 1, study, job) || !find_figures(view, job) ||
	    !page_locate(&view->document, side, totals.name, &page->subject.place,
			 &page->subject.path, job))
		return false;
	add_head(view, &totals);
	if (profile_counters(side->profile, data))
		page_add_counters(view);
	else
		page_add_usage(view);
	page_add_source(view);
	return job_ok(job);
}

static enum response act(struct view *view, enum action action, struct job *job)
{
	struct page *page = view->state;

	if (action != ACTION_ALL || !page->subject.side)
		return NOT_HANDLED;
	if (!page->subject.has_other_copies) {
		session_say(view->session, "It has no other copies.");
	} else if (linked_copy(view) == NONE) {
		session_say(view->session, "These are all its copies; open one from the Tree tab.");
	} else {
		page->all = !page->all;
		view->cursor = view->top = (struct place){ 0 };
		view->opened_tables = 0;
		view->placed = false;
		view_invalidate(view);
	}
	return HANDLED;
}

static bool edit_place(struct view *view, struct edit_place *place, struct job *job)
{
	const struct page *page = view->state;
	uint32_t line = page_selected_line(view);
	struct name_ref function = view_link(view).name;
	struct location site;

	if (line) {
		*place = (struct edit_place){ page->subject.path, line };
		return true;
	}
	if (page_selected_site(view, &function, &site))
		return page_edit_place(view, function, &site, place, job);
	if (!function.catalog)
		function = page->subject.name;
	site = view_link(view).site;
	return page_edit_place(view, function, view_link(view).has_site ? &site : NULL, place, job);
}

const struct view_ops function_page = {
	.state_size = sizeof(struct page),
	.hints = { { ACTION_OPEN, "follow" },
		   { ACTION_BACK, "back" },
		   { ACTION_ALL, "copies" },
		   { ACTION_EDIT, "edit" } },
	.build = build,
	.release = release,
	.act = act,
	.edit_place = edit_place,
};
