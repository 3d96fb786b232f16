#include "ui/reports/fields.h"

enum {
	NAME_STORED,
	NAME_GUID,
	NAME_DISPLAY,
};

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

static struct field text_field(struct text text)
{
	return (struct field){ text.at ? FIELD_TEXT : FIELD_NULL, .text = text };
}

static struct field name_field(struct name_ref name, struct text shown, size_t index)
{
	if (index == NAME_DISPLAY)
		return text_field(shown);
	if (!name.catalog)
		return (struct field){ FIELD_NULL };
	if (index == NAME_GUID)
		return (struct field){ FIELD_HEX,
				       .count = names_guid(catalog_names(name.catalog), name.id) };
	return text_field(names_text(catalog_names(name.catalog), name.id));
}

static struct field field_of(enum unit unit, struct cell cell, struct text shown, size_t index)
{
	if (!cell.known)
		return (struct field){ FIELD_NULL };
	switch (unit) {
	case UNIT_COUNT:
	case UNIT_BYTES:
	case UNIT_WEIGHT:
		return (struct field){ FIELD_COUNT, .count = cell.count };
	case UNIT_SHARE:
	case UNIT_RUNNING:
		return (struct field){ FIELD_REAL, .real = share_of(cell.count, cell.whole) };
	case UNIT_SIGNED:
		return (struct field){ FIELD_INTEGER, .integer = cell.integer };
	case UNIT_HEX:
		return (struct field){ FIELD_HEX, .count = cell.count };
	case UNIT_FLAG:
		return (struct field){ FIELD_BOOL, .count = cell.count };
	case UNIT_WORD:
	case UNIT_TEXT:
		return text_field(cell.text);
	case UNIT_NAME:
		return name_field(cell.name, shown, index);
	default:
		return (struct field){ FIELD_REAL, .real = cell.real };
	}
}

struct field field_of_row(const struct row_labels *labels, const struct column *column,
			  size_t position, size_t index)
{
	struct text shown = { 0 };

	if (column->unit == UNIT_NAME)
		shown = row_labels_get(labels, column, position);
	return field_of(column->unit, table_cell(labels->table, column, position), shown, index);
}

struct field field_of_fact(const struct report *report, const struct block *fact, size_t index)
{
	struct name_ref name = fact->cell.name;
	struct text shown = fact->cell.text;

	if (name.catalog)
		shown = catalog_display(name.catalog, name.id, report->cell_format.form);
	return field_of(fact->unit, fact->cell, shown, index);
}
