/* The columns of the function page of one profile. */
#include "ui/document/figures.h"
#include "ui/document/source_text.h"
#include "ui/views/page/parts.h"

#define HAS_FIRST_LINE PAGE_CONDITION(0)
#define PREINLINED PAGE_CONDITION(1)
#define NO_LINE_TARGETS PAGE_CONDITION(2)
#define ONE_RECORD PAGE_CONDITION(3)
#define HAS_ESTIMATES PAGE_CONDITION(4)
#define NO_COUNTER_LINES PAGE_CONDITION(5)
#define HAS_INCLUSIVE PAGE_CONDITION(6)
#define NO_WEIGHTS PAGE_CONDITION(7)
#define HAS_CALLER_LINES PAGE_CONDITION(8)
#define IN_CALLS (IN(CALLERS) | IN(CALLEES))
#define IN_SITES (IN_CALLS | IN(PATH) | IN(LINES))

static const struct page *page_of(const struct row *row)
{
	return ((const struct section *)row->data)->page;
}

static struct cell weight_cell(const struct row *row)
{
	const struct section *section = row->data;
	const struct function_details *details = &section->page->details[SIDE_NEW];
	const struct relation *relation = section_relation(row);

	return known_if(relation->flags & RELATION_HAS_WEIGHT,
			cell_part(relation->weight, section->table == DETAIL_CALLEES
							    ? details->chosen_total
							    : details->total));
}

static struct cell inclusive_cell(const struct row *row)
{
	return cell_part(section_relation(row)->inclusive, page_of(row)->totals.whole);
}

static struct cell count_cell(const struct row *row)
{
	const struct section *section = row->data;
	const struct relation *relation = section_relation(row);
	bool repeats =
		section->lines && row->item && section->lines[row->item - 1].line == relation;
	struct cell count = known_if((relation->flags & RELATION_HAS_COUNT) && !repeats,
				     cell_part(relation->count, section->most_count));

	return page_count_cell(section->page, row, count, relation->flags & RELATION_ESTIMATED);
}

static struct cell value_count_cell(const struct row *row)
{
	const struct relation *value = section_relation(row);

	return known_if(value->flags & RELATION_HAS_COUNT,
			cell_part(value->count, value->site_total));
}

static struct cell flag_cell(bool set, unsigned style)
{
	return (struct cell){ .known = true, .count = set, .style = style };
}

static struct cell hot_cell(const struct row *row)
{
	struct cell count = count_cell(row);

	return known_if(count.known, flag_cell(count.style == STYLE_HOT, STYLE_HOT));
}

static struct cell exact_cell(const struct row *row)
{
	return known_if(count_cell(row).known,
			cell_count(!(section_relation(row)->flags & RELATION_ESTIMATED)));
}

static struct cell entry_cell(const struct row *row)
{
	return flag_cell(section_relation(row)->flags & RELATION_ENTRY, STYLE_DIM);
}

static struct cell dominant_cell(const struct row *row)
{
	return flag_cell(relation_dominates(section_relation(row)), STYLE_HOT);
}

static struct cell how_cell(const struct row *row)
{
	unsigned how = section_relation(row)->flags & (RELATION_INLINED | RELATION_CALLED);

	return cell_word(how_word(how), how, how == RELATION_INLINED ? STYLE_DIM : STYLE_PLAIN);
}

static struct cell should_inline_cell(const struct row *row)
{
	unsigned flags = section_relation(row)->flags;
	struct cell cell = flag_cell(flags & RELATION_SHOULD_INLINE,
				     flags & RELATION_CALLED ? STYLE_WARNING : STYLE_DIM);

	if (cell.count)
		cell.text = TEXT("inline");
	return cell;
}

static struct cell hash_cell(const struct row *row)
{
	return cell_count(section_relation(row)->record->hash);
}

static struct cell index_cell(const struct row *row)
{
	return cell_count(section_relation(row)->key.site.offset);
}

static struct cell offset_cell(const struct row *row)
{
	struct location site = section_relation(row)->key.site;
	unsigned traits = section_site_traits(row, SIDE_NEW);
	struct cell cell = cell_printf(row, "%s", figure_site(site, traits).text);

	cell.integer = traits & TRAIT_LINES ? location_lines(site) : (int64_t)site.offset;
	return cell;
}

static struct cell line_cell(const struct row *row)
{
	uint32_t line = source_line_of(page_of(row)->sides[SIDE_NEW].place,
				       section_relation(row)->key.site);
	struct cell cell = cell_printf(row, "%u", line);

	cell.count = line;
	return line ? cell : (struct cell){ .text = TEXT("none"), .style = STYLE_DIM };
}

static struct cell caller_line_cell(const struct row *row)
{
	uint32_t line = page_of(row)->caller_lines[row->item];
	struct cell cell = cell_printf(row, "%u", line);

	cell.count = line;
	return known_if(line, cell);
}

/* A counter in the function's own file has the path at which that file was found. */
static struct cell counter_file_cell(const struct row *row)
{
	const struct page_side *side = &page_of(row)->sides[SIDE_NEW];
	const struct source_place *place = section_counter_place(row);

	if (!place)
		return (struct cell){ 0 };
	return cell_text(side->path && text_equal(place->file, side->place.file)
				 ? text_of(side->path)
				 : place->file);
}

static struct cell counter_line_cell(const struct row *row)
{
	const struct source_place *place = section_counter_place(row);

	return place ? cell_count(place->line) : (struct cell){ 0 };
}

static void draw_counter_place(const struct row *row, struct line *line, int width)
{
	const struct source_place *place = section_counter_place(row);

	if (place)
		line_source_place(line, place->file, place->line, width);
}

static struct cell calls_cell(const struct row *row)
{
	const struct relation *target =
		((const struct section *)row->data)->lines[row->item].target;

	return target ? cell_count(target->count) : (struct cell){ 0 };
}

static void draw_missing_name(const struct row *row, struct line *line, int width)
{
	const struct relation *relation = section_relation(row);

	if (relation->key.name != NONE)
		return;
	if (page_traits(page_of(row)) & TRAIT_ALLOCATIONS)
		line_puts(line, STYLE_DIM, "(allocates)");
	else if (relation->record)
		line_puts(line, STYLE_DIM,
			  relation->flags & RELATION_HAS_COUNT ? "(unknown)"
							       : "(nothing recorded)");
}

/* What the variants of a column have in common. */
#define WEIGHT \
	"weight", "Share", "The row's part of this function's total", UNIT_WEIGHT, \
		.value = weight_cell
#define COUNT \
	"count", "Count", \
		"How often the call or line ran or was sampled. For an inlined call, it is the " \
		"count at the callee's entry.", \
		UNIT_COUNT, .width = 7, .value = count_cell
#define SHARE \
	"share", "% of site", \
		"The value's count, as a percentage of all values recorded at this site", \
		UNIT_SHARE, .width = 6, .value = value_count_cell
#define NAME(title) \
	"name", title, "The function's name. Enter opens its page.", UNIT_NAME, \
		.value = section_name_cell, .draw = draw_missing_name

static const struct column columns[] = {
	/* Counters and value sites. */
	{ "hash", "Hash", "The control-flow hash of the record that this site belongs to", UNIT_HEX,
	  .width = 18, .unless = OUTSIDE(IN(COUNTERS) | IN_VALUE_SITES),
	  .hidden_if = ONE_RECORD | IN(COUNTERS) | IN(INDIRECT_CALLERS), .value = hash_cell },
	{ "counter", "Counter", "The counter's index within the function", .width = 7,
	  .when = IN(COUNTERS), .rising = true, .value = index_cell },
	{ "count", "Count", "How often the counter's basic block or edge ran", .width = 15,
	  .bar = 30, .when = IN(COUNTERS) | NO_COUNTER_LINES, .value = count_cell },
	{ "count", "Count", "How often the counter's basic block or edge ran", .width = 15,
	  .bar = 12, .when = IN(COUNTERS), .unless = NO_COUNTER_LINES, .value = count_cell },
	{ "site", "Site", "The site's index among the function's value sites of this kind",
	  .width = 4, .unless = OUTSIDE(IN_VALUE_SITES), .rising = true, .value = index_cell },
	{ "count", "Count", "How often this value was recorded at the site", .width = 11,
	  .unless = OUTSIDE(IN_VALUE_SITES), .value = value_count_cell },
	{ SHARE, .bar = 8, .unless = OUTSIDE(IN_VALUE_SITES) | IN(SIZES) },
	{ SHARE, .bar = 20, .when = IN(SIZES) },
	{ "dominant", "", "Whether this value has at least 80% of the site's count", UNIT_FLAG,
	  .width = 8, .unless = OUTSIDE(IN_VALUE_SITES) | IN(SIZES), .value = dominant_cell },
	SIZE_COLUMNS,

	/* Weights and counts. A bar is shorter where the table has more columns. */
	{ WEIGHT, .width = 7, .bar = 6, .when = IN(HOSTS) },
	{ WEIGHT, .width = 7, .bar = 4, .when = TRAIT_COUNTS, .unless = OUTSIDE(IN_CALLS),
	  .hidden_if = NO_WEIGHTS },
	{ WEIGHT, .width = 7, .bar = 6, .unless = OUTSIDE(IN_CALLS) | TRAIT_COUNTS | TRAIT_BYTES },
	{ WEIGHT, .width = 8, .bar = 6, .when = TRAIT_BYTES, .unless = OUTSIDE(IN_CALLS) },
	{ "share", .unit = UNIT_SHARE, FOR_DATA, .unless = OUTSIDE(IN_CALLS | IN(HOSTS)),
	  .value = weight_cell },
	{ "inclusive", "~Incl.",
	  "The weight beneath this call, as a share of the whole profile. It is estimated from "
	  "call counts.",
	  UNIT_WEIGHT, .width = 6, .when = HAS_INCLUSIVE,
	  .unless = OUTSIDE(IN_CALLS | IN(INDIRECT_CALLERS)), .appended = true,
	  .value = inclusive_cell },
	{ COUNT, .when = TRAIT_COUNTS, .unless = OUTSIDE(IN_CALLS) },
	{ COUNT, .bar = 6, .when = IN(LINES) | HAS_FIRST_LINE },
	{ COUNT, .bar = 12, .when = IN(LINES), .unless = HAS_FIRST_LINE },
	{ "hot", "", "Whether the count reaches LLVM's hot threshold", UNIT_FLAG, .width = 3,
	  .when = TRAIT_COUNTS, .unless = OUTSIDE(IN_CALLS | IN(LINES) | IN(COUNTERS)),
	  .value = hot_cell },
	{ "entry", "", "Whether this counter counts the calls of the function", UNIT_FLAG,
	  .width = 5, .when = IN(COUNTERS), .value = entry_cell },
	{ "file", .unit = UNIT_TEXT, FOR_DATA, .when = IN(COUNTERS), .appended = true,
	  .value = counter_file_cell },
	{ "line", .audience = FOR_DATA, .when = IN(COUNTERS), .rising = true, .appended = true,
	  .value = counter_line_cell },
	{ "line", "Line", "The counter's file and line. Press e to open it in your editor.",
	  UNIT_WORD, FOR_PEOPLE, .when = IN(COUNTERS), .unless = NO_COUNTER_LINES, .rising = true,
	  .value = counter_line_cell, .draw = draw_counter_place },
	{ "exact", .unit = UNIT_FLAG, FOR_DATA, .when = HAS_ESTIMATES, .appended = true,
	  .value = exact_cell },

	/* Call sites and lines. */
	{ "how", "How", "Whether the callee was inlined or called at this call site", UNIT_WORD,
	  .width = 7, .unless = OUTSIDE(IN_CALLS | IN(PATH)), .value = how_cell },
	{ "should_inline", "Hint", "Whether the profile tells the compiler to inline this call",
	  UNIT_FLAG, .width = 6, .when = PREINLINED, .unless = OUTSIDE(IN_CALLS),
	  .value = should_inline_cell },
	{ "offset", "Offset",
	  "The line, counted from the function's first line, and then its discriminator or column",
	  UNIT_SIGNED, .width = 7, .unless = OUTSIDE(IN_SITES) | TRAIT_PROBES, .rising = true,
	  .value = offset_cell },
	{ "probe", "Probe",
	  "The id of the pseudo probe of a block or a call. Probe 1 is the function's entry.",
	  UNIT_SIGNED, .width = 7, .when = TRAIT_PROBES, .unless = OUTSIDE(IN_SITES),
	  .rising = true, .value = offset_cell },
	{ "discriminator", .audience = FOR_DATA, .unless = OUTSIDE(IN_SITES) | TRAIT_COLUMNS,
	  .value = section_discriminator_cell },
	{ "column", .audience = FOR_DATA, .when = TRAIT_COLUMNS, .unless = OUTSIDE(IN_SITES),
	  .value = section_discriminator_cell },
	{ "line", "Line",
	  "The line number in the source file. Code that the compiler generated has none.",
	  .width = 5, .expendable = 1, .when = HAS_FIRST_LINE,
	  .unless = OUTSIDE(IN(CALLEES) | IN(LINES)) | TRAIT_PROBES, .rising = true,
	  .value = line_cell },
	{ "line", "Line", "The line of the call, in the caller's source file. Press e to open it.",
	  .audience = FOR_PEOPLE, .width = 5, .expendable = 1,
	  .when = IN(CALLERS) | HAS_CALLER_LINES, .rising = true, .value = caller_line_cell },
	{ "calls", "Calls", "The number of sampled calls to this target", .width = 7,
	  .when = IN(LINES), .hidden_if = NO_LINE_TARGETS, .value = calls_cell },

	{ NAME("Target"), .when = IN(LINES), .hidden_if = NO_LINE_TARGETS },
	{ NAME("Target"), .when = IN(INDIRECT_CALLS) },
	{ NAME("Vtable"), .when = IN(VTABLES) },
	{ NAME("Callee"), .when = IN(CALLEES) },
	{ NAME("Caller"), .unless = OUTSIDE(IN(CALLERS) | IN(INDIRECT_CALLERS)) },
	{ NAME("Function"), .when = IN(HOSTS) },
	{ NAME("Within"), .when = IN(PATH) },
};

struct table *page_add_relations(struct view *view, struct section section, size_t count)
{
	const struct page *page = view->state;
	const struct function_details *details = &page->details[SIDE_NEW];
	uint64_t conditions =
		page_traits(page) | (page->sides[SIDE_NEW].place.line ? HAS_FIRST_LINE : 0) |
		(details->has_inclusive ? HAS_INCLUSIVE : 0) |
		(page->caller_lines ? HAS_CALLER_LINES : 0) |
		(page_traits(page) & TRAIT_STACKS ? 0 : NO_WEIGHTS) |
		(details->preinlined ? PREINLINED : 0) |
		(details->tables[DETAIL_LINE_TARGETS].rows.len ? 0 : NO_LINE_TARGETS) |
		(details->counter_places.len ? 0 : NO_COUNTER_LINES) |
		(details->records.len > 1 ? 0 : ONE_RECORD) |
		(details->tables[section.table].flags & RELATION_ESTIMATED ? HAS_ESTIMATES : 0);

	return page_add_table(
		view, section,
		(struct table){ .count = count, COLUMNS(columns), .conditions = conditions });
}
