/* A counter record's indirect calls, memory sizes and vtables, and the function's own callers. */
#include "ui/document/figures.h"
#include "ui/views/page/parts.h"

struct site_table {
	const struct page *page;
	const struct counter_set *set;
	const site_values *rows;
	bool old_buckets;
};

static const struct site_value *value_of(const struct row *row)
{
	return &((const struct site_table *)row->data)->rows->at[row->item];
}

static struct catalog *catalog_of(const struct row *row)
{
	return ((const struct site_table *)row->data)->page->subject.name.catalog;
}

static struct cell hash_cell(const struct row *row)
{
	return cell_count(value_of(row)->record->hash);
}

static struct cell site_cell(const struct row *row)
{
	return cell_count(value_of(row)->site);
}

static struct cell count_cell(const struct row *row)
{
	const struct site_value *value = value_of(row);

	return value->value ? cell_part(value->value->count, value->site_total)
			    : (struct cell){ 0 };
}

static struct cell dominant_cell(const struct row *row)
{
	return cell_mark(site_value_dominates(value_of(row)), STYLE_HOT);
}

static struct cell target_cell(const struct row *row)
{
	const struct value *value = value_of(row)->value;

	return cell_name(catalog_of(row), value ? (name_id)value->value : NONE);
}

static void draw_absence(const struct row *row, struct line *line, int width)
{
	if (!value_of(row)->value)
		line_puts(line, STYLE_DIM, "(nothing recorded)");
	else if (!target_cell(row).known)
		line_puts(line, STYLE_DIM, "(unknown)");
}

static struct cell caller_cell(const struct row *row)
{
	return cell_name(catalog_of(row), value_of(row)->record->name);
}

static struct link caller_link(const struct row *row)
{
	const struct site_table *table = row->data;

	return link_to_function(caller_cell(row).name,
				(uint32_t)(value_of(row)->record - table->set->records.at), NULL);
}

static struct cell min_size_cell(const struct row *row)
{
	return value_of(row)->value ? cell_count(value_of(row)->value->value) : (struct cell){ 0 };
}

static struct cell max_size_cell(const struct row *row)
{
	const struct site_table *table = row->data;
	struct cell cell = min_size_cell(row);

	cell.count = memop_bucket_end(cell.count, table->old_buckets);
	return cell.known && cell.count != UINT64_MAX ? cell : (struct cell){ 0 };
}

struct cell page_sizes_cell(const struct row *row, uint64_t min, uint64_t max)
{
	struct cell cell = cell_count(min);

	buffer_decimal(row->scratch, min);
	if (max == UINT64_MAX)
		buffer_add(row->scratch, TEXT(" or more"));
	else if (max != min)
		buffer_printf(row->scratch, " to %llu", (unsigned long long)max);
	cell.text = buffer_text(row->scratch);
	return cell;
}

static struct cell sizes_cell(const struct row *row)
{
	const struct site_table *table = row->data;
	const struct value *size = value_of(row)->value;

	if (!size)
		return cell_word("(nothing recorded)", 0, STYLE_DIM);
	return page_sizes_cell(row, size->value, memop_bucket_end(size->value, table->old_buckets));
}

static const struct column shared_columns[] = {
	{ "hash", "Hash", "The record that has the site", UNIT_HEX, FOR_DATA, .width = 18,
	  .value = hash_cell },
	{ "site", "Site", "Its place among the record's sites of this kind", UNIT_COUNT, .width = 4,
	  .rising = true, .value = site_cell },
	{ "count", "Count", "How often the site saw this value", UNIT_COUNT, .width = 11,
	  .value = count_cell },
	{ "share", "Share", "Its part of all that the site saw", UNIT_SHARE, .width = 6, .bar = 8,
	  .value = count_cell },
};

static const struct column name_columns[] = {
	{ "dominant", "", "It takes 80% of the site or more", UNIT_FLAG, .width = 8,
	  .value = dominant_cell },
	{ "name", "Target", "Enter opens its page", UNIT_NAME, .value = target_cell,
	  .draw = draw_absence },
};

static const struct column size_columns[] = {
	{ "bytes", "Bytes", "The sizes that share this bucket", UNIT_WORD, FOR_PEOPLE,
	  .rising = true, .value = sizes_cell },
	{ "min_size", NULL, NULL, UNIT_COUNT, FOR_DATA, .value = min_size_cell },
	{ "max_size", NULL, NULL, UNIT_COUNT, FOR_DATA, .value = max_size_cell },
};

/* NULL if there are no rows, or on failure. */
static struct table *add_sites(struct view *view, const struct counter_set *set,
			       const site_values *rows, const char *id, const char *heading)
{
	const struct page *page = view->state;
	struct document *document = &view->document;
	struct site_table *data = rows->len ? document_array(document, 1, sizeof *data) : NULL;

	if (!data)
		return NULL;

	bool sizes = rows->at->kind == VALUE_MEMOP_SIZE;

	*data = (struct site_table){
		page, set, rows, sizes && memop_buckets_are_old(page->subject.side->profile, set)
	};
	document_heading(document, "%s", heading);

	struct table *table = document_table(document, id, data, rows->len, shared_columns,
					     COUNT_OF(shared_columns));

	if (!table || !table_add_columns(table, sizes ? size_columns : name_columns,
					 sizes ? COUNT_OF(size_columns) : COUNT_OF(name_columns),
					 document->job))
		return NULL;
	if (sizes)
		table_column(table, "share")->bar = 20;
	if (page->records.records.len > 1 && rows != &page->records.callers)
		table_column(table, "hash")->audience = FOR_ALL;
	return table;
}

void page_add_value_sites(struct view *view, const struct counter_set *set)
{
	const struct function_records *found = &((const struct page *)view->state)->records;
	bool vtable = found->callers.len && found->callers.at->kind == VALUE_VTABLE;
	struct table *table;

	add_sites(view, set, &found->values[VALUE_CALL_TARGET], "targets", "Indirect calls");
	table = add_sites(view, set, &found->values[VALUE_VTABLE], "vtables", "Vtables");
	if (table)
		table_column(table, "name")->title = "Vtable";
	add_sites(view, set, &found->values[VALUE_MEMOP_SIZE], "sizes",
		  "Sizes of memory operations");
	table = add_sites(view, set, &found->callers, "callers",
			  vtable ? "Seen as a vtable by" : "Called indirectly by");
	if (!table)
		return;
	*table_column(table, "name") = (struct column){ "name", "Caller", "Enter opens its page",
							UNIT_NAME, .value = caller_cell };
	table->link = caller_link;
}
