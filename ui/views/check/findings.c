/* Writes a finding as a note or a row, and lists its functions on a page of their own. */
#include "ui/views/check/findings.h"

#include "src/base/number.h"
#include "ui/document/figures.h"

struct finding_page {
	const struct finding *finding;
	struct catalog *catalog;
	const struct matches *matches;
};

const char *severity_word(enum severity severity)
{
	return severity == SEVERITY_ERROR ? "error" : "warning";
}

static const struct finding *finding_of(const struct row *row)
{
	return &((const struct finding *)row->data)[row->item];
}

struct cell finding_id_cell(const struct row *row)
{
	return cell_text(text_of(finding_of(row)->id));
}

struct cell finding_severity_cell(const struct row *row)
{
	enum severity severity = finding_of(row)->severity;

	return cell_word(severity_word(severity), severity, STYLE_PLAIN);
}

struct cell finding_message_cell(const struct row *row)
{
	return cell_text(finding_of(row)->message);
}

static name_id heaviest_function(const struct finding *finding)
{
	const struct affected *heaviest = finding->functions;

	for (size_t i = 1; i < finding->function_count; i++)
		if (finding->functions[i].weight > heaviest->weight)
			heaviest = &finding->functions[i];
	return finding->function_count ? heaviest->name : NONE;
}

/* The message quotes the stored name, because the model cannot demangle. That name stays, since a
 * changed hash or path shows only there. */
const char *finding_prose(struct document *document, const struct finding *finding,
			  struct catalog *catalog)
{
	struct text message = finding->message;
	name_id name = heaviest_function(finding);

	if (name == NONE)
		return message.at;

	struct text stored = catalog_display(catalog, name, NAME_RAW);
	struct text shown = catalog_display(catalog, name, NAME_SHORT);
	struct text quoted = text_slice(stored, 0, MIN(stored.len, LONGEST_SUBJECT));
	size_t at = text_find_text(message, quoted);

	if (at == message.len || text_ends_with(stored, shown) || catalog_is_bad(catalog, name))
		return message.at;
	return document_printf(document, "%.*s%.*s (%.*s)%s", (int)at, message.at, TEXT_ARG(shown),
			       TEXT_ARG(quoted), message.at + at + quoted.len);
}

static struct study *study_of(const struct view *view, bool in_base)
{
	return (in_base ? view->session->base : view->session->shown)->study;
}

static void add_note(struct view *view, const struct finding *finding, bool in_base)
{
	struct document *document = &view->document;

	document_note(document, finding->severity == SEVERITY_ERROR ? STYLE_WARNING : STYLE_PLAIN,
		      "%s: %s", severity_word(finding->severity),
		      finding_prose(document, finding, study_catalog(study_of(view, in_base))));
}

static struct cell weight_cell(const struct row *row)
{
	const struct finding *finding = ((const struct finding_page *)row->data)->finding;

	return finding->whole ? cell_part(finding->functions[row->item].weight, finding->whole)
			      : (struct cell){ 0 };
}

static struct cell name_cell(const struct row *row)
{
	const struct finding_page *page = row->data;

	return cell_name(page->catalog, page->finding->functions[row->item].name);
}

static bool keep(const void *data, size_t item)
{
	const struct finding_page *page = data;

	return matches_keep(page->matches, page->finding->functions[item].name);
}

static bool build(struct view *view, struct job *job)
{
	static const struct column columns[] = {
		{ "weight", "Affected",
		  "The part of the function's weight that this finding affects", UNIT_COUNT,
		  .width = 6, .expendable = 1, .value = weight_cell },
		{ "share", "Share", "The affected weight, as a percentage of the whole profile",
		  UNIT_SHARE, .width = 6, .bar = 6, .value = weight_cell },
		{ "name", "Function",
		  "The function's name. Press m for its short, full or mangled form.", UNIT_NAME,
		  .value = name_cell },
	};
	struct study *study = study_of(view, view->subject.in_base);
	const struct check *check = study_check(study, job);
	struct finding_page *page = view->state;

	if (!check || !(page->matches = study_matches(study, job)))
		return false;
	page->catalog = study_catalog(study);
	page->finding = findings_find(&check->findings, view->subject.finding);
	if (!page->finding) {
		document_note(&view->document, STYLE_PLAIN, "This data set has no such finding.");
		return true;
	}

	size_t count = page->finding->function_count;

	add_note(view, page->finding, view->subject.in_base);
	document_status(&view->document, "%s function%s", figure_count(count).text, plural(count));
	return document_table(&view->document,
			      (struct table){ "functions", page, count, COLUMNS(columns),
					      .sort = "weight", .empty = "No function matches.",
					      .keep = keep });
}

static const struct view_ops finding_page = {
	.state_size = sizeof(struct finding_page),
	.hints = { { ACTION_OPEN, "details" }, { ACTION_FILTER, "filter" } },
	.list = true,
	.build = build,
};

void add_finding_note(struct view *view, const struct finding *finding, bool in_base)
{
	struct document *document = &view->document;
	struct link *link =
		finding->function_count ? document_array(document, 1, sizeof *link) : NULL;

	add_note(view, finding, in_base);
	if (!link || document->failed)
		return;
	*link = (struct link){ .page = &finding_page, .finding = finding->id, .in_base = in_base };
	vec_last(&document->blocks)->link = link;
}
