/* Finds the function that the user typed, or lists the functions that match. */
#include <inttypes.h>

#include "src/analysis/similar_functions.h"
#include "src/names/lookup.h"
#include "ui/document/figures.h"
#include "ui/views/functions/ran_notes.h"
#include "ui/views/page/parts.h"

#define NO_STACKS FIRST_CONDITION

struct choice {
	struct catalog *catalog;
	struct function_totals totals[];
};

static const struct function_totals *totals_of(const struct row *row)
{
	return &((const struct choice *)row->data)->totals[row->item];
}

static struct cell weight_cell(const struct row *row)
{
	const struct function_totals *totals = totals_of(row);

	return known_if(totals->listed,
			cell_part(row->argument ? totals->total : totals->self, totals->whole));
}

static struct cell name_cell(const struct row *row)
{
	return cell_name(((const struct choice *)row->data)->catalog, totals_of(row)->name);
}

static struct cell guid_cell(const struct row *row)
{
	struct name_ref name = name_cell(row).name;

	return cell_count(names_guid(catalog_names(name.catalog), name.id));
}

static const struct column columns[] = {
	{ "self", "Self", "The function's own weight.", UNIT_WEIGHT, .width = 7,
	  .value = weight_cell },
	{ "total", "Total",
	  "The function's own weight, plus that of everything beneath it in the profile's recorded "
	  "stacks",
	  UNIT_WEIGHT, .width = 7, .hidden_if = NO_STACKS, .argument = 1, .value = weight_cell },
	{ "guid", "GUID", "The hash of the function's mangled name.", UNIT_HEX, FOR_PEOPLE,
	  .width = 18, .value = guid_cell },
	{ "name", "Function", "A function that matches the name.", UNIT_NAME, .value = name_cell },
};

static bool list_choices(struct view *view, struct study *study, const name_list *found,
			 struct job *job)
{
	struct document *document = &view->document;
	struct choice *choice =
		document_array(document, 1, sizeof *choice + found->len * sizeof *choice->totals);

	if (!choice)
		return job_no_memory(job);
	choice->catalog = study_catalog(study);
	for (size_t i = 0; i < found->len; i++)
		choice->totals[i].name = found->at[i];
	if (!function_totals_find(choice->totals, found->len, study, job))
		return false;
	document_note(
		document, STYLE_PLAIN,
		"%s functions match the name %s. To see one, give its GUID in place of the name.",
		figure_count(found->len).text, view->session->settings.function);

	bool has_stacks = study_traits(study) & TRAIT_STACKS;

	document_table(document, (struct table){ "choices", choice, found->len, COLUMNS(columns),
						 .conditions = has_stacks ? 0 : NO_STACKS,
						 .sort = has_stacks ? "total" : "self" });
	return true;
}

static bool fail_with_similar(const struct side *side, struct text typed,
			      const struct similar_functions *similar, struct job *job)
{
	struct buffer list = { 0 };

	for (size_t i = 0; i < similar->count; i++)
		buffer_printf(&list, "%s%.*s",
			      !i                       ? ""
			      : i + 1 < similar->count ? ", "
						       : " or ",
			      TEXT_ARG(similar->names[i]));
	if (buffer_ok(&list, job))
		job_fail(job, PGO_ERR_NOT_FOUND, "%s: no function is named %.*s; did you mean %s?",
			 side->path, TEXT_ARG(typed), buffer_string(&list));
	buffer_free(&list);
	return false;
}

static bool fail_to_find(const struct side *side, struct text typed, struct job *job)
{
	struct similar_functions similar;

	if (text_starts_with(typed, TEXT("0x")))
		return job_fail(job, PGO_ERR_NOT_FOUND, "%s: no function has the GUID %.*s",
				side->path, TEXT_ARG(typed));
	if (!find_similar_functions(&similar, side->study, typed, job))
		return false;
	if (similar.count)
		return fail_with_similar(side, typed, &similar, job);
	if (side->recovery.found < side->recovery.hashed && !side->binary)
		return job_fail(
			job, PGO_ERR_NOT_FOUND,
			"%s: no function is named %.*s (GUID 0x%016" PRIx64
			"); the profile holds hashes in place of names, so give the mangled "
			"name, or pass --binary",
			side->path, TEXT_ARG(typed), guid_of(typed));
	return job_fail(job, PGO_ERR_NOT_FOUND,
			"%s: no function is named %.*s; 'pgoview top --filter PATTERN' searches "
			"the names%s",
			side->path, TEXT_ARG(typed),
			study_traits(side->study) & TRAIT_COUNTERS ? ". " INLINED_EARLY : "");
}

/* Whether a comparison has these names in one row, as copies of one function. */
static bool are_copies(const struct view *view, const struct side *side, const name_list *found,
		       struct job *job)
{
	struct comparison *comparison = view->session->comparison;
	const struct pairing *pairing = comparison ? comparison_pairing(comparison, job) : NULL;
	enum side_index index = side == view->session->base ? SIDE_BASE : SIDE_NEW;
	const struct pair *pair = pairing ? pairing_find(pairing, index, found->at[0], NONE) : NULL;
	size_t met = 0;

	for (uint32_t row = pair ? pair->rows[index] : NONE; row != NONE;
	     row = next_copy(&pairing->pairs, index, row))
		for (size_t i = 0; i < found->len; i++)
			met += found->at[i] == pairing->rankings[index]->rows.at[row].name;
	return met >= found->len;
}

bool page_find_function(struct view *view, const struct side *side, name_id *name, struct job *job)
{
	if (view->subject.name.catalog) {
		*name = view->subject.name.id;
		return true;
	}

	struct text typed = text_of(view->session->settings.function);
	name_list found = { 0 };
	bool ok = catalog_lookup(study_catalog(side->study), typed, &found, job) &&
		  (found.len || fail_to_find(side, typed, job));
	bool single = ok && (found.len == 1 || are_copies(view, side, &found, job));

	ok = ok && job_ok(job) && (single || list_choices(view, side->study, &found, job));
	*name = single ? found.at[0] : NONE;
	vec_free(&found);
	return ok;
}
