/* The top of the function page: the function's name and its weight in one profile or two. */
#include <inttypes.h>

#include "ui/document/figures.h"
#include "ui/document/name_text.h"
#include "ui/views/compare/cells.h"
#include "ui/views/compare/header.h"
#include "ui/views/functions/ran_notes.h"
#include "ui/views/page/parts.h"

enum {
	WIDEST_NAME = 300,
	LARGEST_IN_FULL = 99999,
};

/* On the screen the name wraps, and is cut so that the figures still fit in a preview. */
static void add_name(struct view *view, struct name_ref name)
{
	bool raw = view->session->settings.query.form == NAME_RAW;
	struct text shown = catalog_display(name.catalog, name.id, raw ? NAME_RAW : NAME_FULL);
	struct line cut = { .limit = NO_LIMIT };
	struct line *line = view->session->browsing ? &cut : document_line(&view->document);

	if (line)
		line_name(line, STYLE_HEADING, shown, line == &cut ? WIDEST_NAME : NO_LIMIT, NULL);
	if (line == &cut)
		document_text(&view->document, STYLE_HEADING, buffer_text(&cut.bytes));
	view->document.failed |= cut.bytes.failed;
	line_free(&cut);
	/* The status line still names the function once the top of the page has scrolled away. */
	document_status(&view->document, "%.*s",
			TEXT_ARG(catalog_display(name.catalog, name.id, NAME_SHORT)));
}

static struct figure summary_count(const struct view *view, uint64_t count)
{
	return view->session->browsing && count > LARGEST_IN_FULL ? figure_compact(count)
								  : figure_count(count);
}

static void add_weight(const struct view *view, struct line *line, const char *label,
		       uint64_t weight)
{
	const struct page *page = view->state;

	line_printf(line, STYLE_DIM, "%s ", label);
	line_puts(line, STYLE_BOLD, figure_share(share_of(weight, page->totals.whole)).text);
	line_printf(line, STYLE_PLAIN, " (%s)  ",
		    page_traits(page) & TRAIT_BYTES ? figure_bytes((double)weight).text
						    : summary_count(view, weight).text);
}

static bool has_pseudo_count(const struct function_details *details)
{
	for (size_t i = 0; i < details->records.len; i++)
		if (details->records.at[i].pseudo)
			return true;
	return false;
}

static void add_summary(struct view *view)
{
	const struct page *page = view->state;
	const struct function_details *details = &page->details[SIDE_NEW];
	const struct data_set *set = page->sides[SIDE_NEW].set;
	struct line *line = document_line(&view->document);

	if (!line)
		return;
	add_weight(view, line, "Self", page->totals.self);
	if (set->traits & TRAIT_STACKS)
		add_weight(view, line, "Total", page->totals.total);
	if (details->has_inclusive && details->inclusive > page->totals.total) {
		line_puts(line, STYLE_DIM, "Incl. ");
		line_printf(line, STYLE_BOLD, "~%s  ",
			    figure_share(share_of(details->inclusive, page->totals.whole)).text);
	}
	if (details->calls.flags & CALL_HAS_COUNT) {
		line_puts(line, STYLE_DIM, "Calls ");
		line_printf(line, STYLE_PLAIN, "%s%s  ",
			    details->calls.flags & CALL_EXACT ? "" : "~",
			    summary_count(view, details->calls.count).text);
	}
	if ((set->traits & TRAIT_COUNTERS) && page->totals.listed && !page->totals.self &&
	    !has_pseudo_count(details))
		line_puts(line, STYLE_COLD, NO_COUNT "  ");
	if (page->totals.hot)
		line_puts(line, STYLE_HOT, "hot  ");
	if (set->traits & TRAIT_ALLOCATIONS)
		line_printf(line, STYLE_DIM, "by %s", metric_name(set->metric));
	if (set->traits & TRAIT_AFTER_INLINING)
		line_puts(line, STYLE_DIM, "context-sensitive counters");
	if (details->head)
		line_printf(line, STYLE_PLAIN, "Head samples %s  ",
			    summary_count(view, details->head).text);
	if (details->inlined_copies)
		line_printf(line, STYLE_PLAIN, "%s inlined cop%s",
			    figure_count(details->inlined_copies).text,
			    details->inlined_copies == 1 ? "y" : "ies");
}

static void add_facts(struct document *document, const struct page *page)
{
	const struct page_side *side = &page->sides[SIDE_NEW];
	const struct function_details *details = &page->details[SIDE_NEW];
	const struct function_totals *totals = &page->totals;

	document_fact(document, "name", NULL, UNIT_NAME,
		      cell_name(page->catalogs[SIDE_NEW], details->name));
	document_fact(document, "data", NULL, UNIT_TEXT,
		      cell_text(text_of(data_set_name(side->set->id))));
	document_fact(document, "self", NULL, UNIT_COUNT,
		      known_if(totals->listed, cell_count(totals->self)));
	document_fact(document, "total", NULL, UNIT_COUNT,
		      known_if(totals->listed, cell_count(totals->total)));
	if (details->has_inclusive)
		document_fact(document, "inclusive", NULL, UNIT_COUNT,
			      cell_count(details->inclusive));
	document_fact(document, "share", NULL, UNIT_SHARE,
		      known_if(totals->listed, cell_part(totals->self, totals->whole)));
	document_fact(document, "hot", NULL, UNIT_FLAG,
		      known_if(totals->listed && page->heat->known, cell_count(totals->hot)));
	if (side->set->traits & TRAIT_SAMPLED)
		document_fact(document, "head", NULL, UNIT_COUNT,
			      known_if(details->has_head, cell_count(details->head)));
	if (details->calls.flags & CALL_HAS_COUNT) {
		document_fact(document, "calls", NULL, UNIT_COUNT,
			      cell_count(details->calls.count));
		document_fact(document, "calls_exact", NULL, UNIT_FLAG,
			      cell_count((details->calls.flags & CALL_EXACT) != 0));
	}
	document_fact(document, "file", NULL, UNIT_TEXT,
		      cell_text(side->path ? text_of(side->path) : side->place.file));
	document_fact(document, "line", NULL, UNIT_COUNT,
		      known_if(side->place.line, cell_count(side->place.line)));
}

static void add_single_head(struct view *view)
{
	const struct page *page = view->state;
	const struct function_details *details = &page->details[SIDE_NEW];
	bool in_stacks = (page_traits(page) & TRAIT_STACKS) && (details->copies || details->total);

	add_name(view, (struct name_ref){ page->catalogs[SIDE_NEW], details->name });
	if (page->totals.listed)
		add_summary(view);
	page_add_coverage_summary(view);
	if (in_stacks && !page->totals.listed)
		document_note(&view->document, STYLE_DIM,
			      "This function is not in the function list: it was folded into its "
			      "callers, or occurs only as a duplicate.");
	else if (in_stacks && study_pattern(page->sides[SIDE_NEW].study, PATTERN_FOLD))
		document_note(&view->document, STYLE_DIM,
			      "Self includes folded frames; the tables below show them unfolded.");
	add_facts(&view->document, page);
}

static void add_paired_names(struct view *view)
{
	const struct page *page = view->state;
	enum side_index leading = page_leading_side(page);
	struct name_ref name = page_name_cell(page, leading, page->names[leading]).name;
	struct name_ref former = { page->catalogs[SIDE_BASE], page->names[SIDE_BASE] };
	enum name_form form = view->session->settings.query.form;
	/* A renamed function's name wraps, since what differs is often at its end. */
	struct line *line =
		page->pair.loose && view->session->browsing ? NULL : document_line(&view->document);

	/* The names of a loose match may differ only in what the longer forms show. */
	if (form == NAME_SHORT && (page->pair.loose || !view->session->browsing))
		form = NAME_FULL;
	if (page->pair.loose && text_equal(catalog_display(name.catalog, name.id, form),
					   catalog_display(former.catalog, former.id, form)))
		form = NAME_RAW;
	if (line)
		line_add(line, STYLE_HEADING, catalog_display(name.catalog, name.id, form));
	else
		document_text(&view->document, STYLE_HEADING,
			      catalog_display(name.catalog, name.id, form));
	if (page->pair.loose) {
		document_note(&view->document, STYLE_WARNING, "It was renamed. In the base it is:");
		document_text(&view->document, STYLE_PLAIN,
			      catalog_display(former.catalog, former.id, form));
	}
	document_fact(&view->document, "name", NULL, UNIT_NAME, cell_name(name.catalog, name.id));
	document_fact(&view->document, "former", NULL, UNIT_NAME,
		      cell_name(former.catalog, page->pair.loose ? former.id : NONE));
}

/* The fixed widths put the figures of the two sides one above the other. */
static void add_aligned_weight(struct line *line, const char *label, uint64_t weight,
			       uint64_t whole)
{
	line_printf(line, STYLE_DIM, "  %s", label);
	line_printf(line, STYLE_BOLD, " %6s", figure_share(share_of(weight, whole)).text);
	line_printf(line, STYLE_PLAIN, " %5s", figure_compact(weight).text);
}

static void add_side(struct view *view, enum side_index side)
{
	const struct page *page = view->state;
	const struct ranked *row = pair_row(page->pairing, &page->pair, side);
	const struct counter_record *record = pair_record(page->pairing, &page->pair, side);
	uint64_t whole = page->pairing->rankings[side]->whole;
	uint64_t self = pair_amount(&page->pairing->pairs, &page->pair, side);
	size_t copies = pair_copies(&page->pairing->pairs, &page->pair, side);
	struct document *document = &view->document;
	struct line *line = document_line(document);

	if (!line)
		return;
	line_printf(line, STYLE_BOLD, "%-4s", side_word(side));
	if (row)
		add_aligned_weight(line, "self", self, whole);
	if (record)
		line_printf(line, STYLE_DIM, "  hash 0x%016" PRIx64, record->hash);
	else if (row)
		add_aligned_weight(line, "total", pair_total(page->pairing, &page->pair, side),
				   whole);
	if (copies > 1)
		line_printf(line, STYLE_PLAIN, "  %s copies", figure_count(copies).text);
	line_printf(line, STYLE_PLAIN, "  %sin %s", row ? "" : "not ",
		    compared_title(view->session, side));
	document_fact(document, side_word(side), NULL, UNIT_COUNT,
		      row ? cell_count(self) : (struct cell){ 0 });
	document_fact(document, side == SIDE_BASE ? "base_hash" : "new_hash", NULL, UNIT_HEX,
		      record ? cell_count(record->hash) : (struct cell){ 0 });
}

static void add_status(struct document *document, const struct page *page)
{
	static const char *const meanings[PAIR_STATUSES] = {
		[PAIR_SHIFTED] = "The function's calls have moved to other lines.",
		[PAIR_STALE] =
			"Its control flow changed, so the compiler would ignore the base's data.",
		[PAIR_RENAMED] =
			"The compiler looks for the new name, so it would ignore the base's data.",
	};
	const struct pair *pair = &page->pair;
	bool listed = pair->rows[SIDE_BASE] != NONE || pair->rows[SIDE_NEW] != NONE;
	struct cell shown = status_cell(pair->shown);
	double delta = pair_share_change(&page->pairing->pairs, pair);
	struct line *line = listed ? document_line(document) : NULL;

	if (line) {
		line_add(line, shown.style == STYLE_DIM ? STYLE_BOLD : shown.style, shown.text);
		line_printf(line, STYLE_PLAIN,
			    ": its share changed by %s points, and it lowers the overlap by %s.",
			    figure_delta(delta).text, figure_share(page->lost).text);
	}
	if (listed && meanings[pair->shown] && (line = document_line(document)))
		line_puts(line, STYLE_PLAIN, meanings[pair->shown]);
	document_fact(document, "status", NULL, UNIT_WORD,
		      known_if(listed, status_cell(pair->status)));
	document_fact(document, "delta", NULL, UNIT_DELTA, known_if(listed, cell_real(delta)));
	document_fact(document, "match", NULL, UNIT_WORD,
		      known_if(listed, match_cell(pair->status, pair->loose)));
	document_fact(document, "lost", NULL, UNIT_FRACTION,
		      known_if(listed, cell_real(page->lost)));
	document_fact(document, "usable", NULL, UNIT_FLAG,
		      known_if(listed, cell_count(pair_is_usable(pair))));
}

void page_add_head(struct view *view)
{
	if (!view->session->base) {
		add_single_head(view);
		return;
	}
	add_paired_names(view);
	add_side(view, SIDE_BASE);
	add_side(view, SIDE_NEW);
	add_status(&view->document, view->state);
}
