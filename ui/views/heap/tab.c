/* The Heap tab, and `pgoview allocs`. */
#include "ui/document/figures.h"
#include "ui/views/heap/rows.h"
#include "ui/views/views.h"

void line_totals(struct line *line, const struct allocations *list, bool brief)
{
	struct heap_totals all = list->all;

	line_printf(line, STYLE_PLAIN, "%s context%s", figure_count(all.contexts).text,
		    plural(all.contexts));
	if (heap_has_metric(list->set, METRIC_COUNT))
		line_printf(line, STYLE_PLAIN, ", %s %s%s", figure_count(all.blocks).text,
			    brief ? "alloc" : "allocation", plural(all.blocks));
	if (heap_has_metric(list->set, METRIC_BYTES))
		line_printf(line, STYLE_PLAIN, ", %s byte%s", figure_count(all.bytes).text,
			    plural(all.bytes));
	if (list->cold.bytes)
		line_printf(line, STYLE_COLD, " (%s cold)",
			    figure_share(share_of(list->cold.bytes, all.bytes)).text);
}

static void add_totals(struct view *view, const struct allocations *list)
{
	struct document *document = &view->document;
	struct line *line = document_line(document);
	struct heap_totals all = list->all;
	struct cell blocks = cell_count(all.blocks), bytes = cell_count(all.bytes);
	struct cell cold = cell_count(list->cold.contexts),
		    cold_bytes = cell_count(list->cold.bytes);
	struct cell mixed = cell_count(list->mixed_sites.len);

	if (line)
		line_totals(line, list, false);
	blocks.known = heap_has_metric(list->set, METRIC_COUNT);
	bytes.known = heap_has_metric(list->set, METRIC_BYTES);
	cold.known = mixed.known = heap_knows(list->set->schema, HEAP_CLASS_FIELDS);
	cold_bytes.known = heap_has_metric(list->set, METRIC_COLD_BYTES);
	document_fact(document, "contexts", NULL, UNIT_COUNT, cell_count(all.contexts));
	document_fact(document, "alloc_count", NULL, UNIT_COUNT, blocks);
	document_fact(document, "total_size", NULL, UNIT_BYTES, bytes);
	document_fact(document, "cold_contexts", NULL, UNIT_COUNT, cold);
	document_fact(document, "cold_size", NULL, UNIT_BYTES, cold_bytes);
	document_fact(document, "mixed_sites", NULL, UNIT_COUNT, mixed);
	document_fact(document, "metric", NULL, UNIT_TEXT,
		      cell_text(text_of(metric_name(study_query(list->study)->metric))));
	if (view->session->shown->profile->format == FORMAT_HEAP_RAW)
		document_fact(document, "unsymbolised_size", NULL, UNIT_BYTES,
			      cell_count(list->set->unsymbolised.bytes));
}

static void add_status(struct view *view, const struct allocations *list)
{
	const char *rows =
		document_printf(&view->document, "%s %s%s", figure_count(list->rows.len).text,
				list->grouped ? "site" : "context", plural(list->rows.len));
	const char *metric = metric_name(study_query(list->study)->metric);

	if (list->listed.contexts < list->all.contexts)
		document_status(&view->document, "%s, %s of %s", rows,
				figure_share(share_of(list->listed.weight, list->all.weight)).text,
				metric);
	else
		document_status(&view->document, "%s by %s", rows, metric);
}

static bool build(struct view *view, struct job *job)
{
	bool grouped = view->session->settings.grouped;
	const struct allocations *list = list_allocations(
		view, view->session->shown->study, (struct allocation_request){ grouped }, job);

	if (!list)
		return false;
	add_totals(view, list);
	add_status(view, list);
	return add_heap_notes(view, list, job) && add_allocation_table(view, list);
}

static bool has_heap(const struct side *side)
{
	const struct pgo_profile *profile = side->profile;
	enum data_id heap = study_data_with(side->study, TRAIT_ALLOCATIONS)->id;

	return profile_has(profile, heap) || profile->heap.from_section ||
	       profile_first_data(profile) == heap;
}

#define HEAP_COMES_FROM \
	"To record one, build with `clang -g -fmemory-profile`. Stable rustc has no heap " \
	"profiler."

const char *heap_lacks(const struct session *session)
{
	if (!has_heap(session->shown))
		return "This file has no heap profile. " HEAP_COMES_FROM;
	if (session->base && !has_heap(session->base))
		return "The base has no heap profile. " HEAP_COMES_FROM;
	return NULL;
}

const struct view_ops heap_view = {
	.hints = { { ACTION_FILTER, "filter" },
		   { ACTION_OPEN, "details" },
		   { ACTION_GROUP, "group" },
		   { ACTION_DATA, "metric" } },
	.list = true,
	.preview = true,
	.lacks = heap_lacks,
	.build = build,
	.shows_allocations = true,
	.fits_terminal = true,
	.edit_place = heap_edit_place,
};
