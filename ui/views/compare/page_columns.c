#include "ui/views/compare/page_columns.h"
#include "ui/document/figures.h"

#include "src/kinds/relations.h"
#include "ui/views/compare/cells.h"
#include "ui/views/compare/header.h"
#include "ui/views/page/page.h"

static const struct detail *detail_of(const struct row *row)
{
	return &((const struct section *)row->data)->table->rows.at[row->item];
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
	return cell_count(
		detail_of(row)->halves[detail_leading_side(detail_of(row))].site.discriminator);
}

/* A callee's row sums over the discriminators of its line, which the argument tells. */
static void spell_site(const struct row *row, const struct detail_half *half)
{
	const struct section *section = row->data;

	struct location site = row->argument ? half->site : (struct location){ half->site.offset };

	buffer_add(row->scratch,
		   text_of(figure_site(site,
				       section->counters || section->probes
					       ? 0
					       : TRAIT_LINES | (section->heap ? TRAIT_COLUMNS : 0))
				   .text));
}

/* One place, or "+1→+3" if it moved. Nothing where a side has several. */
static void draw_site(const struct row *row, struct line *line, int width)
{
	const struct detail_half *halves = detail_of(row)->halves;
	const struct detail_half *base = &halves[SIDE_BASE],
				 *shown = &halves[detail_leading_side(detail_of(row))];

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
	return paired_name_cell(section->page->catalogs, names,
				detail_leading_side(detail_of(row)));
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
	const struct detail_half *half =
		&detail_of(row)->halves[detail_leading_side(detail_of(row))];
	uint64_t size = row->argument ? half->max_size : half->min_size;

	return size == UINT64_MAX ? (struct cell){ 0 } : cell_count(size);
}

static struct cell sizes_value(const struct row *row)
{
	const struct detail_half *half =
		&detail_of(row)->halves[detail_leading_side(detail_of(row))];

	return page_sizes_cell(row, half->min_size, half->max_size);
}

static struct link function_link(const struct row *row)
{
	const struct section *section = row->data;

	return page_link_in_heap((struct link){ .name = name_value(row).name },
				 section->page->heap_comparison);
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

void add_place_columns(struct table *table, const struct section *section, struct job *job)
{
	const struct source_file *files = section->page->files;
	bool has_source = files[SIDE_BASE].lines.len || files[SIDE_NEW].lines.len;
	struct column site = site_column(section, true);

	if (table_add_columns(table, &site, 1, job) &&
	    add_figure_columns(table, section, has_source ? 0 : 10, job) &&
	    table_add_columns(table, &discriminator_column, section->counters ? 0 : 1, job))
		table_add_columns(table, &source_column, has_source ? 1 : 0, job);
}

void add_value_columns(struct table *table, const struct section *section, enum detail_kind kind,
		       struct job *job)
{
	struct column site = site_column(section, false);
	bool has_site = kind != DETAIL_CALLERS && !section->page->details.apart;
	bool has_how = kind == DETAIL_CALLERS && !section->counters && !section->heap;

	if (!add_figure_columns(table, section, 0, job) ||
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
