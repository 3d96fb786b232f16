/* The function page of two profiles: which function it is about, and its head. */
#include "ui/views/compare/page.h"

#include <inttypes.h>

#include "ui/document/figures.h"
#include "ui/views/compare/cells.h"
#include "ui/views/compare/header.h"
#include "ui/views/page/page.h"
#include "ui/views/views.h"

static void release(struct view *view)
{
	struct paired_page *page = view->state;

	details_free(&page->details);
	if (page->heap_comparison)
		comparison_free(page->heap_comparison);
	for (enum side_index side = 0; side < SIDES; side++) {
		study_free(page->heap_studies[side]);
		source_free(&page->files[side]);
	}
	*page = (struct paired_page){ 0 };
}

/* What was typed is looked for on the new side first. */
static bool find_function(struct view *view, enum side_index *side, name_id *name, struct job *job)
{
	const struct session *session = view->session;

	*side = session_side_of(session, view->subject.name) == session->base ? SIDE_BASE
									      : SIDE_NEW;
	if (page_find_function(view, compared_side(session, *side), name, job))
		return true;
	if (job->error.code != PGO_ERR_NOT_FOUND)
		return false;
	job->error = (struct pgo_error){ 0 };
	*side = SIDE_BASE;
	return page_find_function(view, session->base, name, job);
}

/* NULL on failure. */
static struct comparison *choose_comparison(struct view *view, struct job *job)
{
	struct paired_page *page = view->state;
	const struct session *session = view->session;
	struct study **studies = page->heap_studies;

	if (!view->subject.in_heap)
		return session->comparison;
	if ((studies[SIDE_BASE] = page_heap_study(session->base->study, job)) &&
	    (studies[SIDE_NEW] = page_heap_study(session->shown->study, job)))
		page->heap_comparison = comparison_new(studies[SIDE_BASE], studies[SIDE_NEW],
						       session->settings.exact_match, job);
	return page->heap_comparison;
}

static bool find_pair(struct view *view, enum side_index side, name_id name, struct job *job)
{
	struct paired_page *page = view->state;
	struct comparison *comparison = choose_comparison(view, job);
	const struct matching *matching = comparison ? comparison_matching(comparison, job) : NULL;
	struct study *studies[SIDES];
	name_id *names = page->names;

	if (!matching || !(page->pairing = comparison_pairing(comparison, job)))
		return false;
	names[side] = name;
	names[other_side(side)] = matching->partners[side][name];

	const struct pair *pair = pairing_find(page->pairing, side, name, link_copy(view->subject));

	if (!pair)
		pair = pairing_find(page->pairing, other_side(side), names[other_side(side)], NONE);
	page->pair = pair ? *pair : (struct pair){ .rows = { NONE, NONE } };
	for (enum side_index each = 0; each < SIDES; each++) {
		studies[each] = compared_side(view->session, each)->study;
		page->catalogs[each] = study_catalog(studies[each]);
	}
	return details_find(&page->details, page->heap_comparison ? page->heap_studies : studies,
			    page->pairing, matching, &page->pair, names, job);
}

static bool read_sources(struct view *view, struct job *job)
{
	struct paired_page *page = view->state;
	const char *path;

	for (enum side_index side = 0; page->pairing->basis == BASIS_LINES && side < SIDES; side++)
		if (page->names[side] != NONE &&
		    (!page_locate(&view->document, compared_side(view->session, side),
				  page->names[side], &page->places[side], &path, job) ||
		     (path && !source_read(&page->files[side], path, job))))
			return false;
	return true;
}

static enum side_index leading_side(const struct paired_page *page)
{
	return page->names[SIDE_NEW] == NONE ? SIDE_BASE : SIDE_NEW;
}

static void add_names(struct view *view)
{
	const struct paired_page *page = view->state;
	struct name_ref name =
		paired_name_cell(page->catalogs, page->names, leading_side(page)).name;
	struct name_ref former = { page->catalogs[SIDE_BASE], page->names[SIDE_BASE] };
	enum name_form form = view->session->settings.query.form;
	struct line *line = document_line(&view->document);

	/* A loose match may differ in what only the longer forms show. */
	if (form == NAME_SHORT && (page->pair.loose || !view->session->browsing))
		form = NAME_FULL;
	if (page->pair.loose && text_equal(catalog_display(name.catalog, name.id, form),
					   catalog_display(former.catalog, former.id, form)))
		form = NAME_RAW;
	if (line)
		line_add(line, STYLE_HEADING, catalog_display(name.catalog, name.id, form));
	if (page->pair.loose) {
		document_note(&view->document, STYLE_WARNING,
			      "Matched loosely. In the base it is:");
		document_text(&view->document, STYLE_PLAIN,
			      catalog_display(former.catalog, former.id, form));
	}
	document_fact(&view->document, "name", NULL, UNIT_NAME, cell_name(name.catalog, name.id));
	document_fact(&view->document, "former", NULL, UNIT_NAME,
		      cell_name(former.catalog, page->pair.loose ? former.id : NONE));
}

static void add_weight(struct line *line, const char *label, uint64_t weight, uint64_t whole)
{
	line_printf(line, STYLE_DIM, "  %s", label);
	line_printf(line, STYLE_BOLD, " %6s", figure_share(share_of(weight, whole)).text);
	line_printf(line, STYLE_PLAIN, " %5s", figure_compact(weight).text);
}

static void add_side(struct view *view, enum side_index side)
{
	const struct paired_page *page = view->state;
	const struct ranked *row = pair_row(page->pairing, &page->pair, side);
	const struct counter_record *record = pair_record(page->pairing, &page->pair, side);
	uint64_t whole = page->pairing->rankings[side]->whole;
	struct document *document = &view->document;
	struct line *line = document_line(document);

	if (!line)
		return;
	line_printf(line, STYLE_BOLD, "%-4s", side_word(side));
	if (row)
		add_weight(line, record ? "sum" : "self", row->self, whole);
	if (record)
		line_printf(line, STYLE_DIM, "  hash 0x%016" PRIx64, record->hash);
	else if (row)
		add_weight(line, "total", row->total, whole);
	line_printf(line, STYLE_PLAIN, "  %sin %s", row ? "" : "not ",
		    compared_title(view->session, side));
	document_fact(document, side_word(side), NULL, UNIT_COUNT,
		      row ? cell_count(row->self) : (struct cell){ 0 });
	document_fact(document, document_printf(document, "%s_hash", side_word(side)), NULL,
		      UNIT_HEX, record ? cell_count(record->hash) : (struct cell){ 0 });
}

static void add_verdict(struct view *view)
{
	static const char *const meanings[PAIR_STATUSES] = {
		[PAIR_SAME] = "",
		[PAIR_CHANGED] = "",
		[PAIR_SHIFTED] = "; its calls stand at other lines",
		[PAIR_STALE] = "; a compiler would ignore the base's data",
		[PAIR_NEW] = "",
		[PAIR_GONE] = "",
	};
	const struct paired_page *page = view->state;
	const struct pair *pair = &page->pair;
	struct document *document = &view->document;
	bool listed = pair->rows[SIDE_BASE] != NONE || pair->rows[SIDE_NEW] != NONE;
	struct cell status = listed ? status_cell(pair->status) : (struct cell){ 0 };
	double delta = pair_share_change(&page->pairing->pairs, pair);
	struct line *line = listed ? document_line(document) : NULL;

	if (line) {
		line_add(line, status.style == STYLE_DIM ? STYLE_BOLD : status.style, status.text);
		line_printf(line, STYLE_PLAIN, ", %s points of share%s", figure_delta(delta).text,
			    meanings[pair->status]);
	}
	document_fact(document, "status", NULL, UNIT_WORD, status);
	document_fact(document, "delta", NULL, UNIT_DELTA, listed ? cell_real(delta) : status);
	document_fact(document, "match", NULL, UNIT_WORD,
		      listed ? match_cell(pair->status, pair->loose) : status);
}

static bool build(struct view *view, struct job *job)
{
	enum side_index side;
	name_id name;

	release(view);
	if (!find_function(view, &side, &name, job))
		return false;
	if (name == NONE)
		return true;
	if (!find_pair(view, side, name, job) || !read_sources(view, job))
		return false;
	add_names(view);
	add_side(view, SIDE_BASE);
	add_side(view, SIDE_NEW);
	add_verdict(view);
	paired_page_add_details(view);
	return job_ok(job);
}

static bool edit_place(struct view *view, struct edit_place *place, struct job *job)
{
	const struct paired_page *page = view->state;
	enum side_index side = leading_side(page);
	struct name_ref linked = view_link(view).name;
	struct location site;
	bool on_line = paired_page_selected_line(view, &side, &site);
	struct name_ref function = { page->catalogs[side], page->names[side] };

	return page_edit_place(view, linked.catalog ? linked : function, on_line ? &site : NULL,
			       place, job);
}

const struct view_ops paired_function_page = {
	.state_size = sizeof(struct paired_page),
	.hints = { { ACTION_OPEN, "follow" }, { ACTION_BACK, "back" }, { ACTION_EDIT, "edit" } },
	.build = build,
	.release = release,
	.edit_place = edit_place,
};
