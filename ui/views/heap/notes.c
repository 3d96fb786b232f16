/* Writes the notes that the Heap tab shows above its rows. */
#include <inttypes.h>

#include "ui/document/figures.h"
#include "ui/views/heap/rows.h"

enum {
	NAMED_SPLIT_POINTS = 2, /* of each kind, in a note */
	SITES_IN_REPORT = 5,
	DATA_IN_REPORT = 5,
};

static void add_short_name(struct buffer *text, const struct allocations *list,
			   const struct heap_frame *frame)
{
	struct text name =
		frame ? catalog_display(study_catalog(list->study), frame->name, NAME_SHORT)
		      : TEXT("the end of the stack");

	buffer_printf(text, "%.*s", TEXT_ARG(name));
}

/* Whether the function also leads to the other class, so that its name alone is ambiguous. */
static bool leads_both_ways(const struct heap_set *set, const struct split_points *split_points,
			    name_id name, bool cold)
{
	for (size_t i = 0; i < split_points->list.len; i++) {
		const struct heap_frame *frame = split_point_frame(set, &split_points->list.at[i]);

		if (frame && frame->name == name && split_points->list.at[i].cold != cold)
			return true;
	}
	return false;
}

static void add_callers(struct buffer *text, const struct allocations *list,
			const struct split_points *split_points, bool cold)
{
	name_id named[NAMED_SPLIT_POINTS];
	size_t count = 0, more = 0;

	for (size_t i = 0; i < split_points->list.len; i++) {
		const struct heap_frame *frame =
			split_point_frame(list->set, &split_points->list.at[i]);
		name_id name = frame ? frame->name : NONE;
		bool repeats = false;

		for (size_t at = 0; at < count; at++)
			repeats |= frame && named[at] == name;
		if (split_points->list.at[i].cold != cold || repeats)
			continue;
		if (count == NAMED_SPLIT_POINTS) {
			more++;
			continue;
		}
		buffer_add(text, count ? TEXT(", ") : TEXT(""));
		add_short_name(text, list, frame);
		if (frame && leads_both_ways(list->set, split_points, name, cold)) {
			buffer_printf(text, " %s", figure_site(frame->location, list->traits).text);
			name = NONE;
		}
		named[count++] = name;
	}
	if (more)
		buffer_printf(text, " and %s more", figure_count(more).text);
}

static bool add_split_point_note(struct view *view, const struct allocations *list,
				 const struct heap_site *site, struct job *job)
{
	const struct heap_set *set = list->set;
	struct heap_stack shared =
		set->contexts.at[set->by_site.members[site->first].context].stack;
	struct split_points split_points = { 0 };
	struct buffer text = { 0 };

	shared.depth = site->shared_depth;
	if (site_split_points(set, site, &study_query(list->study)->thresholds, &split_points,
			      job)) {
		add_short_name(&text, list, allocations_title(list, shared));
		buffer_add(&text, TEXT(" is cold when called through "));
		add_callers(&text, list, &split_points, true);
		buffer_add(&text, TEXT(", but not through "));
		add_callers(&text, list, &split_points, false);
		buffer_byte(&text, '.');
	}
	if (buffer_ok(&text, job))
		document_text(&view->document, STYLE_WARNING, buffer_text(&text));
	vec_free(&split_points.list);
	buffer_free(&text);
	return job_ok(job);
}

static void add_data_symbol(struct buffer *text, struct catalog *catalog,
			    const struct data_symbol *symbol, enum name_form form)
{
	if (symbol->name == NONE)
		buffer_printf(text, "literal 0x%" PRIx64, symbol->hash);
	else
		buffer_add(text, catalog_display(catalog, symbol->name, form));
	buffer_printf(text, " (%s)", figure_count(symbol->accesses).text);
}

static bool add_data_note(struct view *view, struct data_access *data, struct job *job)
{
	struct sort_item items[DATA_IN_REPORT];
	struct shortlist most = { items, 0, view->session->browsing ? 1 : DATA_IN_REPORT };
	struct catalog *catalog = catalog_new(&data->strings, job);
	struct buffer text = { 0 };

	if (!catalog)
		return false;
	for (uint32_t i = 0; i < data->sampled.len; i++)
		shortlist_offer(&most, (struct sort_item){ ~data->sampled.at[i].accesses, i });
	shortlist_finish(&most);
	buffer_printf(&text, "Global data: %s symbol%s accessed, %s known to be cold.",
		      figure_count(data->sampled.len).text, plural(data->sampled.len),
		      figure_count(data->cold.len).text);
	for (size_t i = 0; i < most.len; i++) {
		buffer_add(&text, i ? TEXT(", ") : TEXT(" Most accesses: "));
		add_data_symbol(&text, catalog, &data->sampled.at[items[i].id],
				view->session->settings.query.form);
	}
	buffer_printf(&text, "%s `pgoview export --data heap --to text` lists them all.",
		      most.len ? "." : "");
	if (buffer_ok(&text, job))
		document_text(&view->document, STYLE_DIM, buffer_text(&text));
	buffer_free(&text);
	catalog_free(catalog);
	return job_ok(job);
}

bool add_heap_notes(struct view *view, const struct allocations *list, struct job *job)
{
	struct document *document = &view->document;
	const struct side *side = view->session->shown;
	size_t mixed = list->mixed_sites.len;
	size_t nameless = side->recovery.hashed - side->recovery.found;
	size_t named = MIN(mixed, view->session->browsing ? mixed == 1 : SITES_IN_REPORT);

	if (nameless)
		document_note(document, STYLE_DIM,
			      "The profile has only a hash for %s function%s%s.",
			      figure_count(nameless).text, plural(nameless),
			      side->binary ? ", and the binary has no matching name"
					   : "; pass --binary to get names");
	if (heap_has_data_access(list->set) && !add_data_note(view, &side->profile->heap.data, job))
		return false;
	if (!list->all.contexts)
		return true;
	if (!heap_knows(list->set->schema, HEAP_CLASS_FIELDS))
		document_note(document, STYLE_DIM,
			      "Contexts cannot be classed as hot or cold: the profile lacks their "
			      "allocation counts, lifetimes or access densities.");
	else if (!list->any_long_lived)
		document_note(document, STYLE_WARNING,
			      "No context lives long enough to be cold: the longest lifetime is "
			      "%s, and cold needs %g s.",
			      figure_milliseconds(list->longest_lifetime).text,
			      study_query(list->study)->thresholds.cold_lifetime);
	if (named < mixed)
		document_note(
			document, STYLE_WARNING,
			"%s allocation sites are mixed: only some of their contexts are cold.%s",
			figure_count(mixed).text, named ? " These have the most cold bytes:" : "");
	for (size_t i = 0; i < named; i++)
		if (!add_split_point_note(view, list,
					  &list->set->by_site.sites.at[list->mixed_sites.at[i].id],
					  job))
			return false;
	return true;
}
