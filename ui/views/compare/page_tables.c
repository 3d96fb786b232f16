/* The tables on the function page of two profiles. */
#include "ui/views/compare/header.h"
#include "ui/views/compare/page_columns.h"

static bool keep_side(const void *data, size_t item)
{
	const struct section *section = data;

	return section->table->rows.at[item].halves[section->side].present;
}

static struct table *add_table(struct view *view, const struct section *model, const char *id)
{
	struct section *section = document_array(&view->document, 1, sizeof *section);

	if (!section)
		return NULL;
	*section = *model;

	struct table *table =
		document_table(&view->document, id, section, section->table->rows.len, NULL, 0);

	if (table && section->side != BOTH_SIDES)
		table->keep = keep_side;
	return table;
}

static void add_places(struct view *view, const struct section *section)
{
	const struct paired_page *page = section->page;
	const char *id = section->counters ? "counters" : section->probes ? "probes" : "lines";
	const char *title = section->counters ? "Counters" : section->probes ? "Probes" : "Lines";

	if (section->side == BOTH_SIDES)
		document_heading(&view->document, "%s%s", title,
				 page->details.anchored ? ", paired by the nearest call above"
							: "");
	else
		document_heading(&view->document, "%s of the %s profile", title,
				 side_word((enum side_index)section->side));

	struct table *table = add_table(view, section, id);

	if (table)
		add_place_columns(table, section, view->document.job);
}

static void add_values(struct view *view, const struct section *section, enum detail_kind kind)
{
	static const struct {
		const char *id, *heading;
	} titles[DETAIL_KINDS] = {
		[DETAIL_TARGETS] = { "targets", "Call targets" },
		[DETAIL_VTABLES] = { "vtables", "Vtables" },
		[DETAIL_SIZES] = { "sizes", "Sizes of memory operations" },
		[DETAIL_CALLEES] = { "callees", "Callees, by the weight in them" },
		[DETAIL_CALLERS] = { "callers", "Callers" },
	};

	document_heading(&view->document, "%s%s", titles[kind].heading,
			 kind != DETAIL_CALLERS && section->page->details.apart ? ", over all sites"
										: "");

	struct table *table = add_table(view, section, titles[kind].id);

	if (table)
		add_value_columns(table, section, kind, view->document.job);
}

static bool has_side(const struct detail_table *table, enum side_index side)
{
	for (size_t i = 0; i < table->rows.len; i++)
		if (table->rows.at[i].halves[side].present)
			return true;
	return false;
}

void paired_page_add_details(struct view *view)
{
	const struct paired_page *page = view->state;
	const struct data_set *const *sets = page->pairing->sets;
	struct section section = {
		.page = page,
		.counters = sets[SIDE_NEW]->traits & TRAIT_COUNTERS,
		.probes = page->pairing->basis == BASIS_PROBES,
		.heap = sets[SIDE_NEW]->traits & TRAIT_ALLOCATIONS,
	};

	if (page->details.apart)
		document_note(&view->document, STYLE_WARNING, "Not paired place by place: %s.",
			      page->details.apart);
	for (enum detail_kind kind = 0; kind < DETAIL_KINDS; kind++) {
		bool apart = kind == DETAIL_PLACES && page->details.apart;

		section.table = &page->details.tables[kind];
		for (enum side_index side = 0; side < SIDES; side++) {
			bool both = !apart && has_side(section.table, other_side(side));

			if (!has_side(section.table, side) || (both && side == SIDE_NEW))
				continue;
			section.side = both ? BOTH_SIDES : (int)side;
			if (kind == DETAIL_PLACES && page->pairing->basis == BASIS_SHARES &&
			    !section.counters)
				section.probes =
					sets[side]->profile->samples.flags & SAMPLES_PROBES;
			if (kind == DETAIL_PLACES)
				add_places(view, &section);
			else
				add_values(view, &section, kind);
		}
	}
}

bool paired_page_selected_line(const struct view *view, enum side_index *side,
			       struct location *site)
{
	const struct paired_page *page = view->state;
	struct row row = { 0 };
	const struct table *table = view_selected(view, &row.item);

	if (!table || strcmp(table->id, "lines") != 0)
		return false;

	const struct detail *detail = &page->details.tables[DETAIL_PLACES].rows.at[row.item];

	*side = detail_leading_side(detail);
	*site = detail->halves[*side].site;
	return true;
}
