/* The `check` report, which says whether a profile is fit to compile with. */
#include "formats/check_binary.h"
#include "src/analysis/check/uncovered_files.h"
#include "src/analysis/ranked_rows.h"
#include "ui/document/figures.h"
#include "ui/views/check/findings.h"
#include "ui/views/check/verdict.h"
#include "ui/views/views.h"

/* The table's own conditions. */
enum {
	NO_NEW_NAMES = FIRST_CONDITION << 0,
};

/* The table's items are the ignored functions, and then the unprofiled ones. */
struct checked {
	const struct check *check;
	struct catalog *catalog;
	const struct matches *matches;
	struct matches unprofiled_matches;
};

static const struct check *check_of(const struct row *row)
{
	return ((const struct checked *)row->data)->check;
}

/* Returns NULL for an unprofiled function. */
static const struct ignored_function *ignored_of(const struct row *row)
{
	const struct check *check = check_of(row);

	return row->item < check->ignored.len ? &check->ignored.at[row->item] : NULL;
}

static struct cell status_cell(const struct row *row)
{
	static const char *const words[FUNCTION_STATUSES] = { "stale", "missing", "unprofiled" };
	enum function_status status = ignored_of(row) ? ignored_of(row)->status : STATUS_UNPROFILED;

	return cell_word(words[status], FUNCTION_STATUSES - status, STYLE_PLAIN);
}

static struct cell weight_cell(const struct row *row)
{
	return ignored_of(row) ? cell_part(ignored_of(row)->weight, check_of(row)->whole)
			       : (struct cell){ 0 };
}

static struct cell hash_cell(const struct row *row)
{
	return ignored_of(row) && build_has_hashes(&check_of(row)->build)
		       ? cell_count(ignored_of(row)->hash)
		       : (struct cell){ 0 };
}

static struct cell binary_hash_cell(const struct row *row)
{
	return ignored_of(row) && ignored_of(row)->status == STATUS_STALE
		       ? cell_count(ignored_of(row)->build_hash)
		       : (struct cell){ 0 };
}

static struct cell name_cell(const struct row *row)
{
	const struct checked *checked = row->data;
	const struct check *check = checked->check;

	return ignored_of(row) ? cell_name(checked->catalog, ignored_of(row)->name)
			       : cell_name(check->unprofiled_catalog,
					   (name_id)(row->item - check->ignored.len));
}

static struct cell new_name_cell(const struct row *row)
{
	return cell_name(check_of(row)->unprofiled_catalog,
			 ignored_of(row) ? ignored_of(row)->new_name : NONE);
}

static struct cell renamed_cell(const struct row *row)
{
	return cell_word(new_name_cell(row).known ? "probably" : NULL, 0, STYLE_PLAIN);
}

static bool keep(const void *data, size_t item)
{
	const struct checked *checked = data;
	size_t ignored = checked->check->ignored.len;

	return item < ignored
		       ? matches_keep(checked->matches, checked->check->ignored.at[item].name)
		       : matches_keep(&checked->unprofiled_matches, (name_id)(item - ignored));
}

static bool match_unprofiled(struct view *view, struct checked *checked, struct job *job)
{
	struct study *study = view->session->shown->study;

	for (enum pattern_role role = 0; role < PATTERN_FOLD; role++) {
		struct pattern *pattern = study_pattern(study, role);
		uint64_t *names =
			pattern ? pattern_match_names(pattern, checked->check->unprofiled_catalog,
						      study_query(study)->form, job)
				: NULL;

		if (pattern && (!names || !document_own(&view->document, names)))
			return false;
		checked->unprofiled_matches.names[role] = names;
	}
	return true;
}

static bool has_new_names(const struct check *check)
{
	for (size_t i = 0; i < check->ignored.len; i++)
		if (check->ignored.at[i].new_name != NONE)
			return true;
	return false;
}

static bool add_functions(struct view *view, const struct check *check, struct job *job)
{
	static const struct column columns[] = {
		{ "weight", "Ignored",
		  "The part of the function's weight that the compiler would ignore", UNIT_COUNT,
		  .width = 6, .value = weight_cell },
		{ "share", "Share", "The ignored weight, as a percentage of the whole profile",
		  UNIT_SHARE, .width = 6, .value = weight_cell },
		{ "status", "Status",
		  "stale: the function's hash differs in the binary. missing: only the profile has "
		  "it. unprofiled: only the binary has it.",
		  UNIT_WORD, .width = 10, .value = status_cell },
		{ "renamed", "Renamed", "Whether the binary has a function with a similar name",
		  UNIT_WORD, FOR_PEOPLE, .width = 8, .unless = NO_NEW_NAMES,
		  .value = renamed_cell },
		{ "name", "Function", "The function's name", UNIT_NAME, .value = name_cell },
		{ "hash", .unit = UNIT_HEX, .audience = FOR_DATA, .value = hash_cell },
		{ "binary_hash", .unit = UNIT_HEX, .audience = FOR_DATA,
		  .value = binary_hash_cell },
		{ "successor", .unit = UNIT_NAME, .audience = FOR_DATA, .value = new_name_cell },
	};
	struct study *study = view->session->shown->study;
	struct checked *checked = view->state;
	const size_t *counts = check->counts;
	size_t count = check->ignored.len + counts[STATUS_UNPROFILED];

	*checked = (struct checked){ check, study_catalog(study), study_matches(study, job) };
	if (!checked->matches || !match_unprofiled(view, checked, job))
		return false;
	if (count)
		document_heading(&view->document,
				 "Functions: %s stale (hash mismatch), %s missing from the binary, "
				 "%s unprofiled",
				 figure_count(counts[STATUS_STALE]).text,
				 figure_count(counts[STATUS_MISSING]).text,
				 figure_count(counts[STATUS_UNPROFILED]).text);
	return !count ||
	       document_table(
		       &view->document,
		       (struct table){ "functions", checked, count, COLUMNS(columns),
				       .conditions = has_new_names(check) ? 0 : NO_NEW_NAMES,
				       .sort = "weight", .empty = "No function matches.",
				       .keep = matches_narrow(checked->matches) ? keep : NULL });
}

static struct cell path_cell(const struct row *row)
{
	return cell_text(((const struct uncovered_file *)row->data)[row->item].path);
}

static struct cell functions_cell(const struct row *row)
{
	return cell_count(((const struct uncovered_file *)row->data)[row->item].functions);
}

static bool add_files(struct view *view, const struct check *check, struct job *job)
{
	static const struct column columns[] = {
		{ "functions", "Functions", "The number of functions that the file defines",
		  UNIT_COUNT, .width = 9, .value = functions_cell },
		{ "file", "File", "The path of the source file", UNIT_TEXT, .value = path_cell },
	};
	struct document *document = &view->document;
	struct uncovered_files files = { 0 };
	bool ok = find_uncovered_files(&files, check, study_data(view->session->shown->study), job);

	if (!document_own(document, files.list.at) || !ok)
		return false;
	if (!files.list.len && !(files.incomplete && check->counts[STATUS_UNPROFILED]))
		return true;
	document_heading(document, "Source files that the profile does not cover");
	if (files.list.len)
		document_table(document, (struct table){ "files", files.list.at, files.list.len,
							 COLUMNS(columns), .sort = "functions" });
	if (files.incomplete)
		document_note(
			document, STYLE_DIM,
			"Debug info is missing, so %s. Build the binary with -g to list them all.",
			files.list.len ? "there may be more" : "none could be named");
	return true;
}

static struct cell finding_weight_cell(const struct row *row)
{
	const struct finding *finding = &((const struct finding *)row->data)[row->item];

	return finding->whole ? cell_part(finding->weight, finding->whole) : (struct cell){ 0 };
}

/* The binary is meant to be another build, and the check says exactly what it lacks. */
static bool is_worth_saying(const struct finding *finding)
{
	return strcmp(finding->id, OTHER_BUILD) != 0 && strcmp(finding->id, WRONG_BINARY) != 0;
}

static void add_findings(struct view *view, const struct check *check)
{
	static const struct column columns[] = {
		{ "finding", .unit = UNIT_TEXT, .audience = FOR_DATA, .value = finding_id_cell },
		{ "severity", .unit = UNIT_WORD, .audience = FOR_DATA,
		  .value = finding_severity_cell },
		{ "weight", .unit = UNIT_COUNT, .audience = FOR_DATA,
		  .value = finding_weight_cell },
		{ "share", .unit = UNIT_SHARE, .audience = FOR_DATA, .value = finding_weight_cell },
		{ "message", .unit = UNIT_TEXT, .audience = FOR_DATA,
		  .value = finding_message_cell },
	};
	struct document *document = &view->document;
	struct finding *findings = document_array(document, check->findings.len, sizeof *findings);
	size_t count = 0;

	for (size_t i = 0; findings && i < check->findings.len; i++)
		if (is_worth_saying(&check->findings.at[i]))
			findings[count++] = check->findings.at[i];
	if (count)
		document_heading(document, "Findings");
	for (size_t i = 0; i < count; i++)
		add_finding_note(view, &findings[i], false);
	document_table(document, (struct table){ "findings", findings, count, COLUMNS(columns),
						 .whole = true });
}

static bool build(struct view *view, struct job *job)
{
	const struct check *check = study_check(view->session->shown->study, job);

	if (!check)
		return false;
	add_verdict(view, check);
	add_findings(view, check);
	return !check->build.binary ||
	       (add_functions(view, check, job) && add_files(view, check, job));
}

const struct view_ops check_view = {
	.state_size = sizeof(struct checked),
	.build = build,
};
