/* The list of call sites, which `pgoview calls` prints and the key C opens. */
#include "ui/views/calls/calls.h"

#include "src/analysis/hot_lines.h"
#include "src/analysis/ranked_rows.h"
#include "ui/document/figures.h"
#include "ui/views/page/page.h"
#include "ui/views/views.h"

/* The table's own conditions. */
enum {
	NO_LINES = FIRST_CONDITION << 0,
	NO_SITES = FIRST_CONDITION << 1, /* Its lines say all that its offsets would. */
	NO_HOSTS = FIRST_CONDITION << 2, /* Every call lies in its caller's own code. */
};

struct calls {
	const struct data_set *set;
	const struct call_sites *sites;
	const struct matches *matches;
};

static const struct call_site *site_of(const struct row *row)
{
	return &((const struct calls *)row->data)->sites->rows.at[row->item];
}

static struct cell count_cell(const struct row *row)
{
	const struct graph_call *call = &site_of(row)->call;

	if (!(call->flags & CALL_HAS_COUNT))
		return (struct cell){ 0 };
	return cell_estimate_unless(row, call->count, call->flags & CALL_EXACT);
}

static struct cell exact_cell(const struct row *row)
{
	return cell_count((site_of(row)->call.flags & CALL_EXACT) != 0);
}

static struct cell how_cell(const struct row *row)
{
	static const char *const words[] = {
		[CALL_CALLED] = "called",
		[CALL_DIRECT] = "direct",
		[CALL_INDIRECT] = "indirect",
		[CALL_INLINED] = "inlined",
	};
	enum call_how how = site_of(row)->call.how;

	return cell_word(words[how], how, how == CALL_INLINED ? STYLE_DIM : STYLE_PLAIN);
}

static struct cell name_cell(const struct row *row, name_id name)
{
	if (name == NONE)
		return (struct cell){ .text = TEXT("(unknown)"), .style = STYLE_DIM };
	return cell_name(((const struct calls *)row->data)->set->catalog, name);
}

static struct cell caller_cell(const struct row *row)
{
	return name_cell(row, site_of(row)->caller);
}

/* The argument leaves out a host that is the caller itself. */
static struct cell host_cell(const struct row *row)
{
	const struct call_site *site = site_of(row);

	return row->argument && site->host == site->caller ? (struct cell){ 0 }
							   : name_cell(row, site->host);
}

static struct cell callee_cell(const struct row *row)
{
	const struct call_sites *sites = ((const struct calls *)row->data)->sites;
	const struct graph_call *call = &site_of(row)->call;

	return call->flags & CALL_FOREIGN ? cell_name(sites->symbol_catalog, call->callee)
					  : name_cell(row, call->callee);
}

static struct text file_of(const struct row *row)
{
	const struct graph_call *call = &site_of(row)->call;

	return call->line ? names_text(&((const struct calls *)row->data)->sites->files, call->file)
			  : (struct text){ 0 };
}

static struct cell file_cell(const struct row *row)
{
	return cell_text(file_of(row));
}

static struct cell line_cell(const struct row *row)
{
	return site_of(row)->call.line ? cell_count(site_of(row)->call.line) : (struct cell){ 0 };
}

static struct cell place_cell(const struct row *row)
{
	struct text file = file_of(row);
	size_t start = file.len;

	if (!file.at)
		return (struct cell){ 0 };
	while (start && file.at[start - 1] != '/')
		start--;
	return cell_printf(row, "%.*s:%u", TEXT_ARG(text_from(file, start)),
			   site_of(row)->call.line);
}

static struct cell offset_cell(const struct row *row)
{
	const struct graph_call *call = &site_of(row)->call;
	unsigned traits = ((const struct calls *)row->data)->set->traits;

	if (!(call->flags & CALL_HAS_SITE))
		return (struct cell){ 0 };

	struct cell cell = cell_printf(row, "%s", figure_site(call->site, traits).text);

	cell.integer =
		traits & TRAIT_PROBES ? (int64_t)call->site.offset : location_lines(call->site);
	return cell;
}

static struct cell discriminator_cell(const struct row *row)
{
	const struct graph_call *call = &site_of(row)->call;

	return call->flags & CALL_HAS_SITE ? cell_count(call->site.discriminator)
					   : (struct cell){ 0 };
}

static const struct column columns[] = {
	{ "count", "Count", "How often the call was made or sampled. A ~ marks an estimate.",
	  UNIT_COUNT, .width = 7, .value = count_cell },
	{ "exact", .unit = UNIT_FLAG, FOR_DATA, .value = exact_cell },
	{ "how", "How",
	  "Whether the call is direct, indirect or inlined. It reads \"called\" if the profile "
	  "does not say which.",
	  UNIT_WORD, .width = 8, .value = how_cell },
	{ "offset", "Offset",
	  "The call's line, counted from the caller's first line, and then its discriminator or "
	  "column",
	  UNIT_SIGNED, .width = 7, .when = TRAIT_LINES, .hidden_if = NO_SITES, .rising = true,
	  .value = offset_cell },
	{ "probe", "Probe", "The id of the pseudo probe at the call site", UNIT_SIGNED, .width = 7,
	  .when = TRAIT_PROBES, .rising = true, .value = offset_cell },
	{ "discriminator", .audience = FOR_DATA, .when = TRAIT_SAMPLED,
	  .value = discriminator_cell },
	{ "column", .audience = FOR_DATA, .when = TRAIT_COLUMNS, .value = discriminator_cell },
	{ "file", "Source", "The file and line of the call", UNIT_TEXT, FOR_PEOPLE, .width = 18,
	  .expendable = 1, .unless = NO_LINES, .value = place_cell },
	{ "file", .unit = UNIT_TEXT, FOR_DATA, .value = file_cell },
	{ "line", .audience = FOR_DATA, .rising = true, .value = line_cell },
	{ "caller", "Caller",
	  "The function whose source makes the call. Enter opens it at that line.", UNIT_NAME,
	  .value = caller_cell },
	{ "callee", "Callee", "The function that is called", UNIT_NAME, .value = callee_cell },
	{ "host", "Inlined into", "The out-of-line function that the caller was inlined into",
	  UNIT_NAME, FOR_PEOPLE, .unless = NO_HOSTS, .argument = true, .value = host_cell },
	{ "host", .unit = UNIT_NAME, FOR_DATA, .value = host_cell },
};

static struct link link_of(const struct row *row)
{
	const struct call_site *site = site_of(row);

	if (site->caller == NONE)
		return (struct link){ .name = callee_cell(row).name };
	return link_to_function(caller_cell(row).name, NONE,
				site->call.flags & CALL_HAS_SITE ? &site->call.site : NULL);
}

static bool has_name_among(const struct call_site *site, const uint64_t *names)
{
	name_id callee = site->call.flags & CALL_FOREIGN ? NONE : site->call.callee;

	return (callee != NONE && bitset_has(names, callee)) ||
	       (site->caller != NONE &&
		(bitset_has(names, site->caller) || bitset_has(names, site->host)));
}

static bool keep(const void *data, size_t item)
{
	const struct calls *calls = data;
	const struct call_site *site = &calls->sites->rows.at[item];
	const uint64_t *const *names = calls->matches->names;

	return (!names[PATTERN_FILTER] || has_name_among(site, names[PATTERN_FILTER])) &&
	       !has_name_among(site, names[PATTERN_EXCLUDE]);
}

static uint64_t conditions_of(const struct calls *calls)
{
	uint64_t conditions =
		calls->set->traits | (calls->sites->files.entries.len ? NO_SITES : NO_LINES);

	for (size_t i = 0; i < calls->sites->rows.len; i++)
		if (calls->sites->rows.at[i].host != calls->sites->rows.at[i].caller)
			return conditions;
	return conditions | NO_HOSTS;
}

static const char *binary_problem(struct study *study)
{
	return study_data(study)->binary ? why_no_calls(study) : NULL;
}

bool note_missing_calls(struct document *document, struct study *study)
{
	const char *problem = binary_problem(study);

	if (!problem && (study_traits(study) & TRAIT_CALLS))
		return false;
	document_note(document, problem ? STYLE_WARNING : STYLE_DIM,
		      "Only indirect calls are recorded. %s",
		      problem ? problem
			      : "Pass the instrumented program as --binary to add direct calls.");
	return true;
}

/* A script that passes a binary expects all calls, and must not take a few for all. */
static const char *lacks(const struct session *session)
{
	return session->browsing ? NULL : binary_problem(session->shown->study);
}

static void add_notes(struct view *view, unsigned traits)
{
	struct document *document = &view->document;
	const struct side *side = view->session->shown;

	if (view->session->base)
		document_note(document, STYLE_DIM, "These are the calls of %s.", side_title(side));
	note_missing_calls(document, side->study);
	if (traits & TRAIT_ALLOCATIONS)
		document_note(document, STYLE_DIM,
			      "A heap profile does not count calls, so Count is the number of "
			      "allocations made through each call.");
	if (study_pattern(side->study, PATTERN_FOLD))
		document_note(document, STYLE_DIM,
			      "Folding does not apply to the list of call sites.");
}

static bool build(struct view *view, struct job *job)
{
	struct calls *calls = view->state;
	struct study *study = view->session->shown->study;

	*calls = (struct calls){ study_data(study) };
	if (!(calls->matches = study_matches(study, job)) ||
	    !(calls->sites = study_call_sites(study, job)))
		return false;

	size_t count = calls->sites->rows.len;
	struct table table = {
		"calls",
		calls,
		count,
		COLUMNS(columns),
		.conditions = conditions_of(calls),
		.sort = "count",
		.empty = count ? "No call matches." : "The profile records no calls.",
		.keep = matches_narrow(calls->matches) ? keep : NULL,
		.link = link_of,
	};

	add_notes(view, calls->set->traits);
	document_table(&view->document, table);
	document_fact(&view->document, "sites", NULL, UNIT_COUNT, cell_count(count));
	document_status(&view->document, "%s call site%s", figure_count(count).text, plural(count));
	return true;
}

static bool edit_place(struct view *view, struct edit_place *place, struct job *job)
{
	struct link link = view_link(view);

	return page_edit_place(view, link.name, link.has_site ? &link.site : NULL, place, job);
}

const struct view_ops calls_view = {
	.state_size = sizeof(struct calls),
	.hints = { { ACTION_FILTER, "filter" },
		   { ACTION_OPEN, "caller" },
		   { ACTION_SORT_RIGHT, "sort" },
		   { ACTION_BACK, "back" } },
	.list = true,
	.lacks = lacks,
	.build = build,
	.edit_place = edit_place,
};
