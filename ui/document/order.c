/* Filters and sorts a table's items, only as far as its rows are needed. */
#include "ui/document/order.h"

#include <math.h>

#include "src/base/number.h"

enum {
	/* Selecting the first rows is quicker than sorting if they are at most 1/64 of all. */
	SHORTLIST_PART = 64,
};

void order_free(struct order *order)
{
	if (!order)
		return;
	vec_free(&order->kept);
	vec_free(&order->running);
	buffer_free(&order->scratch);
	free(order->sorted);
	free(order);
}

struct row order_row(const struct table *table, const struct column *column, size_t item)
{
	table->order->scratch.len = 0;
	return (struct row){ table->data, item, column ? column->argument : 0,
			     &table->order->scratch };
}

static bool is_name_key(const struct column *column, const char *key, size_t field)
{
	return column->unit == UNIT_NAME && !strcmp(key, field_key(column->id, field).text);
}

const struct column *table_sort_column(const struct table *table, const char *key)
{
	for (size_t i = 0; key && i < table->columns.len; i++) {
		const struct column *column = &table->columns.at[i];

		if (column->id && column->value &&
		    (!strcmp(column->id, key) || is_name_key(column, key, NAME_GUID) ||
		     is_name_key(column, key, NAME_DISPLAY)))
			return column;
	}
	return NULL;
}

bool table_sorts_descending(const struct table *table, const struct column *column)
{
	bool rises = column->rising || column->unit == UNIT_TEXT || column->unit == UNIT_NAME;

	return rises == table->reverse;
}

size_t table_rows(const struct table *table)
{
	return table->keep && table->order ? table->order->kept.len : table->count;
}

static size_t kept_item(const struct table *table, size_t index)
{
	return table->keep ? table->order->kept.at[index] : index;
}

static bool is_sorted_here(const struct table *table)
{
	return table->sort && !table->own_order;
}

size_t table_arranged_rows(const struct table *table)
{
	return is_sorted_here(table) ? table->order->arranged : table_rows(table);
}

/* Returns an integer that sorts as the number does. */
static uint64_t real_key(double real)
{
	uint64_t bits;

	memcpy(&bits, &real, sizeof bits);
	return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

static inline uint64_t rising_key(enum unit unit, const struct cell *cell)
{
	switch (unit) {
	case UNIT_SHARE:
		return real_key(share_of(cell->count, cell->whole));
	case UNIT_SIGNED:
		return cell->count ^ UINT64_C(1) << 63;
	case UNIT_DELTA:
		return real_key(fabs(cell->real));
	case UNIT_REAL:
	case UNIT_REAL_BYTES:
	case UNIT_MILLISECONDS:
	case UNIT_FRACTION:
		return real_key(cell->real);
	case UNIT_NAME:
		return cell->name.catalog
			       ? names_guid(catalog_names(cell->name.catalog), cell->name.id)
			       : 0;
	default:
		return cell->count;
	}
}

/* What is unknown comes last in both directions. */
static inline struct sort_item keyed(const struct table *table, const struct column *column,
				     bool descending, size_t index)
{
	struct row row = order_row(table, column, kept_item(table, index));
	struct cell cell = column->value(&row);
	uint64_t key = rising_key(column->unit, &cell);

	if (!cell.known)
		return (struct sort_item){ UINT64_MAX, (uint32_t)row.item };
	key = MIN(key, UINT64_MAX - 1);
	return (struct sort_item){ descending ? UINT64_MAX - 1 - key : key, (uint32_t)row.item };
}

static bool sort_numbers(const struct table *table, const struct column *column,
			 struct sort_item *sorted, size_t wanted, struct job *job)
{
	struct shortlist list = { sorted, 0, wanted };
	bool descending = table_sorts_descending(table, column);
	size_t rows = table_rows(table);

	for (size_t i = 0; i < rows; i++) {
		if (!job_tick(job, "Sorting", i, rows))
			return false;

		struct sort_item item = keyed(table, column, descending, i);

		if (wanted < rows)
			shortlist_offer(&list, item);
		else
			sorted[i] = item;
	}
	shortlist_finish(&list);
	return wanted < rows || sort_by_key(sorted, rows, job);
}

static struct text text_at(const void *texts, uint32_t index)
{
	return ((const struct text *)texts)[index];
}

static bool collect_texts(const struct table *table, const struct column *column,
			  struct text *texts, struct arena *arena, struct job *job)
{
	enum name_form form = table->order->form;
	size_t rows = table_rows(table);

	for (size_t i = 0; i < rows; i++) {
		struct row row = order_row(table, column, kept_item(table, i));
		struct cell cell = column->value(&row);
		struct catalog *catalog = cell.name.catalog;

		if (!job_tick(job, "Sorting", i, rows) ||
		    (!i && catalog && !catalog_expect(catalog, form, rows, job)))
			return false;
		texts[i] = catalog ? catalog_display(catalog, cell.name.id, form)
				   : arena_copy(arena, cell.text);
		if (!texts[i].at)
			return job_no_memory(job);
	}
	return true;
}

static bool sort_texts(const struct table *table, const struct column *column,
		       struct sort_item *sorted, size_t wanted, struct job *job)
{
	size_t rows = table_rows(table);
	struct text *texts = array_new(rows, sizeof *texts);
	struct arena arena = { 0 };

	for (uint32_t i = 0; i < rows; i++)
		sorted[i].id = i;

	bool ok = (texts || job_no_memory(job)) &&
		  collect_texts(table, column, texts, &arena, job) &&
		  select_by_text(sorted, rows, wanted, table_sorts_descending(table, column),
				 text_at, texts, job);

	for (size_t i = 0; ok && i < wanted; i++)
		sorted[i].id = (uint32_t)kept_item(table, sorted[i].id);
	free(texts);
	arena_free(&arena);
	return ok;
}

bool table_is_sorted_by_text(const struct table *table)
{
	const struct column *column = table_sort_column(table, table->sort);

	return column &&
	       (column->unit == UNIT_TEXT ||
		(column->unit == UNIT_NAME && !is_name_key(column, table->sort, NAME_GUID)));
}

static bool sort_rows(const struct table *table, size_t wanted, struct job *job)
{
	const struct column *column = table_sort_column(table, table->sort);
	struct order *order = table->order;
	size_t rows = table_rows(table);

	if (!column)
		return job_fail(job, PGO_ERR_NOT_FOUND, "there is no column %s", table->sort);

	bool by_text = table_is_sorted_by_text(table);

	if (wanted > rows / SHORTLIST_PART)
		wanted = rows;

	struct sort_item *sorted = array_new(by_text ? rows : wanted, sizeof *sorted);

	if (!sorted)
		return job_no_memory(job);
	if (!(by_text ? sort_texts(table, column, sorted, wanted, job)
		      : sort_numbers(table, column, sorted, wanted, job))) {
		free(sorted);
		return false;
	}
	free(order->sorted);
	order->sorted = sorted;
	order->arranged = wanted;
	return true;
}

static bool filter_items(const struct table *table, struct job *job)
{
	struct order *order = table->order;

	order->kept.len = 0;
	for (uint32_t item = 0; item < table->count; item++) {
		if (!job_tick(job, "Filtering", item, table->count))
			return false;
		if (table->keep(table->data, item) && !vec_push(&order->kept, item))
			return job_no_memory(job);
	}
	order->filtered = true;
	return true;
}

bool table_arrange(struct table *table, enum name_form form, size_t rows, struct job *job)
{
	if (!table->order && !(table->order = array_new(1, sizeof *table->order)))
		return job_no_memory(job);
	table->order->form = form;
	if (table->keep && !table->order->filtered && !filter_items(table, job))
		return false;
	return table_arranged_rows(table) >= MIN(rows, table_rows(table)) ||
	       sort_rows(table, rows, job);
}

size_t table_item(const struct table *table, size_t position)
{
	if (!is_sorted_here(table))
		return kept_item(table, table->reverse && !table->own_order
						? table_rows(table) - 1 - position
						: position);
	if (position >= table->order->arranged && !sort_rows(table, SIZE_MAX, &(struct job){ 0 }))
		return kept_item(table, position);
	return table->order->sorted[position].id;
}

bool table_find(struct table *table, struct name_ref name, size_t *position, struct job *job)
{
	size_t rows = table_rows(table);
	VEC(uint32_t) items = { 0 };

	/* Search in the items' own order, since the sorted order would miss the cache each time. */
	for (size_t i = 0; i < rows && items.len < 16 && job_tick(job, "Searching", i, rows); i++) {
		struct name_ref there = table_item_link(table, kept_item(table, i)).name;

		if (there.catalog == name.catalog && there.id == name.id &&
		    !vec_push(&items, (uint32_t)kept_item(table, i)))
			job_no_memory(job);
	}

	bool found = false;

	for (size_t at = 0; items.len && !found && at < rows && job_ok(job); at++) {
		if (at == table_arranged_rows(table) && !sort_rows(table, SIZE_MAX, job))
			break;
		for (size_t i = 0; i < items.len; i++)
			found |= items.at[i] == table_item(table, at);
		*position = at;
	}
	vec_free(&items);
	return found;
}
