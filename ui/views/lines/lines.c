/* The list of hot lines and the `lines` report, which rank the source lines of one profile. */
#include "src/analysis/hot_lines.h"
#include "ui/document/figures.h"
#include "ui/document/source_text.h"
#include "ui/views/page/page.h"
#include "ui/views/views.h"

/* The table's own conditions. */
enum {
	BY_OFFSET = FIRST_CONDITION << 0,
	NO_BINARY = FIRST_CONDITION << 1,
	MAPPED = FIRST_CONDITION << 2,
};

struct lines_state {
	struct hot_lines lines;
	const struct matches *matches;
};

static const struct hot_lines *lines_of(const struct row *row)
{
	return &((const struct lines_state *)row->data)->lines;
}

static const struct line_count *line_of(const struct row *row)
{
	return &lines_of(row)->counts.rows.at[row->item];
}

static struct cell count_cell(const struct row *row)
{
	return cell_part(line_of(row)->count, lines_of(row)->whole);
}

static struct cell file_cell(const struct row *row)
{
	return cell_text(hot_line_file(lines_of(row), row->item));
}

static struct cell line_cell(const struct row *row)
{
	return line_of(row)->line ? cell_count(line_of(row)->line) : (struct cell){ 0 };
}

static struct cell offset_cell(const struct row *row)
{
	struct location site = { line_of(row)->offset };
	struct cell cell = cell_printf(row, "%s", figure_site(site, TRAIT_LINES).text);

	cell.integer = location_lines(site);
	return cell;
}

static void draw_place(const struct row *row, struct line *line, int width)
{
	if (line_of(row)->line)
		line_source_place(line, hot_line_file(lines_of(row), row->item), line_of(row)->line,
				  width);
	else if (line_of(row)->file != NONE)
		line_puts(line, STYLE_DIM, "(no line)");
	else
		line_add(line, STYLE_DIM, offset_cell(row).text);
}

static struct cell text_cell(const struct row *row)
{
	return cell_text(hot_line_text(lines_of(row), row->item));
}

static void draw_text(const struct row *row, struct line *line, int width)
{
	line_source(line, STYLE_PLAIN, without_indentation(text_cell(row).text));
}

static struct cell name_cell(const struct row *row)
{
	return cell_name(lines_of(row)->set->catalog, line_of(row)->name);
}

static struct link link_of(const struct row *row)
{
	struct location site = { line_of(row)->offset };
	bool by_offset = lines_of(row)->counts.by_offset;
	struct link link = link_to_function(name_cell(row).name, NONE, by_offset ? &site : NULL);

	link.line = by_offset ? 0 : line_of(row)->line;
	return link;
}

static const struct column columns[] = {
	{ "count", "Self", "The line's own weight: the sum of its counters", UNIT_COUNT, .width = 5,
	  .when = TRAIT_COUNTERS, .unless = MAPPED, .value = count_cell },
	{ "count", "Count",
	  "How often the line ran in this function, according to the coverage mapping", UNIT_COUNT,
	  .width = 5, .when = MAPPED, .value = count_cell },
	{ "count", "Count", "How often the line was sampled, over all copies of its function",
	  UNIT_COUNT, .width = 5, .when = TRAIT_SAMPLED, .value = count_cell },
	{ "count", "Count", "The weight of what the line allocates, by the chosen metric",
	  UNIT_COUNT, .width = 5, .when = TRAIT_ALLOCATIONS, .unless = TRAIT_BYTES,
	  .value = count_cell },
	{ "count", "Bytes", "The weight of what the line allocates, by the chosen metric",
	  UNIT_BYTES, .width = 8, .when = TRAIT_BYTES, .value = count_cell },
	{ "share", "Share", "The line's count, as a percentage of the whole profile", UNIT_SHARE,
	  .width = 6, .value = count_cell },
	{ "offset", "Offset", "The line, counted from the function's first line", UNIT_SIGNED,
	  .width = 6, .when = BY_OFFSET | NO_BINARY, .rising = true, .value = offset_cell },
	{ "offset", .unit = UNIT_SIGNED, FOR_DATA, .when = BY_OFFSET, .unless = NO_BINARY,
	  .rising = true, .value = offset_cell },
	{ "file", "Line", "The source file and line number", UNIT_TEXT, .width = 17,
	  .hidden_if = NO_BINARY, .value = file_cell, .draw = draw_place },
	{ "line", .audience = FOR_DATA, .rising = true, .value = line_cell },
	{ "name", "Function", "The function that contains the line. Enter opens it at this line.",
	  UNIT_NAME, .value = name_cell },
	{ "text", "Source", "The text of the line. Press e to open it in your editor.", UNIT_TEXT,
	  .hidden_if = NO_BINARY, .scrolls = true, .value = text_cell, .draw = draw_text },
};

static bool keep(const void *data, size_t item)
{
	const struct lines_state *state = data;

	return matches_keep(state->matches, state->lines.counts.rows.at[item].name);
}

static bool prepare(const struct table *table, size_t first, size_t count, struct job *job)
{
	struct lines_state *state = (struct lines_state *)table->data;

	for (size_t i = 0; i < count; i++)
		if (!hot_lines_place(&state->lines, table_item(table, first + i), job) ||
		    !job_step(job, "Finding lines", i, count))
			return false;
	return true;
}

/* Only the rows that are shown are looked up, unless the order depends on all of them. */
static bool prepare_order(struct hot_lines *lines, const char *key, struct job *job)
{
	bool needs_all = !strcmp(key, "file") || !strcmp(key, "line") || !strcmp(key, "text");

	for (size_t i = 0; needs_all && i < lines->counts.rows.len; i++)
		if (!hot_lines_place(lines, i, job) ||
		    !job_step(job, "Finding lines", i, lines->counts.rows.len))
			return false;
	return true;
}

static void add_notes(struct view *view, const struct hot_lines *lines)
{
	const struct session *session = view->session;
	const struct side *side = session->shown;
	struct document *document = &view->document;

	if (session->base)
		document_note(document, STYLE_DIM, "These are the lines of the new profile, %s.",
			      side_title(side));
	page_warn_about_binary(view, lines->set);
	if (!side->binary)
		document_note(document, STYLE_DIM, "%s", page_ask_for_binary(view));
	else if (!lines->counts.mapped && binary_debug_problem(side->binary))
		document_note(document, STYLE_WARNING, "Lines are missing: %s %s.",
			      binary_path(binary_with_debug_problem(side->binary)),
			      binary_debug_problem(side->binary));
	if ((lines->set->traits & TRAIT_COUNTERS) && !lines->counts.mapped &&
	    view_is_for_people(view))
		document_note(document, STYLE_DIM, SUMS_OF_COUNTERS);
	if (lines->counts.unplaced > lines->whole / 100)
		document_note(document, STYLE_DIM, "No line was found for %s of the weight.",
			      figure_share(share_of(lines->counts.unplaced, lines->whole)).text);
	if (!lines->counts.folds && study_pattern(side->study, PATTERN_FOLD))
		document_note(document, STYLE_DIM,
			      "Folding does not apply to the lines of a counter profile.");
}

/* It looks only at the files of the lines that matter, since finding a file is slow. */
static bool warn_about_edits(struct view *view, struct hot_lines *lines, struct job *job)
{
	for (size_t i = 0; view->session->shown->binary && i < lines->counts.rows.len; i++) {
		const struct line_count *line = &lines->counts.rows.at[i];

		if (line->count <= lines->whole / 100)
			continue;
		if (!hot_lines_place(lines, i, job))
			return false;
		if (line->file < lines->sources.len &&
		    page_warn_about_edits(view, view->session->shown,
					  lines->sources.at[line->file].path))
			break;
	}
	return true;
}

static void add_totals(struct document *document, const struct lines_state *state,
		       struct kept_rows kept)
{
	const struct hot_lines *lines = &state->lines;
	size_t count = lines->counts.rows.len;

	document_fact(document, "weight", NULL, UNIT_COUNT, cell_count(lines->whole));
	document_fact(document, "lines", NULL, UNIT_COUNT, cell_count(count));
	document_fact(document, "unplaced_share", NULL, UNIT_SHARE,
		      cell_part(lines->counts.unplaced, lines->whole));
	document_fact(document, "matching", NULL, UNIT_COUNT, cell_count(kept.rows));
	document_fact(document, "matching_share", NULL, UNIT_SHARE,
		      cell_part(kept.self, lines->whole));
	if (matches_narrow(state->matches))
		document_status(document, "%s of %s lines, %s of the weight",
				figure_count(kept.rows).text, figure_count(count).text,
				figure_share(share_of(kept.self, lines->whole)).text);
	else
		document_status(document, "%s line%s", figure_count(count).text, plural(count));
}

static bool build(struct view *view, struct job *job)
{
	struct lines_state *state = view->state;
	struct hot_lines *lines = &state->lines;
	const struct side *side = view->session->shown;

	/* The first row is looked up at once, to learn whether the binary's DWARF can be read. */
	if (!hot_lines_update(lines, side->study, side->source_dir, job) ||
	    !(state->matches = study_matches(side->study, job)) ||
	    (lines->counts.rows.len && !hot_lines_place(lines, 0, job)) ||
	    !prepare_order(lines, view->order.key, job))
		return false;
	add_notes(view, lines);
	if (!warn_about_edits(view, lines, job))
		return false;

	size_t count = lines->counts.rows.len;
	struct table model = {
		"lines",
		state,
		count,
		COLUMNS(columns),
		.conditions = lines->set->traits | (lines->counts.by_offset ? BY_OFFSET : 0) |
			      (side->binary ? 0 : NO_BINARY) | (lines->counts.mapped ? MAPPED : 0),
		.sort = "count",
		.empty = count ? "No function matches." : "No line has a count.",
		.keep = matches_narrow(state->matches) ? keep : NULL,
		.prepare = prepare,
		.link = link_of,
	};

	document_table(&view->document, model);
	add_totals(&view->document, state, hot_lines_kept(lines, state->matches));
	return true;
}

static bool edit_place(struct view *view, struct edit_place *place, struct job *job)
{
	struct hot_lines *lines = &((struct lines_state *)view->state)->lines;
	size_t item;

	if (!view_selected(view, &item))
		return job_fail(job, PGO_ERR_NOT_FOUND, "No line is selected.");

	const struct line_count *line = &lines->counts.rows.at[item];
	struct link link = view_link(view);

	if (lines->counts.by_offset)
		return page_edit_place(view, link.name, &link.site, place, job);

	struct source_place source = lines->set->paths->places.at[line->file];

	source.line = line->line;
	return page_edit_source(view, view->session->shown, source, place, job);
}

static const char *lacks(const struct session *session)
{
	return why_no_lines(session->shown->study);
}

static void release(struct view *view)
{
	hot_lines_free(&((struct lines_state *)view->state)->lines);
}

static bool has_rows(const struct view *view)
{
	return view_table(view) != NULL;
}

static bool can_edit(const struct view *view)
{
	return has_rows(view) && view->session->shown->binary;
}

const struct view_ops lines_view = {
	.state_size = sizeof(struct lines_state),
	.hints = { { ACTION_BINARY, "binary", view_needs_binary },
		   { ACTION_OPEN, "details", has_rows },
		   { ACTION_EDIT, "edit", can_edit },
		   { ACTION_FILTER, "filter", has_rows } },
	.list = true,
	.lacks = lacks,
	.build = build,
	.release = release,
	.edit_place = edit_place,
};
