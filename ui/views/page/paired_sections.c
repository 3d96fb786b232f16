/* The sections of the function page when it compares two profiles, and their columns. */
#include "ui/document/figures.h"
#include "ui/views/compare/header.h"
#include "ui/views/page/parts.h"

#define SHOWS(side) PAGE_CONDITION(side)
#define HAS_SOURCE PAGE_CONDITION(2)
#define HAS_BARS PAGE_CONDITION(3)
#define ANCHORED PAGE_CONDITION(4)
#define SUMS_SITES PAGE_CONDITION(5) /* Each row is summed over all of its sites. */
#define IN_BODY (IN(COUNTERS) | IN(LINES))
#define IN_LINE_CALLS (IN(LINE_TARGETS) | IN(CALLEES))

static const struct relation_sum *sides_of(const struct row *row)
{
	return ((const struct section *)row->data)->pairs->rows.at[row->item].sides;
}

static bool has_amount(const struct section *section, const struct relation_sum *sum)
{
	return sum->first &&
	       (sum->amount || section->table != DETAIL_LINES || !section->page->hides_zeros);
}

static struct cell amount_cell(const struct row *row)
{
	const struct section *section = row->data;
	const struct relation_sum *sum = &sides_of(row)[row->argument];

	return known_if(has_amount(section, sum),
			cell_part(sum->amount, section->pairs->sums[row->argument]));
}

static struct cell count_cell(const struct row *row)
{
	return page_count_cell(((const struct section *)row->data)->page, row, amount_cell(row),
			       sides_of(row)[row->argument].flags & RELATION_ESTIMATED);
}

static struct cell delta_cell(const struct row *row)
{
	return cell_real(
		paired_share_change(((const struct section *)row->data)->pairs, row->item));
}

static struct cell offset_cell(const struct row *row)
{
	const struct relation_sum *sum = &sides_of(row)[row->argument];

	if (!sum->one_site)
		return (struct cell){ 0 };
	return cell_integer(section_site_traits(row, row->argument) & TRAIT_LINES
				    ? location_lines(sum->first->key.site)
				    : (int64_t)sum->first->key.site.offset);
}

/* Only a line's own row has a discriminator. A callee's row is summed over those of its line. */
static void draw_one_site(const struct row *row, enum side_index side, struct location site,
			  struct line *line)
{
	if (((const struct section *)row->data)->table != DETAIL_LINES)
		site.discriminator = 0;
	line_puts(line, STYLE_PLAIN, figure_site(site, section_site_traits(row, side)).text);
}

/* Draws one site, or "+1→+3" if it moved, or nothing if a side has several. */
static void draw_site(const struct row *row, struct line *line, int width)
{
	const struct relation_sum *base = &sides_of(row)[SIDE_BASE];
	enum side_index leading = section_leading_side(row);
	struct location site = section_relation(row)->key.site;

	if (!sides_of(row)[leading].one_site || (base->first && !base->one_site))
		return;
	if (base->first && base->first->key.site.offset != site.offset) {
		draw_one_site(row, SIDE_BASE, base->first->key.site, line);
		line_puts(line, STYLE_PLAIN, glyph("→", ">"));
	}
	draw_one_site(row, leading, site, line);
}

static struct cell how_cell(const struct row *row)
{
	const char *base = how_word(sides_of(row)[SIDE_BASE].flags);
	const char *new = how_word(sides_of(row)[SIDE_NEW].flags);

	if (!base || !new || !strcmp(base, new))
		return cell_word(new ? new : base, 0, STYLE_DIM);

	struct cell cell = cell_printf(row, "now %s", new);

	cell.count = 1;
	cell.style = STYLE_WARNING;
	return cell;
}

static void draw_missing_name(const struct row *row, struct line *line, int width)
{
	unsigned traits = page_traits(((const struct section *)row->data)->page);

	if (!section_name_cell(row).known)
		line_puts(line, STYLE_DIM,
			  traits & TRAIT_ALLOCATIONS ? "(allocates)" : "(outside the profile)");
}

static struct cell source_cell(const struct row *row)
{
	for (size_t i = SIDES; i-- > 0;) {
		const struct page_side *side = &((const struct section *)row->data)->page->sides[i];
		const struct relation *first = sides_of(row)[i].first;
		uint32_t number = first ? source_line_of(side->place, first->key.site) : 0;

		if (!number || number > side->file.lines.len)
			continue;

		struct text text = side->file.lines.at[number - 1];

		while (text.len && (text.at[0] == ' ' || text.at[0] == '\t'))
			text = text_from(text, 1);
		return cell_text(text);
	}
	return (struct cell){ 0 };
}

/* What the variants of a column have in common. */
#define SITE(title, cells) \
	NULL, title, \
		"The position within the function. An arrow shows where it moved in the new " \
		"profile.", \
		.audience = FOR_PEOPLE, .width = (cells), .draw = draw_site
#define COUNT(id, title, side) \
	id, title, "The row's count or weight in that profile", .width = 7, .argument = (side), \
								.value = count_cell
#define SHARE(id, title, side) \
	id, title, "The row's percentage of this table's sum in that profile", UNIT_SHARE, \
		.width = 6, .argument = (side), .value = amount_cell

/* Without bars, the counts give way to names or source. Then the shares must name their side. */
static const struct column columns[] = {
	{ SITE("Counter", 7), .when = IN(COUNTERS) },
	{ SITE("Probe", 7), .when = IN(LINES) | TRAIT_PROBES },
	{ SITE("Offset", 7), .when = IN(LINES), .unless = TRAIT_PROBES | ANCHORED },
	{ SITE("Offset", 13), .when = IN(LINES) | ANCHORED },

	{ COUNT("base", "Base", SIDE_BASE), .when = SHOWS(SIDE_BASE) | HAS_BARS },
	{ COUNT("base", "Base", SIDE_BASE), .expendable = 1, .when = SHOWS(SIDE_BASE),
	  .unless = HAS_BARS },
	{ SHARE("base_share", "Share", SIDE_BASE), .bar = 10, .when = SHOWS(SIDE_BASE) | HAS_BARS },
	{ SHARE("base_share", "Base %", SIDE_BASE), .when = SHOWS(SIDE_BASE), .unless = HAS_BARS },
	{ "base_offset", .unit = UNIT_SIGNED, FOR_DATA, .when = SHOWS(SIDE_BASE),
	  .argument = SIDE_BASE, .value = offset_cell },
	{ COUNT("new", "New", SIDE_NEW), .when = SHOWS(SIDE_NEW) | HAS_BARS },
	{ COUNT("new", "New", SIDE_NEW), .expendable = 1, .when = SHOWS(SIDE_NEW),
	  .unless = HAS_BARS },
	{ SHARE("new_share", "Share", SIDE_NEW), .bar = 10, .when = SHOWS(SIDE_NEW) | HAS_BARS },
	{ SHARE("new_share", "New %", SIDE_NEW), .when = SHOWS(SIDE_NEW), .unless = HAS_BARS },
	{ "new_offset", .unit = UNIT_SIGNED, FOR_DATA, .when = SHOWS(SIDE_NEW),
	  .argument = SIDE_NEW, .value = offset_cell },
	{ "delta", "Change", "The change in the row's share, in percentage points", UNIT_DELTA,
	  .width = 6, .when = SHOWS(SIDE_BASE) | SHOWS(SIDE_NEW), .value = delta_cell },

	{ "discriminator", .audience = FOR_DATA, .when = IN(LINES),
	  .value = section_discriminator_cell },
	{ "text", "Source", "The source line of the new build, or else of the base", UNIT_TEXT,
	  .when = IN(LINES) | HAS_SOURCE, .scrolls = true, .value = source_cell },
	{ SITE("Site", 7), .expendable = 2,
	  .unless = OUTSIDE(IN_VALUE_SITES) | IN(INDIRECT_CALLERS) | SUMS_SITES },
	{ SITE("Probe", 7), .expendable = 2, .when = TRAIT_PROBES,
	  .unless = OUTSIDE(IN_LINE_CALLS) | SUMS_SITES },
	{ SITE("Offset", 7), .expendable = 2,
	  .unless = OUTSIDE(IN_LINE_CALLS) | SUMS_SITES | TRAIT_PROBES | ANCHORED },
	{ SITE("Offset", 13), .expendable = 2, .when = ANCHORED, .unless = OUTSIDE(IN_LINE_CALLS) },
	{ "how", "How", "Whether the function is inlined or called there, and whether that changed",
	  UNIT_WORD, .width = 11, .when = IN(CALLERS) | TRAIT_COUNTS, .value = how_cell },
	{ "name", "Function", "The function's name. Enter opens its page.", UNIT_NAME,
	  .unless = IN_BODY | IN(SIZES), .value = section_name_cell, .draw = draw_missing_name },
	SIZE_COLUMNS,
};

static bool has_shown_side(const void *data, size_t item)
{
	const struct section *section = data;

	for (enum side_index side = 0; side < SIDES; side++)
		if ((section->side == side || section->side == SIDES) &&
		    has_amount(section, &section->pairs->rows.at[item].sides[side]))
			return true;
	return false;
}

static bool is_body(enum detail_table table)
{
	return table == DETAIL_COUNTERS || table == DETAIL_LINES;
}

static void add_heading(struct view *view, enum detail_table table, enum side_index side,
			bool probes)
{
	static const char *const titles[DETAIL_TABLES] = {
		[DETAIL_COUNTERS] = "Counters",
		[DETAIL_LINES] = "Lines",
		[DETAIL_LINE_TARGETS] = "Call targets",
		[DETAIL_INDIRECT_CALLS] = "Call targets",
		[DETAIL_VTABLES] = "Vtables",
		[DETAIL_SIZES] = "Sizes of memory operations",
		[DETAIL_CALLEES] = "Callees, by weight",
		[DETAIL_CALLERS] = "Callers",
		[DETAIL_INDIRECT_CALLERS] = "Callers",
	};
	const struct paired_details *paired = &((const struct page *)view->state)->paired;
	const char *title = table == DETAIL_LINES && probes ? "Probes" : titles[table];
	const char *remark = "";

	if (is_body(table) && side != SIDES)
		remark = document_printf(&view->document, " of the %s profile", side_word(side));
	else if (table == DETAIL_LINES && paired->anchored)
		remark = ", matched by their distance from the nearest call above";
	else if (paired->obstacle && table != DETAIL_CALLERS && table != DETAIL_INDIRECT_CALLERS)
		remark = ", summed over all sites";
	document_heading(&view->document, "%s%s", title, remark);
}

static bool has_visible_change(const struct paired_table *table)
{
	for (size_t row = 0; row < table->rows.len; row++)
		if (delta_is_visible(paired_share_change(table, row)))
			return true;
	return false;
}

/* `side` is SIDES for a table of both. The page opens on the first of those that has a change. */
static void add_section(struct view *view, enum detail_table id, enum side_index side)
{
	const struct page *page = view->state;
	struct section section = { .table = id, .pairs = &page->paired.tables[id], .side = side };
	unsigned traits = page->sides[side == SIDE_BASE ? SIDE_BASE : SIDE_NEW].set->traits;
	bool has_source = id == DETAIL_LINES && (page->sides[SIDE_BASE].file.lines.len ||
						 page->sides[SIDE_NEW].file.lines.len);
	struct table table = { .count = section.pairs->rows.len, COLUMNS(columns) };

	table.conditions =
		traits | (side == SIDES ? SHOWS(SIDE_BASE) | SHOWS(SIDE_NEW) : SHOWS(side)) |
		(has_source ? HAS_SOURCE : 0) | (is_body(id) && !has_source ? HAS_BARS : 0) |
		(page->paired.anchored ? ANCHORED : 0) | (page->paired.obstacle ? SUMS_SITES : 0);
	if (side != SIDES || id == DETAIL_LINES)
		table.keep = has_shown_side;

	bool changed = side == SIDES && has_visible_change(section.pairs);

	/* Counters, lines and sizes keep their own order for scripts, and where nothing changed. */
	if ((!is_body(id) && id != DETAIL_SIZES) || (changed && view_is_for_people(view)))
		table.sort = side == SIDES ? "delta" : side_word(side);
	add_heading(view, id, side, traits & TRAIT_PROBES);
	if (has_source && side == SIDE_BASE)
		page_warn_about_edits(view, view->session->base, page->sides[SIDE_BASE].path);
	else if (has_source)
		page_warn_about_edits(view, view->session->shown, page->sides[SIDE_NEW].path);
	if (id == DETAIL_LINES && page->hides_zeros)
		document_note(&view->document, STYLE_DIM, SUMS_OF_COUNTERS);

	const struct table *added = page_add_table(view, section, table);

	/* Lines say more than the numbers of their counters. */
	bool lines_follow =
		id == DETAIL_COUNTERS && has_visible_change(&page->paired.tables[DETAIL_LINES]);

	if (added && changed && !view->placed && !lines_follow && id != DETAIL_CALLERS &&
	    id != DETAIL_INDIRECT_CALLERS)
		view_select(view, added, 0);
}

void page_add_paired_sections(struct view *view)
{
	const struct paired_details *paired = &((const struct page *)view->state)->paired;

	if (paired->obstacle)
		document_note(&view->document, STYLE_WARNING,
			      "This function's counts cannot be compared one by one, because %s.",
			      paired->obstacle);
	for (enum detail_table id = 0; id < DETAIL_TABLES; id++) {
		const bool *has_rows = paired->tables[id].has_rows;

		if (has_rows[SIDE_BASE] && has_rows[SIDE_NEW] &&
		    !(is_body(id) && paired->obstacle)) {
			add_section(view, id, SIDES);
			continue;
		}
		for (enum side_index side = 0; side < SIDES; side++)
			if (has_rows[side])
				add_section(view, id, side);
	}
}
