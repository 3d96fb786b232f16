/* Finds the function that the user typed, or lists the functions that fit. */
#include <inttypes.h>

#include "src/names/lookup.h"
#include "ui/document/figures.h"
#include "ui/views/page/parts.h"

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
	{ "self", "Self", "Its own weight", UNIT_WEIGHT, .width = 7, .value = weight_cell },
	{ "total", "Total", "Its weight with all below it", UNIT_WEIGHT, .width = 7, .argument = 1,
	  .value = weight_cell },
	{ "guid", "GUID", "The hash of its raw name", UNIT_HEX, FOR_PEOPLE, .width = 18,
	  .value = guid_cell },
	{ "name", "Function", "A function that fits", UNIT_NAME, .value = name_cell },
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
	document_note(document, STYLE_PLAIN, "%s functions fit %s. Choose one by its GUID.",
		      figure_count(found->len).text, view->session->settings.function);
	document_table(document, (struct table){ "choices", choice, found->len, COLUMNS(columns),
						 .sort = "total" });
	return true;
}

static bool fail_to_find(const struct side *side, struct text typed, struct job *job)
{
	const char *remedy = side->recovery.found < side->recovery.hashed && !side->binary
				     ? "; the profile holds hashes, so give a raw name, or --binary"
				     : "";

	if (text_starts_with(typed, TEXT("0x")))
		return job_fail(job, PGO_ERR_NOT_FOUND, "%s: no function with GUID %.*s",
				side->path, TEXT_ARG(typed));
	return job_fail(job, PGO_ERR_NOT_FOUND, "%s: no function %.*s (GUID 0x%016" PRIx64 ")%s",
			side->path, TEXT_ARG(typed), guid_of(typed), remedy);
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
