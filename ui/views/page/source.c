/* Finds a function's source, shows it with its figures, and gives the editor a place in it. */
#include "formats/check_binary.h"
#include "src/names/parts.h"
#include "ui/document/source_text.h"
#include "ui/views/page/parts.h"

static bool find_path(struct document *document, const struct side *side, struct source_place place,
		      const char **path, struct job *job)
{
	struct buffer found = { 0 };

	*path = NULL;
	if (place.file.at && source_locate(place, side->source_dir, &found, job) && found.len)
		*path = document_printf(document, "%s", buffer_string(&found));
	buffer_free(&found);
	return document->failed ? job_no_memory(job) : job_ok(job);
}

bool page_locate(struct document *document, const struct side *side, name_id name,
		 struct source_place *place, const char **path, struct job *job)
{
	struct text text = names_text(&side->profile->names, name);

	if (!place->line && side->binary && text.at &&
	    !binary_find_function(side->binary, text, place, job))
		return false;
	return find_path(document, side, *place, path, job);
}

bool page_locate_callers(struct view *view, struct job *job)
{
	struct page *page = view->state;
	const struct side *side = view->session->shown;
	const struct relations *callers = &page->details[SIDE_NEW].tables[DETAIL_CALLERS];

	if (!page->sides[SIDE_NEW].place.line || !side->binary || !callers->rows.len ||
	    (page_traits(page) & TRAIT_PROBES) || !view_is_for_people(view))
		return true;
	page->caller_lines =
		document_array(&view->document, callers->rows.len, sizeof *page->caller_lines);
	if (!page->caller_lines)
		return job_no_memory(job);
	for (size_t i = 0; i < callers->rows.len; i++) {
		struct relation_key key = callers->rows.at[i].key;
		struct text name = key.name == NONE ? (struct text){ 0 }
						    : names_text(&side->profile->names, key.name);
		struct source_place caller = { 0 };

		if (!job_tick(job, "Finding the callers' lines", i, callers->rows.len) ||
		    (name.at && !binary_find_function(side->binary, name, &caller, job)))
			return false;
		page->caller_lines[i] = caller.line ? source_line_of(caller, key.site) : 0;
	}
	return true;
}

const char *page_ask_for_binary(struct view *view)
{
	return document_printf(&view->document,
			       "To see the source, pass the program, built with -g, as --binary%s.",
			       view->session->browsing ? ", or press B" : "");
}

static const char *why_no_source(struct view *view, const struct side *side,
				 struct source_place place)
{
	struct document *document = &view->document;

	if (!side->binary)
		return page_ask_for_binary(view);
	if (place.file.at)
		return document_printf(
			document,
			"Cannot find %.*s%s%s. Pass the folder of the sources as --source-dir.",
			TEXT_ARG(place.file), side->source_dir ? " in " : "",
			side->source_dir ? side->source_dir : "");
	if (binary_debug_problem(side->binary))
		return document_printf(document, "No source: %s %s.",
				       binary_path(binary_with_debug_problem(side->binary)),
				       binary_debug_problem(side->binary));
	if (binary_next(side->binary))
		return "No source: the binaries have no debug info for this function.";
	return document_printf(document, "No source: %s has no debug info for this function.",
			       binary_path(side->binary));
}

bool page_edit_source(struct view *view, const struct side *side, struct source_place source,
		      struct edit_place *place, struct job *job)
{
	place->line = MAX(source.line, 1);
	return find_path(&view->document, side, source, &place->path, job) &&
	       (place->path ||
		job_fail(job, PGO_ERR_NOT_FOUND, "%s", why_no_source(view, side, source)));
}

bool page_edit_place(struct view *view, struct name_ref name, const struct location *at,
		     struct edit_place *place, struct job *job)
{
	struct source_place source = { 0 };

	if (!name.catalog)
		return job_fail(job, PGO_ERR_NOT_FOUND, "No function is selected.");

	const struct side *side = session_side_of(view->session, name);

	if (!page_locate(&view->document, side, name.id, &source, &place->path, job))
		return false;
	if (at && !(side->profile->samples.flags & SAMPLES_PROBES) && source_line_of(source, *at))
		source.line = source_line_of(source, *at);
	return page_edit_source(view, side, source, place, job);
}

void page_warn_about_binary(struct view *view, const struct data_set *set)
{
	/* A report has this warning on standard error. */
	if (set->coverage_error.code && view->session->browsing)
		document_note(&view->document, STYLE_WARNING, "Warning: %s.",
			      set->coverage_error.message);
	else if (*set->code_warning && view->session->browsing)
		document_note(&view->document, STYLE_WARNING, "%s", set->code_warning);
	else if (has_warning(set->profile, WRONG_BINARY))
		document_note(
			&view->document, STYLE_WARNING,
			"The binary looks like the wrong one, so this source may be wrong too.");
}

bool page_warn_about_edits(struct view *view, const struct side *side, const char *path)
{
	const struct session *session = view->session;
	/* A folder that was given for this profile is often a fresh copy of the right sources. */
	bool has_own_folder =
		side->source_dir &&
		(!session->base || session->base->source_dir != session->shown->source_dir);

	if (!path || has_own_folder || !source_is_newer(path, side->binary))
		return false;
	document_note(
		&view->document, STYLE_WARNING,
		"%.*s is newer than the program %s, so the counts may be beside the wrong lines. "
		"If it was edited, pass the folder of the old sources as --%ssource-dir.",
		TEXT_ARG(file_base_name(text_of(path))), binary_path(side->binary),
		side == session->base ? "base-" : "");
	return true;
}

static const struct listed_line *line_of(const struct row *row)
{
	return &((const struct page *)row->data)->listing.lines.at[row->item];
}

static bool shows_count(const struct page *page, const struct listed_line *line)
{
	return line->has_count && (line->count || !page->hides_zeros);
}

static struct cell count_cell(const struct row *row)
{
	const struct page *page = row->data;
	struct cell count = cell_part(line_of(row)->count, page->listing.most_count);

	if (line_of(row)->is_negative)
		return (struct cell){ .text = TEXT("?"), .style = STYLE_WARNING };
	if (page->details[SIDE_NEW].coverage.function && !count.count)
		count.style = STYLE_WARNING;
	return page_count_cell(page, row, known_if(shows_count(page, line_of(row)), count),
			       line_of(row)->estimated);
}

static struct cell all_instances_cell(const struct row *row)
{
	const struct line_run *run = line_of(row)->of_all;

	return run && !count_is_negative(run->count) ? cell_count(run->count) : (struct cell){ 0 };
}

static struct cell weight_cell(const struct row *row)
{
	const struct page *page = row->data;

	return known_if(line_of(row)->has_weight,
			cell_part(line_of(row)->weight, page->details[SIDE_NEW].chosen_total));
}

static struct cell number_cell(const struct row *row)
{
	struct cell cell = cell_printf(row, "%u", line_of(row)->number);

	cell.count = line_of(row)->number;
	cell.style = STYLE_DIM;
	return known_if(!line_of(row)->mark, cell);
}

static struct cell text_cell(const struct row *row)
{
	return cell_text(line_of(row)->text);
}

static void draw_text(const struct row *row, struct line *line, int width)
{
	const struct page *page = row->data;
	const struct listed_line *listed = line_of(row);
	unsigned style = shows_count(page, listed) || listed->has_weight ? STYLE_PLAIN : STYLE_DIM;

	if (row->item == page->listing.hottest && (listed->count || listed->weight))
		style = STYLE_BOLD;
	if (listed->mark)
		page_draw_mark(line, listed);
	else if (page->details[SIDE_NEW].coverage.function)
		page_draw_mapped_text(line, style, listed);
	else
		line_source(line, style, listed->text);
}

static struct link line_link(const struct row *row)
{
	return page_link(row->data, DETAIL_CALLEES, line_of(row)->callee);
}

/* The table's own conditions. */
enum {
	NO_WEIGHTS = FIRST_CONDITION << 0,
	MAPPED = FIRST_CONDITION << 1,
	HAS_INSTANCES = FIRST_CONDITION << 2,
};

static const struct column columns[] = {
	{ "count", "Count", "The largest count on the line", UNIT_COUNT, .width = 7, .bar = 3,
	  .when = TRAIT_SAMPLED, .value = count_cell },
	{ "count", "Self", "The line's own weight: the sum of its counters", UNIT_COUNT, .width = 7,
	  .bar = 3, .when = TRAIT_COUNTERS, .unless = MAPPED, .value = count_cell },
	{ "count", "Count",
	  "How often the line ran. If it has several regions, this is the largest of their counts.",
	  UNIT_COUNT, .width = 7, .bar = 3, .when = MAPPED, .value = count_cell },
	{ "all_instances", "All",
	  "How often the line ran in all instances of the template or generic function", UNIT_COUNT,
	  .width = 7, .when = HAS_INSTANCES, .value = all_instances_cell },
	{ "weight", "Callees",
	  "The part of the function's total that is spent in what this line inlines or calls",
	  UNIT_WEIGHT, .width = 6, .unless = TRAIT_ALLOCATIONS, .hidden_if = NO_WEIGHTS,
	  .value = weight_cell },
	{ "weight", "Share",
	  "The part of the function's total that this line allocates, directly or through calls",
	  UNIT_WEIGHT, .width = 8, .bar = 3, .when = TRAIT_ALLOCATIONS, .value = weight_cell },
	{ "line", "Line", "The line number in the source file", UNIT_COUNT, .width = 5,
	  .rising = true, .value = number_cell },
	{ "text", "", "The source line. Enter opens its heaviest callee.", UNIT_TEXT,
	  .scrolls = true, .value = text_cell, .draw = draw_text },
};

uint32_t page_selected_line(const struct view *view)
{
	const struct page *page = view->state;
	size_t item;
	const struct table *table = view_selected(view, &item);

	return table && table->link == line_link ? page->listing.lines.at[item].number : 0;
}

static size_t opening_row(const struct view *view)
{
	const struct page *page = view->state;
	uint32_t number = view->subject.has_site
				  ? source_line_of(page->sides[SIDE_NEW].place, view->subject.site)
				  : view->subject.line;
	const struct listed_line *line = source_listing_find(&page->listing, number);

	return line ? (size_t)(line - page->listing.lines.at) : page->listing.hottest;
}

static void add_listing(struct view *view)
{
	struct page *page = view->state;
	const struct function_coverage *coverage = &page->details[SIDE_NEW].coverage;
	struct document *document = &view->document;

	page_warn_about_binary(view, page->sides[SIDE_NEW].set);
	/* The page opens in the middle of the listing, where the note may be out of sight. */
	if (page_warn_about_edits(view, view->session->shown, page->sides[SIDE_NEW].path) &&
	    !view->ever_built)
		session_say(view->session,
			    "The source file is newer than the program, so lines may have moved.");
	page_add_coverage_notes(view);
	if (page->hides_zeros)
		document_note(document, STYLE_DIM, SUMS_OF_COUNTERS);
	if (page->listing.outside)
		document_note(document, STYLE_WARNING,
			      "Some counts belong to lines past the end of the file. The file has "
			      "changed, or the function includes lines from another file.");

	uint64_t conditions = page_traits(page) | (page->listing.most_weight ? 0 : NO_WEIGHTS) |
			      (coverage->function ? MAPPED : 0) |
			      (coverage->instances > 1 ? HAS_INSTANCES : 0);
	struct table *table = document_table(
		document,
		(struct table){ "source", page, page->listing.lines.len, COLUMNS(columns),
				conditions, .own_order = true, .whole = true, .link = line_link });

	if (!table || view->placed)
		return;
	view_select(view, table, opening_row(view));
	/* From past the document's end, the browser scrolls the cursor to the middle. */
	view->top = (struct place){ document->blocks.len };
}

static void explain_missing_source(struct view *view, bool has_lines)
{
	const struct page *page = view->state;
	const struct page_side *side = &page->sides[SIDE_NEW];
	struct document *document = &view->document;

	if (side->place.file.at)
		document_heading(document, "Source: %.*s:%u",
				 TEXT_ARG(side->path ? text_of(side->path) : side->place.file),
				 side->place.line);
	else
		document_heading(document, "Source");
	if (!side->path)
		document_note(document, STYLE_DIM, "%s",
			      why_no_source(view, view->session->shown, side->place));
	else if (has_lines)
		document_note(document, STYLE_WARNING,
			      "The file cannot be read, or is too short. It may have changed since "
			      "the build.");
	else if (page_traits(page) & TRAIT_PROBES)
		document_note(
			document, STYLE_DIM,
			"The source is not shown, because pseudo probes have no line numbers.");
}

bool page_add_source(struct view *view, struct job *job)
{
	struct page *page = view->state;
	struct page_side *side = &page->sides[SIDE_NEW];
	const struct function_details *details = &page->details[SIDE_NEW];
	bool has_lines = !(page_traits(page) & TRAIT_PROBES) &&
			 (details->tables[DETAIL_LINES].rows.len ||
			  details->tables[DETAIL_LINE_WEIGHTS].rows.len);

	if (side->path && has_lines && !source_read(&side->file, side->path, job))
		return false;

	bool has_text = side->place.line && side->place.line <= side->file.lines.len;

	if (has_text)
		document_heading(&view->document, "Source: %s", side->path);
	else if (view->session->shown->binary || has_lines)
		explain_missing_source(view, has_lines);
	if (!has_text && !details->coverage.function)
		return true;
	if (!source_listing_make(&page->listing, details, side->place, &side->file,
				 view_is_for_people(view), job))
		return false;
	add_listing(view);
	page_add_mark_tables(view);
	return true;
}
