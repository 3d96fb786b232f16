/* Chooses a table's columns, and reads its cells and links. */
#include "ui/document/table.h"

#include <stdio.h>

#include "src/base/number.h"
#include "ui/document/figures.h"
#include "ui/document/order.h"

bool table_choose_columns(struct table *table)
{
	for (size_t i = 0; i < table->choice_count; i++) {
		struct column column = table->choices[i];

		if ((column.when & ~table->conditions) || (column.unless & table->conditions))
			continue;
		if (column.hidden_if & table->conditions)
			column.audience = FOR_DATA;
		if (column.width_for)
			column.width = column.width_for(table->data, column.argument);
		column.in_bytes = table->conditions & TRAIT_BYTES;
		if (!vec_push(&table->columns, column))
			return false;
	}
	return true;
}

bool table_is_for_people(const struct table *table)
{
	for (size_t i = 0; i < table->columns.len; i++)
		if (table->columns.at[i].audience != FOR_DATA)
			return true;
	return false;
}

const struct column *table_column(const struct table *table, const char *id)
{
	for (size_t i = 0; id && i < table->columns.len; i++)
		if (table->columns.at[i].id && !strcmp(table->columns.at[i].id, id))
			return &table->columns.at[i];
	return NULL;
}

struct field_key field_key(const char *id, size_t index)
{
	const char *part = index == NAME_GUID ? "guid" : "display";
	struct field_key key;

	if (index == NAME_STORED || !strcmp(id, "name"))
		snprintf(key.text, sizeof key.text, "%s", index == NAME_STORED ? id : part);
	else
		snprintf(key.text, sizeof key.text, "%s_%s", id, part);
	return key;
}

void table_free(struct table *table)
{
	vec_free(&table->columns);
	order_free(table->order);
	table->order = NULL;
}

struct row table_row(const struct table *table, const struct column *column, size_t position)
{
	return order_row(table, column, table_item(table, position));
}

/* The sums are kept, so that scrolling does not add up all rows above again. */
static uint64_t running_sum(const struct table *table, const struct column *column, size_t position)
{
	struct order *order = table->order;
	size_t next = MIN(order->running.len, position + 1);
	uint64_t sum = next ? order->running.at[next - 1] : 0;

	for (; next <= position; next++) {
		struct row row = table_row(table, column, next);

		sum = saturating_add(sum, column->value(&row).count);
		if (order->running.len == next)
			(void)vec_push(&order->running, sum);
	}
	return sum;
}

struct cell table_cell(const struct table *table, const struct column *column, size_t position)
{
	if (!column->value)
		return (struct cell){ 0 };

	uint64_t sum = column->unit == UNIT_RUNNING ? running_sum(table, column, position) : 0;
	struct row row = table_row(table, column, position);
	struct cell cell = column->value(&row);

	if (column->unit == UNIT_RUNNING)
		cell.count = sum;
	return cell;
}

struct name_ref table_item_name(const struct table *table, size_t item)
{
	for (size_t i = 0; i < table->columns.len; i++) {
		const struct column *column = &table->columns.at[i];

		if (column->unit != UNIT_NAME || !column->value)
			continue;

		struct row row = order_row(table, column, item);
		struct cell cell = column->value(&row);

		if (cell.name.catalog)
			return cell.name;
	}
	return (struct name_ref){ 0 };
}

struct link table_item_link(const struct table *table, size_t item)
{
	struct row row = order_row(table, NULL, item);

	return table->link ? table->link(&row)
			   : (struct link){ .name = table_item_name(table, item) };
}

struct cell cell_printf(const struct row *row, const char *format, ...)
{
	va_list arguments;

	row->scratch->len = 0;
	va_start(arguments, format);
	buffer_vprintf(row->scratch, format, arguments);
	va_end(arguments);
	return cell_text(buffer_text(row->scratch));
}

struct cell cell_estimate_unless(const struct row *row, uint64_t count, bool exact)
{
	struct cell cell = cell_count(count);

	if (!exact)
		cell.text = cell_printf(row, "~%s", figure_compact(count).text).text;
	return cell;
}
