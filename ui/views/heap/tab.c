/* The Heap tab, and `pgoview allocs`. */
#include "ui/document/figures.h"
#include "ui/views/heap/rows.h"
#include "ui/views/page/page.h"
#include "ui/views/views.h"

enum {
	NAMED_PARTINGS = 2, /* of each kind, in a note */
	SITES_IN_REPORT = 5,
};

static void add_short_name(struct buffer *text, const struct allocations *list,
			   const struct heap_frame *frame)
{
	struct text name =
		frame ? catalog_display(study_catalog(list->study), frame->name, NAME_SHORT)
		      : TEXT("the stack's end");

	buffer_printf(text, "%.*s", TEXT_ARG(name));
}

/* Then its name alone does not say which call is meant. */
static bool leads_both_ways(const struct heap_set *set, const struct partings *partings,
			    name_id name, bool cold)
{
	for (size_t i = 0; i < partings->list.len; i++) {
		const struct heap_frame *frame = parting_frame(set, &partings->list.at[i]);

		if (frame && frame->name == name && partings->list.at[i].cold != cold)
			return true;
	}
	return false;
}

static void add_callers(struct buffer *text, const struct allocations *list,
			const struct partings *partings, bool cold)
{
	name_id named[NAMED_PARTINGS];
	size_t count = 0, more = 0;

	for (size_t i = 0; i < partings->list.len; i++) {
		const struct heap_frame *frame = parting_frame(list->set, &partings->list.at[i]);
		name_id name = frame ? frame->name : NONE;
		bool repeats = false;

		for (size_t at = 0; at < count; at++)
			repeats |= frame && named[at] == name;
		if (partings->list.at[i].cold != cold || repeats)
			continue;
		if (count == NAMED_PARTINGS) {
			more++;
			continue;
		}
		buffer_add(text, count ? TEXT(", ") : TEXT(""));
		add_short_name(text, list, frame);
		if (frame && leads_both_ways(list->set, partings, name, cold)) {
			buffer_byte(text, ' ');
			page_spell_site(text, frame->location, false, true);
			name = NONE;
		}
		named[count++] = name;
	}
	if (more)
		buffer_printf(text, " and %s more", figure_count(more).text);
}

static bool add_parting_note(struct view *view, const struct allocations *list,
			     const struct heap_site *site, struct job *job)
{
	const struct heap_set *set = list->set;
	struct heap_stack shared =
		set->contexts.at[set->by_site.members[site->first].context].stack;
	struct partings partings = { 0 };
	struct buffer text = { 0 };

	shared.depth = site->shared_depth;
	if (site_partings(set, site, &study_query(list->study)->thresholds, &partings, job)) {
		add_short_name(&text, list, allocations_title(list, shared));
		buffer_add(&text, TEXT(" is mixed: cold through "));
		add_callers(&text, list, &partings, true);
		buffer_add(&text, TEXT("; not cold through "));
		add_callers(&text, list, &partings, false);
		buffer_byte(&text, '.');
	}
	if (buffer_ok(&text, job))
		document_text(&view->document, STYLE_WARNING, buffer_text(&text));
	vec_free(&partings.list);
	buffer_free(&text);
	return job_ok(job);
}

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

static bool add_notes(struct view *view, const struct allocations *list, struct job *job)
{
	struct document *document = &view->document;
	const struct side *side = view->session->shown;
	size_t mixed = list->mixed_sites.len;
	size_t nameless = side->recovery.hashed - side->recovery.found;
	size_t named = MIN(mixed, view->session->browsing ? mixed == 1 : SITES_IN_REPORT);

	if (nameless)
		document_note(document, STYLE_DIM, "No name for %s function%s%s.",
			      figure_count(nameless).text, plural(nameless),
			      side->binary ? ", even in the binary"
					   : "; --binary PROGRAM finds names");
	if (!list->all.contexts)
		return true;
	if (!heap_knows(list->set->schema, HEAP_CLASS_FIELDS))
		document_note(document, STYLE_DIM,
			      "No classes: they need each context's count, lifetime and density.");
	else if (!list->any_long_lived)
		document_note(
			document, STYLE_WARNING,
			"No context lives long enough to be cold: %s at most, and cold needs %g s.",
			figure_milliseconds(list->longest_lifetime).text,
			study_query(list->study)->thresholds.cold_lifetime);
	if (named < mixed)
		document_note(document, STYLE_WARNING,
			      "%s sites are mixed: they have cold contexts and others.%s",
			      figure_count(mixed).text,
			      named ? " The most cold bytes are in these:" : "");
	for (size_t i = 0; i < named; i++)
		if (!add_parting_note(view, list,
				      &list->set->by_site.sites.at[list->mixed_sites.at[i].id],
				      job))
			return false;
	return true;
}

static void add_status(struct view *view, const struct allocations *list, bool grouped)
{
	const char *rows =
		document_printf(&view->document, "%s %s%s", figure_count(list->rows.len).text,
				grouped ? "site" : "context", plural(list->rows.len));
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
	add_status(view, list, grouped);

	struct table *table = add_notes(view, list, job)
				      ? allocation_table(view, "contexts", list, grouped, job)
				      : NULL;

	if (table)
		table->empty = list->all.contexts ? "No context matches."
						  : "The heap profile has no contexts.";
	return table;
}

static bool has_heap(const struct side *side)
{
	const struct pgo_profile *profile = side->profile;

	return profile_has(profile, DATA_HEAP) || profile->heap.from_section ||
	       profile_first_data(profile) == DATA_HEAP;
}

const char *heap_lacks(const struct session *session)
{
	if (!has_heap(session->shown))
		return "There is no heap profile. Build with -fmemory-profile to record one.";
	if (session->base && !has_heap(session->base))
		return "The base has no heap profile. Build with -fmemory-profile to record one.";
	return NULL;
}

/* Here the key steps through the metrics alone, whichever data set the other tabs show. */
bool heap_act(struct view *view, enum action action, struct job *job)
{
	struct session *session = view->session;
	enum metric *metric = &session->settings.query.metric, next = *metric;

	if (action != ACTION_DATA)
		return false;
	do
		next = (next + 1) % METRICS;
	while (next != *metric &&
	       !(heap_has_metric(&session->shown->profile->heap, next) &&
		 (!session->base || heap_has_metric(&session->base->profile->heap, next))));
	*metric = next;
	session_changed(session, job);
	return true;
}

static bool edit_place(struct view *view, struct edit_place *place, struct job *job)
{
	size_t item;
	const struct table *table = view_selected(view, &item);
	const struct allocations *list = table ? table->data : NULL;

	return list && allocation_edit_place(view, list, &list->rows.at[item], place, job);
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
	.act = heap_act,
	.edit_place = edit_place,
};
