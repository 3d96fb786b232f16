/* Converts a cell into the keys and values that CSV and JSON print. */
#include "ui/reports/fields.h"

#include <inttypes.h>
#include <math.h>

#define REAL_FORMAT "%.15g"

static struct field hex_field(struct buffer *digits, uint64_t value)
{
	buffer_printf(digits, "0x%016" PRIx64, value);
	return (struct field){ buffer_text(digits) };
}

static struct field name_field(struct buffer *digits, struct name_ref name, struct text shown,
			       size_t index)
{
	if (index == NAME_DISPLAY)
		return (struct field){ shown };
	if (!name.catalog)
		return (struct field){ 0 };
	if (index == NAME_GUID)
		return hex_field(digits, names_guid(catalog_names(name.catalog), name.id));
	return (struct field){ names_text(catalog_names(name.catalog), name.id) };
}

static struct field field_of(struct buffer *digits, enum unit unit, struct cell cell,
			     struct text shown, size_t index)
{
	digits->len = 0;
	if (!cell.known)
		return (struct field){ 0 };
	switch (unit) {
	case UNIT_COUNT:
	case UNIT_BYTES:
	case UNIT_WEIGHT:
		buffer_decimal(digits, cell.count);
		break;
	case UNIT_SHARE:
	case UNIT_RUNNING:
		buffer_printf(digits, REAL_FORMAT, share_of(cell.count, cell.whole));
		break;
	case UNIT_SIGNED:
		buffer_printf(digits, "%" PRId64, cell.integer);
		break;
	case UNIT_HEX:
		return hex_field(digits, cell.count);
	case UNIT_FLAG:
		return (struct field){ cell.count ? TEXT("true") : TEXT("false"), .literal = true };
	case UNIT_WORD:
	case UNIT_TEXT:
		return (struct field){ cell.text };
	case UNIT_NAME:
		return name_field(digits, cell.name, shown, index);
	default:
		if (!isfinite(cell.real))
			return (struct field){ 0 };
		buffer_printf(digits, REAL_FORMAT, cell.real);
	}
	return (struct field){ buffer_text(digits), .literal = true };
}

struct field field_of_row(const struct report *report, const struct row_labels *labels,
			  const struct column *column, size_t position, size_t index)
{
	struct text shown = { 0 };

	if (column->unit == UNIT_NAME)
		shown = row_labels_get(labels, column, position);
	return field_of(report->digits, column->unit, table_cell(labels->table, column, position),
			shown, index);
}

struct field field_of_fact(const struct report *report, const struct block *fact, size_t index)
{
	struct name_ref name = fact->cell.name;
	struct text shown = fact->cell.text;

	if (name.catalog)
		shown = catalog_display(name.catalog, name.id, report->cell_format.form);
	return field_of(report->digits, fact->unit, fact->cell, shown, index);
}
