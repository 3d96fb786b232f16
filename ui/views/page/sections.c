/* Chooses the sections of the function page of one profile, and words their headings and notes. */
#include <inttypes.h>

#include "ui/document/figures.h"
#include "ui/views/heap/heap.h"
#include "ui/views/page/parts.h"

static const struct function_details *details_of(const struct view *view)
{
	return &((const struct page *)view->state)->details[SIDE_NEW];
}

static size_t rows_in(const struct view *view, enum detail_table table)
{
	return details_of(view)->tables[table].rows.len;
}

static const char *how_many(struct view *view, size_t count, const char *noun)
{
	return document_printf(&view->document, "%s %s%s", figure_count(count).text, noun,
			       plural(count));
}

/* Adds nothing if the table has no rows. The heading and the column to sort by may be NULL. */
static void add_section(struct view *view, enum detail_table id, const char *heading,
			const char *sort)
{
	const struct relations *relations = &details_of(view)->tables[id];
	struct section section = { .table = id, relations->rows.at, relations->most_count };

	if (!relations->rows.len)
		return;
	if (heading)
		document_heading(&view->document, "%s", heading);

	struct table *table = page_add_relations(view, section, relations->rows.len);

	if (table) {
		table->sort = sort;
		table->own_order = id == DETAIL_PATH;
	}
}

static void add_hosts(struct view *view)
{
	const struct function_details *details = details_of(view);
	const struct relations *hosts = &details->tables[DETAIL_HOSTS];

	if (!hosts->rows.len || (hosts->rows.len == 1 && hosts->rows.at->key.name == details->name))
		return;
	document_heading(
		&view->document,
		details->has_contexts ? "Reached from %s" : "Its code is part of %s",
		how_many(view, hosts->rows.len,
			 details->has_contexts ? "outermost caller" : "top-level function"));
	add_section(view, DETAIL_HOSTS, NULL, "weight");
}

static void add_calls(struct view *view, const char *scope)
{
	const struct data_set *set = ((const struct page *)view->state)->sides[SIDE_NEW].set;
	struct document *document = &view->document;
	bool allocates = set->traits & TRAIT_ALLOCATIONS;
	/* The page also lists allocation contexts, whose shares are of the whole profile. */
	const char *shares = allocates ? "; shares are of this function's total" : "";
	/* A report keeps the order that scripts know, where there are weights to order by. */
	bool by_inclusive = details_of(view)->has_inclusive &&
			    (view->session->browsing || !(set->traits & TRAIT_STACKS));

	if (rows_in(view, DETAIL_CALLERS))
		document_heading(document, "Called or inlined at %s%s",
				 how_many(view, rows_in(view, DETAIL_CALLERS), "site"), shares);
	else if ((set->traits & TRAIT_CALLS) && !rows_in(view, DETAIL_INDIRECT_CALLERS))
		document_heading(document, "No caller is recorded");
	if (details_of(view)->lacks_calls)
		document_note(document, STYLE_DIM,
			      "Most calls are missing: the file has only %s for %s.",
			      how_many(view, set->profile->samples.targets.len, "call target"),
			      how_many(view, set->profile->samples.records.len, "record"));
	add_section(view, DETAIL_CALLERS, NULL, set->traits & TRAIT_COUNTS ? "count" : "weight");
	add_section(view, DETAIL_CALLEES,
		    document_printf(document, "%s%s%s",
				    allocates ? "Allocations and callees" : "Callees", scope,
				    shares),
		    by_inclusive ? "inclusive" : "weight");
}

/* A line has a row for each of its call targets. Both tables are sorted by site. */
static void add_lines(struct view *view, const char *scope)
{
	const struct page *page = view->state;
	const struct relations *lines = &details_of(view)->tables[DETAIL_LINES];
	const struct relations *targets = &details_of(view)->tables[DETAIL_LINE_TARGETS];
	struct section section = { .table = DETAIL_LINES, .most_count = lines->most_count };
	bool probes = page_traits(page) & TRAIT_PROBES;
	size_t count = 0;

	/* The table of counters has their lines already. */
	if (!lines->rows.len || (page_traits(page) & TRAIT_COUNTERS))
		return;
	section.lines = document_array(&view->document, lines->rows.len + targets->rows.len,
				       sizeof *section.lines);
	for (size_t i = 0, next = 0; section.lines && i < lines->rows.len; i++) {
		const struct relation *line = &lines->rows.at[i];
		size_t first = count;

		while (next < targets->rows.len && location_key(targets->rows.at[next].key.site) ==
							   location_key(line->key.site))
			section.lines[count++] =
				(struct line_row){ line, &targets->rows.at[next++] };
		if (count == first)
			section.lines[count++] = (struct line_row){ line };
	}
	document_heading(&view->document, "%s%s", probes ? "Probes" : "Lines", scope);

	struct table *table = page_add_relations(view, section, count);

	/* Without the source, only this table shows the hot lines, which may be anywhere. */
	if (table)
		table->whole = view->session->browsing && (!page->sides[SIDE_NEW].path || probes);
}

static void add_value_sites(struct view *view)
{
	const struct relations *callers = &details_of(view)->tables[DETAIL_INDIRECT_CALLERS];
	bool is_vtable = callers->rows.len && (callers->rows.at->flags & RELATION_VTABLE);

	add_section(view, DETAIL_INDIRECT_CALLS, "Indirect calls", NULL);
	add_section(view, DETAIL_VTABLES, "Vtables", NULL);
	add_section(view, DETAIL_SIZES, "Sizes of memory operations", NULL);
	add_section(view, DETAIL_INDIRECT_CALLERS,
		    is_vtable ? "Functions that use this vtable" : "Called indirectly by", NULL);
}

/* Says how many records the function has, and whether the other set of counters has it too. */
static bool note_records(struct view *view, struct job *job)
{
	const struct page *page = view->state;
	const struct function_details *details = details_of(view);
	bool after_inlining = page_traits(page) & TRAIT_AFTER_INLINING;
	struct data_set *other =
		study_data_with(page->sides[SIDE_NEW].study,
				after_inlining ? TRAIT_COUNTERS : TRAIT_AFTER_INLINING);

	if (!details->copies)
		document_note(&view->document, STYLE_DIM,
			      "This function has no counters in this data set.");
	else if (details->copies > 1)
		document_note(&view->document, STYLE_DIM,
			      "This function has %zu records with different control flow%s.",
			      details->copies,
			      details->copy != NONE ? "; press a to show all" : "");
	if (!profile_has(other->profile, other->id))
		return true;

	const struct name_index *index = data_set_index(other, job);

	if (index && index->first[details->name].copy != NONE)
		document_note(&view->document, STYLE_DIM,
			      "This function also has %s counters: %s%s.",
			      after_inlining ? "plain" : "context-sensitive",
			      view->session->browsing ? "press d to switch to " : "see --data ",
			      data_set_name(other->id));
	return index != NULL;
}

/* Says where the chosen copy lies, or where all do. Returns words for the headings that follow. */
static const char *add_copies(struct view *view)
{
	const struct function_details *details = details_of(view);
	struct figure copies = figure_count(details->copies);
	bool several = details->copies > 1 && (page_traits(view->state) & TRAIT_SAMPLED);

	if (!several || details->copy == NONE) {
		add_hosts(view);
		return several ? document_printf(&view->document, ", summed over %s copies",
						 copies.text)
			       : "";
	}
	document_heading(&view->document,
			 "This copy is one of %s and has %s of the total; press a to show all",
			 copies.text,
			 figure_share(share_of(details->chosen_total, details->total)).text);
	add_section(view, DETAIL_PATH, NULL, NULL);
	return ", in this copy";
}

bool page_add_sections(struct view *view, struct job *job)
{
	const struct page *page = view->state;
	unsigned traits = page_traits(page);
	struct name_ref name = { page->catalogs[SIDE_NEW], page->names[SIDE_NEW] };

	if ((traits & TRAIT_COUNTERS) && !note_records(view, job))
		return false;
	if ((traits & (TRAIT_SAMPLED | TRAIT_ALLOCATIONS)) && !details_of(view)->copies &&
	    !rows_in(view, DETAIL_CALLEES))
		document_note(&view->document, STYLE_DIM, "%s",
			      traits & TRAIT_SAMPLED
				      ? "This function has no samples of its own."
				      : "No allocation passes through this function.");

	const char *scope = add_copies(view);

	add_calls(view, scope);
	add_lines(view, scope);
	page_add_counters(view);
	add_value_sites(view);
	return !(traits & TRAIT_ALLOCATIONS) || add_contexts_through(view, name, job);
}
