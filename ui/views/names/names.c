/* The Names tab and the `names` report, which list a profile's suspect names, or all of them. */
#include "src/analysis/ranked_rows.h"
#include "ui/document/figures.h"
#include "ui/views/compare/header.h"
#include "ui/views/names/name_page.h"
#include "ui/views/views.h"

/* The table's own conditions. */
enum {
	NO_BINARY = FIRST_CONDITION << 0,
	NO_SUGGESTIONS = FIRST_CONDITION << 1,
};

struct listed_names {
	struct audit audit;
	struct catalog *catalog;
	const struct matches *matches;
	bool all; /* The table's items are all names, not only the suspects. */
};

static name_id name_at(const struct listed_names *list, size_t item)
{
	return list->all ? (name_id)item : list->audit.suspects.at[item].name;
}

static struct name_ref name_of(const struct row *row)
{
	const struct listed_names *list = row->data;

	return (struct name_ref){ list->catalog, name_at(list, row->item) };
}

static struct judgement judgement_of(const struct row *row)
{
	struct name_ref name = name_of(row);

	if (!catalog_is_bad(name.catalog, name.id))
		return (struct judgement){ VERDICT_OK };
	return name_judge(names_text(catalog_names(name.catalog), name.id));
}

static struct cell self_cell(const struct row *row)
{
	const struct audit *audit = &((const struct listed_names *)row->data)->audit;

	return cell_part(audit->selves[name_of(row).id], audit->whole);
}

static struct cell verdict_cell(const struct row *row)
{
	struct name_ref name = name_of(row);
	enum name_verdict verdict = catalog_verdict(name.catalog, name.id);

	return cell_word(verdict_word(verdict), verdict, verdict_style(verdict));
}

static struct cell reason_cell(const struct row *row)
{
	enum reason reason = judgement_of(row).reason;

	return cell_word(reason_word(reason), reason, STYLE_PLAIN);
}

static struct cell offset_cell(const struct row *row)
{
	struct judgement judgement = judgement_of(row);

	return verdict_is_bad(judgement.verdict) ? cell_count(judgement.offset)
						 : (struct cell){ 0 };
}

static struct cell missing_cell(const struct row *row)
{
	const uint64_t *missing = ((const struct listed_names *)row->data)->audit.missing;

	return (struct cell){ .known = missing,
			      .count = bitset_has(missing, name_of(row).id),
			      .style = STYLE_WARNING };
}

static struct cell name_cell(const struct row *row)
{
	struct name_ref name = name_of(row);

	return cell_name(name.catalog, name.id);
}

static struct cell suggestion_cell(const struct row *row)
{
	const struct listed_names *list = row->data;
	const struct suspect *suspect = audit_suspect(&list->audit, name_of(row).id);

	if (!suspect || suspect->intended == NONE)
		return (struct cell){ 0 };
	return cell_text(names_text(suspect->in_binary ? list->audit.binary_names
						       : catalog_names(list->catalog),
				    suspect->intended));
}

static struct link link_of(const struct row *row)
{
	return name_page_link(&((const struct listed_names *)row->data)->audit, name_of(row));
}

static bool keep(const void *data, size_t item)
{
	const struct listed_names *list = data;

	return matches_keep(list->matches, name_at(list, item));
}

static const struct column columns[] = {
	{ "share", "Share",
	  "The self of the functions with this name, as a percentage of the whole profile",
	  UNIT_SHARE, .width = 6, .value = self_cell },
	{ "self", .unit = UNIT_COUNT, .audience = FOR_DATA, .value = self_cell },
	{ "verdict", "Verdict",
	  "broken: the name is certainly damaged. unrecognised: it is damaged, or uses a mangling "
	  "that is newer than pgoview.",
	  UNIT_WORD, .width = 12, .expendable = 1, .value = verdict_cell },
	{ "reason", "Reason", "What is wrong with the name", UNIT_WORD, .width = 13,
	  .expendable = 3, .value = reason_cell },
	{ "offset", "At byte",
	  "The offset of the first bad byte in the mangled name, counted from 0", UNIT_COUNT,
	  .width = 4, .expendable = 4, .value = offset_cell },
	{ "missing", "Binary",
	  "Reads \"missing\" for an out-of-line function that the binary lacks", UNIT_FLAG,
	  .width = 7, .expendable = 2, .hidden_if = NO_BINARY, .value = missing_cell },
	{ "name", "Name", "The name. Press m for its short, full or mangled form.", UNIT_NAME,
	  .value = name_cell },
	{ "suggestion", "Did you mean",
	  "The valid name that was probably meant, if there is exactly one", UNIT_TEXT,
	  .hidden_if = NO_SUGGESTIONS, .value = suggestion_cell },
};

static bool has_suggestions(const struct audit *audit)
{
	for (size_t i = 0; i < audit->suspects.len; i++)
		if (audit->suspects.at[i].intended != NONE)
			return true;
	return false;
}

static const struct {
	const char *key, *title;
} languages[LANGUAGES] = {
	[LANGUAGE_CXX] = { "cxx_names", "C++" },
	[LANGUAGE_MSVC] = { "msvc_names", "MSVC C++" },
	[LANGUAGE_RUST] = { "rust_names", "Rust" },
	[LANGUAGE_OBJC] = { "objc_names", "Objective-C" },
	[LANGUAGE_SWIFT] = { "swift_names", "Swift" },
	[LANGUAGE_D] = { "d_names", "D" },
	[LANGUAGE_PLAIN] = { "plain_names", "plain" },
	[LANGUAGE_HASHED] = { "hashed_names", "hashed" },
};

static void count_languages(struct document *document, const struct audit_totals *totals)
{
	const char *words = "";

	for (enum language language = 0; language < LANGUAGES; language++) {
		const size_t *counts = totals->by_language[language];
		size_t bad = counts[VERDICT_UNRECOGNISED] + counts[VERDICT_BROKEN];
		size_t all = counts[VERDICT_OK] + counts[VERDICT_UNCHECKED] + bad;
		const char *remark = counts[VERDICT_UNCHECKED] ? " (unchecked)" : "";
		/* A legacy Rust name that has lost its hash looks like a C++ name. */
		bool may_be_rust = language == LANGUAGE_CXX && bad == all &&
				   totals->by_language[LANGUAGE_RUST][VERDICT_OK];

		document_fact(document, languages[language].key, NULL, UNIT_COUNT, cell_count(all));
		if (bad)
			remark = document_printf(document, " (%s bad%s)", figure_count(bad).text,
						 *remark ? ", the rest unchecked" : "");
		if (all)
			words = document_printf(
				document, "%s%s%s %s%s", words, *words ? ", " : "",
				figure_count(all).text,
				may_be_rust ? "C++ or Rust" : languages[language].title, remark);
	}
	if (*words)
		document_note(document, STYLE_PLAIN, "By language: %s", words);
}

static void summarise_names(struct document *document, const struct listed_names *list,
			    struct audit_totals totals)
{
	size_t checked = totals.names - totals.unchecked;
	const char *names =
		document_printf(document, "%s %s%sname%s", figure_count(checked).text,
				totals.unchecked ? "checked " : "",
				matches_narrow(list->matches) ? "matching " : "", plural(checked));
	uint64_t whole = list->audit.whole;

	if (totals.bad)
		document_note(document, STYLE_BOLD,
			      "%s of %s %s badly mangled; %s %s of the weight",
			      figure_count(totals.bad).text, names, totals.bad == 1 ? "is" : "are",
			      totals.bad == 1 ? "it holds" : "they hold",
			      figure_share(share_of(totals.bad_weight, whole)).text);
	else if (checked || !totals.unchecked)
		document_note(document, STYLE_BOLD, "Found no bad mangling in %s", names);
	if (totals.unchecked && !totals.bad)
		document_note(document, STYLE_BOLD,
			      "%s name%s not checked, so damage there would go unnoticed",
			      figure_count(totals.unchecked).text,
			      totals.unchecked == 1 ? " is" : "s are");
	count_languages(document, &totals);
	if (totals.missing)
		document_note(document, STYLE_BOLD,
			      "The binary lacks %s out-of-line function%s, with %s of the weight",
			      figure_count(totals.missing).text, plural(totals.missing),
			      figure_share(share_of(totals.missing_weight, whole)).text);
	else if (list->audit.missing)
		document_note(document, STYLE_BOLD,
			      "The binary has every out-of-line function of the profile");
	document_status(document, "%s broken, %s unrecognised", figure_count(totals.broken).text,
			figure_count(totals.bad - totals.broken).text);
}

static void explain_check(struct document *document, struct audit_totals totals)
{
	if (totals.bad && !totals.broken)
		document_note(
			document, STYLE_WARNING,
			"--check passes, because it fails only on names that are certainly broken. "
			"An unrecognised name may come from a compiler that is newer than pgoview. "
			"`pgoview check --binary` fails on names that the program lacks.");
}

static void add_facts(struct document *document, const struct audit *audit,
		      struct audit_totals totals)
{
	document_fact(document, "names", NULL, UNIT_COUNT, cell_count(totals.names));
	document_fact(document, "broken", NULL, UNIT_COUNT, cell_count(totals.broken));
	document_fact(document, "unrecognised", NULL, UNIT_COUNT,
		      cell_count(totals.bad - totals.broken));
	document_fact(document, "unchecked", NULL, UNIT_COUNT, cell_count(totals.unchecked));
	document_fact(document, "bad_share", NULL, UNIT_SHARE,
		      cell_part(totals.bad_weight, audit->whole));
	document_fact(document, "missing", NULL, UNIT_COUNT,
		      (struct cell){ .known = audit->missing, .count = totals.missing });
}

static bool name_the_sides(struct view *view, struct job *job)
{
	const struct session *session = view->session;
	struct study *base = session->base->study;
	const struct matches *matches = study_matches(base, job);

	if (!matches || !catalog_judge_all(study_catalog(base), job))
		return false;

	size_t bad = audit_total(&(struct audit){ 0 }, base, matches).bad;

	document_note(&view->document, STYLE_PLAIN, "These are the names of the new profile, %s.",
		      compared_title(session, SIDE_NEW));
	document_note(&view->document, bad ? STYLE_WARNING : STYLE_PLAIN,
		      "The base, %s, has %s bad name%s%s. Press x to swap the profiles.",
		      compared_title(session, SIDE_BASE), figure_count(bad).text, plural(bad),
		      matches_narrow(matches) ? " among the matches" : "");
	return true;
}

static bool build(struct view *view, struct job *job)
{
	struct listed_names *list = view->state;
	struct session *session = view->session;
	const struct side *side = session->shown;
	struct audit *audit = &list->audit;

	list->catalog = study_catalog(side->study);
	list->all = session->settings.all;
	if (!audit_fill(audit, side->study, job) ||
	    !(list->matches = study_matches(side->study, job)))
		return false;

	size_t count = list->all ? profile_own_names(side->profile) : audit->suspects.len;

	if (count && !audit_weigh(audit, side->study, job))
		return false;

	struct audit_totals totals = audit_total(audit, side->study, list->matches);

	if (session->base && !name_the_sides(view, job))
		return false;
	add_facts(&view->document, audit, totals);
	summarise_names(&view->document, list, totals);
	if (view->session->settings.check)
		explain_check(&view->document, totals);
	/* The status line keeps it only until the next key. A report prints it as a warning. */
	if (session->browsing && *session->names_warning)
		document_note(&view->document, STYLE_WARNING, "Warning: %s",
			      session->names_warning);

	/* The browser shows a suggestion in the preview. */
	bool suggests = !session->browsing && has_suggestions(audit);
	struct table table = {
		"names",
		list,
		count,
		COLUMNS(columns),
		.conditions = (audit->missing ? 0 : NO_BINARY) | (suggests ? 0 : NO_SUGGESTIONS),
		.sort = "share",
		.empty = list->all           ? "No name to list."
			 : session->browsing ? "Press a to list every name."
					     : "--all lists every name.",
		.keep = matches_narrow(list->matches) ? keep : NULL,
		.link = link_of,
	};

	return document_table(&view->document, table);
}

static void release(struct view *view)
{
	audit_free(&((struct listed_names *)view->state)->audit);
}

static enum response act(struct view *view, enum action action, struct job *job)
{
	if (action != ACTION_ALL)
		return NOT_HANDLED;
	view->session->settings.all = !view->session->settings.all;
	session_changed(view->session, job);
	return HANDLED;
}

const struct view_ops names_view = {
	.state_size = sizeof(struct listed_names),
	.hints = { { ACTION_ALL, "all names" },
		   { ACTION_OPEN, "details" },
		   { ACTION_FILTER, "filter" },
		   { ACTION_SORT_RIGHT, "sort" } },
	.list = true,
	.preview = true,
	.build = build,
	.release = release,
	.act = act,
};
