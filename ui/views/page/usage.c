/* The sections of a function in a sample or heap profile. */
#include "ui/document/figures.h"
#include "ui/views/heap/heap.h"
#include "ui/views/page/relation_table.h"

static struct name_ref name_in(const struct page *page, const struct relation *row)
{
	return (struct name_ref){ page->subject.name.catalog, row->key.name };
}

struct link page_callee_link(const struct page *page, const struct relation *callee)
{
	return link_to_function(name_in(page, callee), callee->copies == 1 ? callee->frame : NONE,
				NULL);
}

static struct link caller_link(const struct page *page, const struct relation *caller)
{
	return link_to_function(name_in(page, caller), NONE, &caller->key.site);
}

static struct link step_link(const struct page *page, const struct relation *step)
{
	return link_to_function(name_in(page, step), step->frame, &step->key.site);
}

/* It opens where the heaviest copy lies. */
static struct link host_link(const struct page *page, const struct relation *host)
{
	struct location site;

	if (host->frame != NONE &&
	    sample_outermost_site(&page->subject.side->profile->samples, host->frame, &site))
		return link_to_function(name_in(page, host), NONE, &site);
	return (struct link){ .name = name_in(page, host) };
}

static const char *how_many(struct document *document, size_t count, const char *noun)
{
	return document_printf(document, "%s %s%s", figure_count(count).text, noun, plural(count));
}

static void add_hosts(struct view *view)
{
	const struct page *page = view->state;
	const struct relations *hosts = &page->usage.hosts;
	bool contexts = page->subject.side->profile->samples.callers.len;

	if (!hosts->rows.len ||
	    (hosts->rows.len == 1 && hosts->rows.at->key.name == page->subject.name.id))
		return;
	document_heading(&view->document, contexts ? "Runs under %s" : "Ends up in %s",
			 how_many(&view->document, hosts->rows.len,
				  contexts ? "outermost caller" : "top-level function"));
	page_add_relations(view, (struct relation_section){
					 "hosts", "Function", hosts, COLUMN_WEIGHT | COLUMN_NAME,
					 page->usage.total, .sort = "weight", .link = host_link });
}

static void add_chosen_copy(struct view *view)
{
	const struct page *page = view->state;
	const struct usage *usage = &page->usage;

	document_heading(&view->document, "This copy, one of %s, has %s of the total; a shows all",
			 figure_count(usage->copies).text,
			 figure_share(share_of(usage->chosen_total, usage->total)).text);
	if (!usage->path.rows.len)
		return;

	struct table *table = page_add_relations(
		view, (struct relation_section){ "path", "Within", &usage->path,
						 COLUMN_HOW | COLUMN_SITE | COLUMN_NAME,
						 .link = step_link });

	if (table)
		table->own_order = true;
}

static unsigned site_columns(const struct page *page)
{
	return COLUMN_WEIGHT | COLUMN_HOW | COLUMN_SITE | COLUMN_NAME |
	       (page->subject.data == DATA_SAMPLES ? COLUMN_COUNT : 0);
}

/* A heap page also lists contexts, whose shares are of the whole profile. */
static const char *whose_shares(const struct page *page)
{
	return page->subject.data == DATA_HEAP ? "; shares are of its total" : "";
}

static void add_callers(struct view *view)
{
	const struct page *page = view->state;
	const struct relations *callers = &page->usage.callers;
	const struct sample_set *samples = &page->subject.side->profile->samples;
	struct document *document = &view->document;

	if (callers->rows.len)
		document_heading(document, "Used at %s%s",
				 how_many(document, callers->rows.len, "site"), whose_shares(page));
	else
		document_heading(document, "No caller is recorded");
	if (page->subject.data == DATA_SAMPLES && samples_lack_calls(samples))
		document_note(document, STYLE_DIM,
			      "Calls are mostly missing: the file has %s for %s.",
			      how_many(document, samples->targets.len, "call target"),
			      how_many(document, samples->records.len, "record"));
	if (callers->rows.len)
		page_add_relations(
			view,
			(struct relation_section){
				"callers", "Caller", callers, site_columns(page), page->usage.total,
				.sort = page->subject.data == DATA_HEAP ? "weight" : "count",
				.link = caller_link });
}

static void add_callees(struct view *view, const char *scope)
{
	const struct page *page = view->state;
	const struct relations *callees = &page->usage.callees;

	if (!callees->rows.len)
		return;
	document_heading(&view->document, "%s%s%s",
			 page->subject.data == DATA_HEAP ? "Allocates, inlines and calls"
							 : "Inlines and calls",
			 scope, whose_shares(page));
	page_add_relations(view,
			   (struct relation_section){ "callees", "Callee", callees,
						      site_columns(page), page->usage.chosen_total,
						      true, "weight", page_callee_link });
}

static void add_lines(struct view *view, const char *scope)
{
	const struct page *page = view->state;

	if (!page->usage.lines.rows.len)
		return;
	document_heading(&view->document, "%s%s", page->subject.probes ? "Probes" : "Lines", scope);

	struct table *table = page_add_relations(
		view,
		(struct relation_section){ page->subject.probes ? "probes" : "lines", "Target",
					   &page->usage.lines,
					   COLUMN_COUNT | COLUMN_SITE | COLUMN_CALLS | COLUMN_NAME,
					   .own_sites = true, .link = page_callee_link });

	/* Without the source this is the page's last table, and its hot lines may be anywhere. */
	if (table)
		table->whole =
			view->session->browsing && (!page->subject.path || page->subject.probes);
}

void page_add_usage(struct view *view)
{
	const struct page *page = view->state;
	const struct page_subject *subject = &page->subject;
	const char *scope = "";

	if (subject->has_other_copies && subject->copy != NONE) {
		scope = ", in this copy";
		add_chosen_copy(view);
	} else if (subject->has_other_copies) {
		scope = document_printf(&view->document, ", over %s copies",
					figure_count(page->usage.copies).text);
	}
	if (!page->usage.copies && !page->usage.callees.rows.len)
		document_note(&view->document, STYLE_DIM, "%s",
			      subject->data == DATA_HEAP ? "No allocation passes through it."
							 : "It has no samples of its own.");
	if (!subject->has_other_copies || subject->copy == NONE)
		add_hosts(view);
	add_callers(view);
	add_callees(view, scope);
	add_lines(view, scope);
	if (subject->data == DATA_HEAP)
		add_contexts_through(view, subject->name, view->document.job);
}
