/* The counters on the function page of one profile, with the notes that explain them. */
#include <inttypes.h>

#include "ui/document/figures.h"
#include "ui/views/page/parts.h"

static const char *caveat(const struct counter_record *record, const struct data_set *set)
{
	if (record->pseudo)
		return record->pseudo == PSEUDO_HOT ? "This function has no real counts. It was "
						      "only marked as hot, from a sample profile."
						    : "This function has no real counts. It was "
						      "only marked as warm, from a sample profile.";
	if (set->profile->counter_flags & COUNTERS_COVERAGE)
		return "This is a coverage profile: a counter says whether its block ran, not how "
		       "often.";
	return NULL;
}

static bool has_any_line(const struct function_details *details)
{
	for (size_t i = 0; i < details->counter_places.len; i++)
		if (details->counter_places.at[i].line)
			return true;
	return false;
}

/* Says what the bare counters are, and why they have no lines. */
static void explain_counters(struct view *view)
{
	const struct page *page = view->state;
	const struct data_set *set = page->sides[SIDE_NEW].set;
	struct document *document = &view->document;

	document_note(document, STYLE_DIM,
		      "A counter says how often one basic block or edge ran, and the hash "
		      "identifies the control flow that the counters were placed in.");
	if (!set->binary)
		document_note(document, STYLE_DIM,
			      "For source lines, callers and call counts, pass the instrumented "
			      "program, built with -g, as --binary%s.",
			      view->session->browsing ? ", or press B" : "");
	else if (set->kind->why_no_lines(set))
		document_note(document, STYLE_WARNING, "%s", set->kind->why_no_lines(set));
	else if (binary_debug_problem(set->binary))
		document_note(document, STYLE_WARNING,
			      "The counters' source lines are unknown: %s %s.",
			      binary_path(binary_with_debug_problem(view->session->shown->binary)),
			      binary_debug_problem(set->binary));
	else
		document_note(
			document, STYLE_WARNING,
			"No line was found for these counters. The function may be in another "
			"module or from another build, or may have been compiled without -g.");
}

/* Whether only notes follow the counters, so that their last table need not be shortened. */
static bool counters_end_page(const struct page *page)
{
	const struct relations *tables = page->details[SIDE_NEW].tables;

	return !page->details[SIDE_NEW].coverage.function &&
	       !tables[DETAIL_INDIRECT_CALLS].rows.len && !tables[DETAIL_VTABLES].rows.len &&
	       !tables[DETAIL_SIZES].rows.len && !tables[DETAIL_INDIRECT_CALLERS].rows.len &&
	       !(tables[DETAIL_LINES].rows.len && page->sides[SIDE_NEW].path);
}

/* Each record has a table of its own. People get the largest counters first, but CSV and JSON keep
 * the record's order, which scripts rely on. */
void page_add_counters(struct view *view)
{
	const struct page *page = view->state;
	const struct session *session = view->session;
	const struct function_details *details = &page->details[SIDE_NEW];
	const struct relation *next = details->tables[DETAIL_COUNTERS].rows.at;

	for (size_t i = 0; i < details->records.len && !view->document.failed; i++) {
		const struct counter_record *record = &details->records.at[i];
		const char *note = caveat(record, page->sides[SIDE_NEW].set);

		document_heading(&view->document, "%s counter%s, hash 0x%016" PRIx64,
				 figure_count(record->count).text, plural(record->count),
				 record->hash);
		if (note)
			document_note(&view->document, STYLE_DIM, "%s", note);
		if (record->pseudo || !record->count)
			continue;
		if (next == details->tables[DETAIL_COUNTERS].rows.at && !has_any_line(details) &&
		    !details->coverage.function)
			explain_counters(view);

		struct section section = { .table = DETAIL_COUNTERS, next, record->max };
		struct table *table = page_add_relations(view, section, record->count);

		next += record->count;
		if (!table)
			return;
		table->whole = session->browsing && i + 1 == details->records.len &&
			       counters_end_page(page);
		if (view_is_for_people(view))
			table->sort = "count";
	}
}
