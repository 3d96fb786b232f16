/* The tables on the function page of two profiles. */
#include "src/function/relations.h"
#include "ui/views/compare/header.h"
#include "ui/views/compare/page.h"
#include "ui/views/compare/statuses.h"
#include "ui/views/page/page.h"

enum {
	BOTH_SIDES = SIDES,
};

struct section {
	const struct paired_page *page;
	const struct detail_table *table;
	int side; /* or BOTH_SIDES */
	bool counters, probes, heap;
};

static const struct detail *detail_of(const struct row *row)
{
	return &((const struct section *)row->data)->table->rows.at[row->item];
}

static enum side_index leading_side(const struct detail *detail)
{
	return detail->halves[SIDE_NEW].present ? SIDE_NEW : SIDE_BASE;
}

static struct cell amount_value(const struct row *row)
{
	const struct section *section = row->data;
	const struct detail_half *half = &detail_of(row)->halves[row->argument];

	return half->present ? cell_part(half->amount, section->table->sums[row->argument])
			     : (struct cell){ 0 };
}

static struct cell delta_value(const struct row *row)
{
	return cell_real(detail_delta(((const struct section *)row->data)->table, detail_of(row)));
}

static int64_t site_number(const struct section *section, struct location site)
{
	return section->counters || section->probes ? (int64_t)site.offset : location_lines(site);
}

static struct cell offset_value(const struct row *row)
{
	const struct detail_half *half = &detail_of(row)->halves[row->argument];

	return half->one_site ? cell_integer(site_number(row->data, half->site))
			      : (struct cell){ 0 };
}

static struct cell discriminator_value(const struct row *row)
{
	return cell_count(detail_of(row)->halves[leading_side(detail_of(row))].site.discriminator);
}

/* A callee's row sums over the discriminators of its line, which the argument tells. */
static void spell_site(const struct row *row, const struct detail_half *half)
{
	const struct section *section = row->data;

	page_spell_site(row->scratch,
			row->argument ? half->site : (struct location){ half->site.offset },
			section->counters || section->probes, section->heap);
}

/* One place, or "+1→+3" if it moved. Nothing where a side has several. */
static void draw_site(const struct row *row, struct line *line, int width)
{
	const struct detail_half *halves = detail_of(row)->halves;
	const struct detail_half *base = &halves[SIDE_BASE],
				 *shown = &halves[leading_side(detail_of(row))];

	if (!shown->one_site || (base->present && !base->one_site))
		return;
	if (base->present && base->site.offset != shown->site.offset) {
		spell_site(row, base);
		buffer_add(row->scratch, text_of(glyph("→", ">")));
	}
	spell_site(row, shown);
	line_add(line, STYLE_PLAIN, buffer_text(row->scratch));
}

static const char *how_word(const struct detail_half *half)
{
	if (half->flags & RELATION_INLINED)
		return half->flags & RELATION_CALLED ? "both" : "inlined";
	return half->flags & RELATION_CALLED ? "called" : NULL;
}

static struct cell how_value(const struct row *row)
{
	const char *base = how_word(&detail_of(row)->halves[SIDE_BASE]);
	const char *new = how_word(&detail_of(row)->halves[SIDE_NEW]);

	if (!base || !new || !strcmp(base, new))
		return cell_word(new ? new : base, 0, STYLE_DIM);

	struct cell cell = cell_printf(row, "now %s", new);

	cell.count = 1;
	cell.style = STYLE_WARNING;
	return cell;
}

static struct cell name_value(const struct row *row)
{
	const struct section *section = row->data;
	const struct detail_half *halves = detail_of(row)->halves;
	name_id names[SIDES];

	for (size_t side = 0; side < SIDES; side++)
		names[side] = halves[side].present ? halves[side].name : NONE;
	return paired_name_cell(section->page->catalogs, names, leading_side(detail_of(row)));
}

static void draw_nameless(const struct row *row, struct line *line, int width)
{
	const struct section *section = row->data;

	if (!name_value(row).known)
		line_puts(line, STYLE_DIM, section->heap ? "(allocates)" : "(outside the profile)");
}

static struct cell source_value(const struct row *row)
{
	const struct paired_page *page = ((const struct section *)row->data)->page;

	for (size_t side = SIDES; side-- > 0;) {
		const struct detail_half *half = &detail_of(row)->halves[side];
		uint32_t number =
			half->present ? source_line_of(page->places[side], half->site) : 0;

		if (!number || number > page->files[side].lines.len)
			continue;

		struct text text = page->files[side].lines.at[number - 1];

		while (text.len && (text.at[0] == ' ' || text.at[0] == '\t'))
			text = text_from(text, 1);
		return cell_text(text);
	}
	return (struct cell){ 0 };
}

/* The argument says whether it is the maximum. */
static struct cell size_value(const struct row *row)
{
	const struct detail_half *half = &detail_of(row)->halves[leading_side(detail_of(row))];
	uint64_t size = row->argument ? half->max_size : half->min_size;

	return size == UINT64_MAX ? (struct cell){ 0 } : cell_count(size);
}

static struct cell sizes_value(const struct row *row)
{
	const struct detail_half *half = &detail_of(row)->halves[leading_side(detail_of(row))];

	return page_sizes_cell(row, half->min_size, half->max_size);
}

static struct link function_link(const struct row *row)
{
	const struct section *section = row->data;

	return page_link_in_heap((struct link){ .name = name_value(row).name },
				 section->page->heap_comparison);
}

static bool keep_side(const void *data, size_t item)
{
	const struct section *section = data;

	return section->table->rows.at[item].halves[section->side].present;
}

#define SIDE_COLUMNS(key, heading, side) \
	{ \
		{ .id = (key), \
		  .title = (heading), \
		  .help = "Its count or weight in that profile", \
		  .width = 7, \
		  .expendable = 1, \
		  .argument = (side), \
		  .value = amount_value }, \
			{ .id = key "_share", \
			  .title = "Share", \
			  .help = "Its part of this table, on that side", \
			  .unit = UNIT_SHARE, \
			  .width = 6, \
			  .argument = (side), \
			  .value = amount_value }, \
		{ \
			.id = key "_offset", .unit = UNIT_SIGNED, .audience = FOR_DATA, \
			.argument = (side), .value = offset_value \
		} \
	}

static const struct column side_columns[SIDES][3] = {
	SIDE_COLUMNS("base", "Base", SIDE_BASE),
	SIDE_COLUMNS("new", "New", SIDE_NEW),
};
static const struct column delta_column = {
	.id = "delta",
	.title = "Change",
	.help = "Of its share, in points of a percent",
	.unit = UNIT_DELTA,
	.width = 6,
	.value = delta_value,
};
static const struct column discriminator_column = {
	.id = "discriminator",
	.audience = FOR_DATA,
	.value = discriminator_value,
};
static const struct column how_column = {
	.id = "how",
	.title = "How",
	.help = "Whether it is inlined there, and whether that changed",
	.unit = UNIT_WORD,
	.width = 11,
	.value = how_value,
};
static const struct column name_column = {
	.id = "name",
	.title = "Function",
	.help = "Enter opens its page",
	.unit = UNIT_NAME,
	.value = name_value,
	.draw = draw_nameless,
};
static const struct column source_column = {
	.id = "text",
	.title = "Source",
	.help = "The new side's line, else the base's",
	.unit = UNIT_TEXT,
	.value = source_value,
};

static const struct column size_columns[] = {
	{ "bytes", "Bytes", "The sizes that share this bucket", UNIT_WORD, FOR_PEOPLE,
	  .rising = true, .value = sizes_value },
	{ "min_size", .audience = FOR_DATA, .value = size_value },
	{ "max_size", .audience = FOR_DATA, .argument = true, .value = size_value },
};

static bool add_figure_columns(struct table *table, const struct section *section, int bar,
			       struct job *job)
{
	for (int side = 0; side < SIDES; side++) {
		if (section->side != BOTH_SIDES && section->side != side)
			continue;
		if (!table_add_columns(table, side_columns[side], COUNT_OF(side_columns[side]),
				       job))
			return false;

		struct column *amount = table_column(table, side_word((enum side_index)side));

		/* The counts give way to names, and then the shares must say whose they are. */
		if (!bar)
			amount[1].title = side == SIDE_BASE ? "Base %" : "New %";
		amount[0].expendable = !bar;
		amount[1].bar = bar;
	}
	return section->side != BOTH_SIDES || table_add_columns(table, &delta_column, 1, job);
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

static struct column site_column(const struct section *section, bool own_rows)
{
	const char *title = section->probes ? "Probe" : "Offset";

	if (section->counters)
		title = own_rows ? "Counter" : "Site";
	return (struct column){ .title = title,
				.help = "Its place in the function, and where that moved",
				.audience = FOR_PEOPLE,
				.expendable = own_rows ? 0 : 2,
				.width = section->page->details.anchored ? 13 : 7,
				.argument = own_rows,
				.draw = draw_site };
}

static void add_places(struct view *view, const struct section *section)
{
	const struct paired_page *page = section->page;
	struct job *job = view->document.job;
	const char *id = section->counters ? "counters" : section->probes ? "probes" : "lines";
	const char *title = section->counters ? "Counters" : section->probes ? "Probes" : "Lines";
	bool has_source = page->files[SIDE_BASE].lines.len || page->files[SIDE_NEW].lines.len;
	struct column site = site_column(section, true);

	if (section->side == BOTH_SIDES)
		document_heading(&view->document, "%s%s", title,
				 page->details.anchored ? ", paired by the nearest call above"
							: "");
	else
		document_heading(&view->document, "%s of the %s profile", title,
				 side_word((enum side_index)section->side));

	struct table *table = add_table(view, section, id);

	if (table && table_add_columns(table, &site, 1, job) &&
	    add_figure_columns(table, section, has_source ? 0 : 10, job) &&
	    table_add_columns(table, &discriminator_column, section->counters ? 0 : 1, job))
		table_add_columns(table, &source_column, has_source ? 1 : 0, job);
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
	struct job *job = view->document.job;
	struct column site = site_column(section, false);
	bool has_site = kind != DETAIL_CALLERS && !section->page->details.apart;
	bool has_how = kind == DETAIL_CALLERS && !section->counters && !section->heap;

	document_heading(&view->document, "%s%s", titles[kind].heading,
			 kind != DETAIL_CALLERS && !has_site ? ", over all sites" : "");

	struct table *table = add_table(view, section, titles[kind].id);

	if (!table || !add_figure_columns(table, section, 0, job) ||
	    !table_add_columns(table, &site, has_site ? 1 : 0, job) ||
	    !table_add_columns(table, &how_column, has_how ? 1 : 0, job))
		return;
	if (kind == DETAIL_SIZES) {
		table_add_columns(table, size_columns, COUNT_OF(size_columns), job);
		return;
	}
	table_add_columns(table, &name_column, 1, job);
	table->link = function_link;
	table->sort =
		section->side == BOTH_SIDES ? "delta" : side_word((enum side_index)section->side);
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
	const struct sides *sides = &page->pairing->sides;
	struct section section = {
		.page = page,
		.counters = side_counters(sides, SIDE_NEW),
		.probes = page->pairing->basis == BASIS_PROBES,
		.heap = sides->data[SIDE_NEW] == DATA_HEAP,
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
					sides->profiles[side]->samples.flags & SAMPLES_PROBES;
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

	*side = leading_side(detail);
	*site = detail->halves[*side].site;
	return true;
}
