/* The function page: it finds a function's details in one profile or two, and handles its keys. */
#include "src/analysis/call_weights.h"
#include "ui/views/compare/header.h"
#include "ui/views/page/parts.h"
#include "ui/views/views.h"

static void release(struct view *view)
{
	struct page *page = view->state;

	paired_details_free(&page->paired);
	comparison_free(page->heap_comparison);
	for (enum side_index side = 0; side < SIDES; side++) {
		details_free(&page->details[side]);
		for (size_t i = 0; i < page->copies[side].len; i++)
			details_free(&page->copies[side].at[i]);
		vec_free(&page->copies[side]);
		source_free(&page->sides[side].file);
		if (page->in_heap)
			study_free(page->sides[side].study);
	}
	vec_free(&page->listing.lines);
	*page = (struct page){ page->all_copies, .names = { NONE, NONE } };
}

/* Sets the name on one side. A name that was typed is looked for on the new side first. */
static bool find_function(struct view *view, struct job *job)
{
	const struct session *session = view->session;
	name_id *names = ((struct page *)view->state)->names;
	const struct side *side = session_side_of(session, view->subject.name);

	if (page_find_function(view, side, &names[side == session->base ? SIDE_BASE : SIDE_NEW],
			       job))
		return true;
	if (!session->base || job->error.code != PGO_ERR_NOT_FOUND)
		return false;
	job->error = (struct pgo_error){ 0 };
	return page_find_function(view, session->base, &names[SIDE_BASE], job);
}

/* Chooses the study and the data set. Names still come from the catalog that the tabs use. */
static bool open_side(struct view *view, enum side_index index, struct job *job)
{
	struct page *page = view->state;
	struct page_side *side = &page->sides[index];
	struct study *shown = compared_side(view->session, index)->study;
	struct query query = *study_query(shown);

	page->catalogs[index] = study_catalog(shown);
	side->study = page->in_heap ? study_new(study_profile(shown), NULL, job) : shown;
	query.data = study_data_with(shown, TRAIT_ALLOCATIONS)->id;
	if (page->in_heap && (!side->study || !study_ask(side->study, &query, job)))
		return false;
	side->set = study_data_set(side->study, study_data(side->study)->weighed_by);
	return true;
}

static bool locate(struct view *view, enum side_index index, const struct function_details *details,
		   struct job *job)
{
	struct page *page = view->state;
	struct page_side *side = &page->sides[index];

	side->place = details->place;
	/* Two sides show their source only beside lines that can be paired. */
	if (page->pairing && page->pairing->basis != BASIS_LINES && !side->place.line)
		return true;
	return page_locate(&view->document, compared_side(view->session, index), page->names[index],
			   &side->place, &side->path, job);
}

static bool find_single(struct view *view, struct job *job)
{
	struct page *page = view->state;
	struct study *study = page->sides[SIDE_NEW].study;

	page->totals.name = page->names[SIDE_NEW];
	return function_totals_find(&page->totals, 1, study, job) &&
	       (page->heat = study_heat_for(study, UINT64_MAX, job)) &&
	       data_set_describe(page->sides[SIDE_NEW].set, page->names[SIDE_NEW],
				 page->all_copies ? NONE : link_copy(view->subject),
				 &page->details[SIDE_NEW], job) &&
	       details_add_calls(&page->details[SIDE_NEW], study, job) &&
	       details_weigh_calls(&page->details[SIDE_NEW], study, job) &&
	       locate(view, SIDE_NEW, &page->details[SIDE_NEW], job) &&
	       page_locate_callers(view, job);
}

static bool describe_copy(struct page *page, enum side_index index, name_id name, uint32_t record,
			  struct job *job)
{
	struct copy_details *copies = &page->copies[index];

	return (vec_resize(copies, copies->len + 1) || job_no_memory(job)) &&
	       data_set_describe(page->sides[index].set, name, record, vec_last(copies), job) &&
	       details_add_calls(vec_last(copies), page->sides[index].study, job);
}

static bool describe_paired(struct view *view, enum side_index index, struct job *job)
{
	struct page *page = view->state;
	struct page_side *side = &page->sides[index];
	const struct pairing *pairing = page->pairing;
	uint32_t row = page->pair.rows[index];

	if (page->names[index] == NONE || !details_can_pair(pairing))
		return true;
	if (row == NONE && !describe_copy(page, index, page->names[index], NONE, job))
		return false;
	for (; row != NONE; row = next_copy(&pairing->pairs, index, row)) {
		const struct ranked *copy = &pairing->rankings[index]->rows.at[row];

		if (!describe_copy(page, index, copy->name, copy->record, job))
			return false;
	}
	return locate(view, index, page->copies[index].at, job) &&
	       (!side->path || source_read(&side->file, side->path, job));
}

static bool find_paired(struct view *view, struct job *job)
{
	struct page *page = view->state;
	struct comparison *comparison = view->session->comparison;
	enum side_index side = page_leading_side(page), other = other_side(side);

	if (page->in_heap)
		comparison = page->heap_comparison =
			comparison_new(page->sides[SIDE_BASE].study, page->sides[SIDE_NEW].study,
				       view->session->settings.exact_match, job);

	const struct matching *matching = comparison ? comparison_matching(comparison, job) : NULL;

	if (!matching || !(page->pairing = comparison_pairing(comparison, job)))
		return false;
	page->matching = matching;
	page->names[other] = matching->partners[side][page->names[side]];

	const struct pair *pair =
		pairing_find(page->pairing, side, page->names[side], link_copy(view->subject));

	if (!pair)
		pair = pairing_find(page->pairing, other, page->names[other], NONE);
	page->pair = pair ? *pair : (struct pair){ .rows = { NONE, NONE } };
	page->lost = pair ? page->pairing->lost[pair - page->pairing->pairs.at] : 0;
	/* The heaviest copy stands for the function. */
	for (side = 0; side < SIDES; side++)
		if (page->pair.rows[side] != NONE)
			page->names[side] = pair_name(page->pairing, &page->pair, side);
	return describe_paired(view, SIDE_BASE, job) && describe_paired(view, SIDE_NEW, job) &&
	       pair_details(&page->paired, page->copies, page->pairing, matching, &page->pair, job);
}

static bool has_mapped_lines(const struct page *page)
{
	for (enum side_index side = 0; side < SIDES; side++)
		if (page->details[side].coverage.function ||
		    (page->copies[side].len && page->copies[side].at->coverage.function))
			return true;
	return false;
}

static bool build(struct view *view, struct job *job)
{
	struct page *page = view->state;
	bool paired = view->session->base != NULL;

	release(view);
	page->in_heap = view->subject.in_heap;
	if (!find_function(view, job))
		return false;
	if (page->names[page_leading_side(page)] == NONE)
		return true; /* The page lists the functions that fit. */
	for (enum side_index side = paired ? SIDE_BASE : SIDE_NEW; side < SIDES; side++)
		if (!open_side(view, side, job))
			return false;
	if (!(paired ? find_paired : find_single)(view, job))
		return false;
	page->hides_zeros = (page_traits(page) & TRAIT_COUNTERS) && !has_mapped_lines(page) &&
			    view_is_for_people(view);
	page_add_head(view);
	if (!paired)
		return page_add_sections(view, job) && page_add_source(view, job);
	page_add_paired_sections(view);
	return true;
}

static enum response act(struct view *view, enum action action, struct job *job)
{
	struct page *page = view->state;
	const struct function_details *details = &page->details[SIDE_NEW];

	if (action != ACTION_ALL || view->session->base || !page->sides[SIDE_NEW].set)
		return NOT_HANDLED;
	if (details->copies < 2) {
		session_say(view->session, "This function has no other copies.");
	} else if (details->copy == NONE && !page->all_copies) {
		session_say(view->session, "All copies of this function are shown. To see one, "
					   "open it from the Tree tab.");
	} else {
		page->all_copies = !page->all_copies;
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
	struct link link = view_link(view);
	enum side_index side = page_leading_side(page);
	bool own_site = page_selected_site(view, &side, &link.site);

	if (page_selected_counter(view))
		return page_edit_source(view, view->session->shown, *page_selected_counter(view),
					place, job);
	if (line && page->sides[SIDE_NEW].path) {
		*place = (struct edit_place){ page->sides[SIDE_NEW].path, line };
		return true;
	}
	if (own_site || !link.name.catalog)
		link.name = (struct name_ref){ page->catalogs[side], page->names[side] };
	return page_edit_place(view, link.name, own_site || link.has_site ? &link.site : NULL,
			       place, job);
}

static bool can_follow(const struct view *view)
{
	return view_is_current(view) && view_link(view).name.catalog;
}

/* The page opens at the hottest line, so its callers are often out of sight. */
static bool has_callers_above(const struct view *view)
{
	size_t above = view_is_current(view) ? MIN(view->top.block, view->document.blocks.len) : 0;

	for (size_t i = 0; i < above; i++) {
		const struct table *table = view->document.blocks.at[i].table;

		if (table && (table->conditions & IN(CALLERS)))
			return true;
	}
	return false;
}

static bool can_change_copies(const struct view *view)
{
	const struct page *page = view->state;
	const struct function_details *details = &page->details[SIDE_NEW];

	return !view->session->base && details->copies > 1 &&
	       (details->copy != NONE || page->all_copies);
}

static bool can_edit(const struct view *view)
{
	const struct page *page = view->state;

	return page->sides[page_leading_side(page)].path != NULL;
}

const struct view_ops function_page = {
	.state_size = sizeof(struct page),
	.hints = { { ACTION_OPEN, "follow", can_follow },
		   { ACTION_BACK, "back" },
		   { ACTION_FIRST, "callers", has_callers_above },
		   { ACTION_ALL, "copies", can_change_copies },
		   { ACTION_EDIT, "edit", can_edit },
		   { ACTION_BINARY, "binary", view_needs_binary } },
	.build = build,
	.release = release,
	.act = act,
	.edit_place = edit_place,
};
