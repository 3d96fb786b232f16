#include "ui/views/page/relation_table.h"
#include "ui/document/figures.h"

struct relation_table {
	const struct page *page;
	struct relation_section section;
	/* With COLUMN_CALLS only. `target` is NULL on a line without any. */
	struct line_row {
		const struct relation *line, *target;
	} * lines;
};

static const struct relation *relation_of(const struct row *row)
{
	const struct relation_table *table = row->data;

	return table->lines ? table->lines[row->item].line
			    : &table->section.relations->rows.at[row->item];
}

/* The one that has the row's name, or NULL. */
static const struct relation *named_relation(const struct row *row)
{
	const struct relation_table *table = row->data;

	return table->lines ? table->lines[row->item].target : relation_of(row);
}

static const struct page_subject *subject_of(const struct row *row)
{
	return &((const struct relation_table *)row->data)->page->subject;
}

static struct cell weight_cell(const struct row *row)
{
	const struct relation_table *table = row->data;

	if (!(relation_of(row)->flags & RELATION_HAS_WEIGHT))
		return (struct cell){ 0 };
	return cell_part(relation_of(row)->weight, table->section.whole);
}

static struct cell count_cell(const struct row *row)
{
	const struct relation_table *table = row->data;
	const struct relation *relation = relation_of(row);
	bool repeats = table->lines && row->item && table->lines[row->item - 1].line == relation;

	if (!(relation->flags & RELATION_HAS_COUNT) || repeats)
		return (struct cell){ 0 };
	return cell_hot(cell_part(relation->count, table->section.relations->most_count),
			subject_of(row)->heat);
}

static struct cell hot_cell(const struct row *row)
{
	struct cell count = count_cell(row);

	return count.known ? cell_mark(count.style == STYLE_HOT, STYLE_HOT) : count;
}

static struct cell how_cell(const struct row *row)
{
	static const char *const words[] = {
		[RELATION_INLINED] = "inlined",
		[RELATION_CALLED] = "called",
		[RELATION_INLINED | RELATION_CALLED] = "both",
	};
	unsigned how = relation_of(row)->flags & (RELATION_INLINED | RELATION_CALLED);

	return cell_word(words[how], how, how == RELATION_INLINED ? STYLE_DIM : STYLE_PLAIN);
}

static struct cell should_inline_cell(const struct row *row)
{
	unsigned flags = relation_of(row)->flags;
	struct cell cell = cell_mark(flags & RELATION_SHOULD_INLINE,
				     flags & RELATION_CALLED ? STYLE_WARNING : STYLE_DIM);

	if (cell.count)
		cell.text = TEXT("inline");
	return cell;
}

static struct cell offset_cell(const struct row *row)
{
	struct location site = relation_of(row)->key.site;
	const struct page_subject *subject = subject_of(row);
	struct cell cell =
		cell_integer(subject->probes ? (int64_t)site.offset : location_lines(site));

	buffer_add(row->scratch, text_of(figure_site(site, study_traits(subject->study)).text));
	cell.text = buffer_text(row->scratch);
	return cell;
}

static struct cell discriminator_cell(const struct row *row)
{
	return cell_count(relation_of(row)->key.site.discriminator);
}

static struct cell line_cell(const struct row *row)
{
	uint32_t line = source_line_of(subject_of(row)->place, relation_of(row)->key.site);
	struct cell cell = cell_printf(row, "%u", line);

	cell.count = line;
	return line ? cell : (struct cell){ .text = TEXT("none"), .style = STYLE_DIM };
}

static struct cell calls_cell(const struct row *row)
{
	return named_relation(row) ? cell_count(named_relation(row)->count) : (struct cell){ 0 };
}

static struct cell name_cell(const struct row *row)
{
	const struct relation *relation = named_relation(row);

	return cell_name(subject_of(row)->name.catalog, relation ? relation->key.name : NONE);
}

static void draw_allocation(const struct row *row, struct line *line, int width)
{
	if (subject_of(row)->data == DATA_HEAP && relation_of(row)->key.name == NONE)
		line_puts(line, STYLE_DIM, "(allocates)");
}

static struct link row_link(const struct row *row)
{
	const struct relation_table *table = row->data;
	const struct relation *relation = named_relation(row);

	if (!relation || relation->key.name == NONE)
		return (struct link){ 0 };
	return page_link_in_heap(table->section.link(table->page, relation),
				 table->page->heap_study);
}

enum {
	COLUMN_SHOULD = COLUMN_CALLS << 1,
	COLUMN_LINE = COLUMN_CALLS << 2,
};

/* A column's argument says which of the section's columns it belongs to. */
static const struct column columns[] = {
	{ "weight", "Share", "Its part of the function's total", UNIT_WEIGHT, .width = 7, .bar = 6,
	  .argument = COLUMN_WEIGHT, .value = weight_cell },
	{ "share", NULL, NULL, UNIT_SHARE, FOR_DATA, .argument = COLUMN_WEIGHT,
	  .value = weight_cell },
	{ "count", "Count", "How often it was sampled; for an inlined copy, at its entry",
	  UNIT_COUNT, .width = 7, .argument = COLUMN_COUNT, .value = count_cell },
	{ "hot", "", "Whether the count reaches LLVM's hot threshold", UNIT_FLAG, .width = 3,
	  .argument = COLUMN_COUNT, .value = hot_cell },
	{ "how", "How", "Whether it was inlined or called there", UNIT_WORD, .width = 7,
	  .argument = COLUMN_HOW, .value = how_cell },
	{ "should_inline", "Should", "The profile's \"should be inlined\" attribute", UNIT_FLAG,
	  .width = 6, .argument = COLUMN_SHOULD, .value = should_inline_cell },
	{ "offset", "Offset", "Lines below the function's first, and the discriminator or column",
	  UNIT_SIGNED, .width = 7, .rising = true, .argument = COLUMN_SITE, .value = offset_cell },
	{ "discriminator", NULL, NULL, UNIT_COUNT, FOR_DATA, .argument = COLUMN_SITE,
	  .value = discriminator_cell },
	{ "line", "Line", "Its number in the file; code that the compiler made has none",
	  UNIT_COUNT, .width = 5, .expendable = 1, .rising = true, .argument = COLUMN_LINE,
	  .value = line_cell },
	{ "calls", "Calls", "Sampled calls to this target", UNIT_COUNT, .width = 7,
	  .argument = COLUMN_CALLS, .value = calls_cell },
	{ "name", NULL, "Enter opens its page", UNIT_NAME, .argument = COLUMN_NAME,
	  .value = name_cell, .draw = draw_allocation },
};

static struct column adapt(struct column column, const struct relation_table *table)
{
	const struct page_subject *subject = &table->page->subject;

	if (column.value == name_cell)
		column.title = table->section.name_title;
	if (column.value == count_cell && table->lines)
		column.bar = subject->place.line ? 6 : 12; /* leaves room for the line */
	if (column.value == weight_cell && (table->section.columns & COLUMN_COUNT))
		column.bar = MIN(column.bar, 4);
	if (column.value == weight_cell && subject->in_bytes) {
		column.in_bytes = true;
		column.width = 8;
	}
	if (column.value == discriminator_cell && subject->data == DATA_HEAP)
		column.id = "column";
	if (column.value == offset_cell && subject->probes) {
		column.id = "probe";
		column.title = "Probe";
		column.help = "The id of a block or a call; 1 is the entry";
	}
	return column;
}

/* Both the lines and their targets rise by site. Returns how many rows they make. */
static size_t join_targets(struct relation_table *table, struct document *document)
{
	const struct usage *usage = &table->page->usage;
	size_t count = 0;

	table->lines = document_array(document, usage->lines.rows.len + usage->targets.rows.len,
				      sizeof *table->lines);
	for (size_t i = 0, next = 0; table->lines && i < usage->lines.rows.len; i++) {
		const struct relation *line = &usage->lines.rows.at[i];
		size_t first = count;

		while (next < usage->targets.rows.len &&
		       location_key(usage->targets.rows.at[next].key.site) ==
			       location_key(line->key.site))
			table->lines[count++] =
				(struct line_row){ line, &usage->targets.rows.at[next++] };
		if (count == first)
			table->lines[count++] = (struct line_row){ line };
	}
	return count;
}

struct table *page_add_relations(struct view *view, struct relation_section section)
{
	const struct page *page = view->state;
	struct document *document = &view->document;
	struct relation_table *data = document_array(document, 1, sizeof *data);
	unsigned wanted = section.columns;

	if (!data)
		return NULL;
	*data = (struct relation_table){ page, section };
	if ((wanted & COLUMN_HOW) && (wanted & COLUMN_COUNT) &&
	    (page->subject.side->profile->samples.flags & SAMPLES_PREINLINED))
		wanted |= COLUMN_SHOULD;
	if (section.own_sites && page->subject.place.line && !page->subject.probes)
		wanted |= COLUMN_LINE;

	size_t count =
		wanted & COLUMN_CALLS ? join_targets(data, document) : section.relations->rows.len;
	struct table *table = document_table(document, section.id, data, count, NULL, 0);

	for (size_t i = 0; table && i < COUNT_OF(columns); i++) {
		struct column column = adapt(columns[i], data);

		if (data->lines && !page->usage.targets.rows.len &&
		    (column.argument & (COLUMN_CALLS | COLUMN_NAME)))
			column.audience = FOR_DATA;
		if ((wanted & column.argument) &&
		    !table_add_columns(table, &column, 1, document->job))
			return NULL;
	}
	if (!table)
		return NULL;
	table->link = row_link;
	table->sort = section.sort;
	return table;
}

bool page_selected_site(const struct view *view, struct name_ref *function, struct location *site)
{
	struct row row = { 0 };
	const struct table *table = view_selected(view, &row.item);

	if (!table || table->link != row_link)
		return false;

	const struct relation_table *data = row.data = table->data;

	if (!data->section.own_sites)
		return false;
	*function = data->page->subject.name;
	*site = relation_of(&row)->key.site;
	return true;
}
