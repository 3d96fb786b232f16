/* Reads the rows of a section, for one profile or two: their names, sizes, links and sites. */
#include <inttypes.h>

#include "ui/document/figures.h"
#include "ui/views/compare/cells.h"
#include "ui/views/page/parts.h"

const struct relation *section_relation(const struct row *row)
{
	const struct section *section = row->data;

	if (section->pairs)
		return section->pairs->rows.at[row->item].sides[section_leading_side(row)].first;
	return section->lines ? section->lines[row->item].line : &section->rows[row->item];
}

/* Returns the relation that has the row's name on one side, or NULL. */
static const struct relation *named_relation(const struct row *row, enum side_index side)
{
	const struct section *section = row->data;

	if (section->pairs)
		return section->pairs->rows.at[row->item].sides[side].first;
	if (side == SIDE_BASE)
		return NULL;
	return section->lines ? section->lines[row->item].target : &section->rows[row->item];
}

struct cell section_name_cell(const struct row *row)
{
	enum side_index side = section_leading_side(row);
	const struct relation *relation = named_relation(row, side);

	return page_name_cell(((const struct section *)row->data)->page, side,
			      relation ? relation->key.name : NONE);
}

struct cell section_discriminator_cell(const struct row *row)
{
	return cell_count(section_relation(row)->key.site.discriminator);
}

struct cell section_size_cell(const struct row *row)
{
	const struct relation *bucket = section_relation(row);
	uint64_t size = row->argument ? bucket->max_size : bucket->min_size;

	return known_if((bucket->flags & RELATION_HAS_COUNT) &&
				!(row->argument && size == UINT64_MAX),
			cell_count(size));
}

struct cell section_bucket_cell(const struct row *row)
{
	const struct relation *bucket = section_relation(row);
	struct cell cell = cell_count(bucket->min_size);

	if (!(bucket->flags & RELATION_HAS_COUNT))
		return cell_word("(nothing recorded)", 0, STYLE_DIM);
	buffer_decimal(row->scratch, bucket->min_size);
	if (bucket->max_size == UINT64_MAX)
		buffer_add(row->scratch, TEXT(" or more"));
	else if (bucket->max_size != bucket->min_size)
		buffer_printf(row->scratch, " to %" PRIu64, bucket->max_size);
	cell.text = buffer_text(row->scratch);
	return cell;
}

struct cell page_count_cell(const struct page *page, const struct row *row, struct cell count,
			    bool estimated)
{
	if (count.known && page->heat && count_is_hot(page->heat, count.count))
		count.style = STYLE_HOT;
	if (count.known && estimated)
		count.text = cell_estimate_unless(row, count.count, false).text;
	return count;
}

const char *how_word(unsigned flags)
{
	if (flags & RELATION_INLINED)
		return flags & RELATION_CALLED ? "both" : "inlined";
	return flags & RELATION_CALLED ? "called" : NULL;
}

struct link page_link(const struct page *page, enum detail_table table, const struct relation *row)
{
	if (!row || row->key.name == NONE)
		return (struct link){ 0 };

	bool at_site = (table == DETAIL_CALLERS || table == DETAIL_HOSTS || table == DETAIL_PATH) &&
		       !(row->flags & RELATION_NO_SITE);
	struct link link =
		link_to_function((struct name_ref){ page->catalogs[SIDE_NEW], row->key.name },
				 row->copy, at_site ? &row->key.site : NULL);

	link.in_heap = page->in_heap;
	return link;
}

static struct link row_link(const struct row *row)
{
	const struct section *section = row->data;

	if (section->pairs)
		return (struct link){ .name = section_name_cell(row).name,
				      .in_heap = section->page->in_heap };
	return page_link(section->page, section->table, named_relation(row, SIDE_NEW));
}

struct table *page_add_table(struct view *view, struct section section, struct table model)
{
	static const char *const ids[DETAIL_TABLES] = {
		[DETAIL_COUNTERS] = "counters",
		[DETAIL_LINES] = "lines",
		[DETAIL_LINE_TARGETS] = "targets",
		[DETAIL_INDIRECT_CALLS] = "targets",
		[DETAIL_VTABLES] = "vtables",
		[DETAIL_SIZES] = "sizes",
		[DETAIL_CALLEES] = "callees",
		[DETAIL_CALLERS] = "callers",
		[DETAIL_INDIRECT_CALLERS] = "callers",
		[DETAIL_HOSTS] = "hosts",
		[DETAIL_PATH] = "path",
	};
	struct section *data = document_array(&view->document, 1, sizeof *data);
	bool probes = section.table == DETAIL_LINES && (model.conditions & TRAIT_PROBES);

	if (!data)
		return NULL;
	*data = section;
	data->page = view->state;
	model.id = probes ? "probes" : ids[section.table];
	model.data = data;
	model.link = row_link;
	model.appended = !section.pairs && (model.conditions & TRAIT_COUNTERS) &&
			 (section.table == DETAIL_CALLERS || section.table == DETAIL_CALLEES ||
			  section.table == DETAIL_HOSTS);
	model.conditions |= (uint64_t)FIRST_CONDITION << section.table;
	return document_table(&view->document, model);
}

bool page_selected_site(const struct view *view, enum side_index *side, struct location *site)
{
	struct row row = { 0 };
	const struct table *table = view_selected(view, &row.item);

	if (!table || table->link != row_link)
		return false;

	const struct section *section = row.data = table->data;

	/* A paired callee is summed over its sites. */
	if (section->table != DETAIL_LINES && (section->table != DETAIL_CALLEES || section->pairs))
		return false;
	*side = section_leading_side(&row);
	*site = section_relation(&row)->key.site;
	return true;
}

unsigned section_site_traits(const struct row *row, enum side_index side)
{
	const struct section *section = row->data;
	unsigned traits = section->page->sides[side].set->traits;

	if (section_relation(row)->record)
		return 0;
	return traits & TRAIT_COUNTERS ? traits | TRAIT_LINES : traits;
}

const struct source_place *section_counter_place(const struct row *row)
{
	const struct section *section = row->data;
	const struct function_details *details = &section->page->details[SIDE_NEW];

	if (section->table != DETAIL_COUNTERS || section->pairs || !details->counter_places.len)
		return NULL;

	const struct source_place *place =
		&details->counter_places
			 .at[section_relation(row) - details->tables[DETAIL_COUNTERS].rows.at];

	return place->line ? place : NULL;
}

const struct source_place *page_selected_counter(const struct view *view)
{
	struct row row = { 0 };
	const struct table *table = view_selected(view, &row.item);

	if (!table || table->link != row_link)
		return NULL;
	row.data = table->data;
	return section_counter_place(&row);
}
