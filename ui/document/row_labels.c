/* Labels the names in some rows of a table, so that different functions never read alike. */
#include "ui/document/row_labels.h"

enum {
	MANY_NAMES = 4096,
};

static size_t name_columns_before(const struct table *table, const struct column *end)
{
	size_t count = 0;

	for (const struct column *column = table->columns.at; column < end; column++)
		count += column->unit == UNIT_NAME;
	return count;
}

static bool set_label(struct row_labels *labels, struct label *label, struct cell cell)
{
	*label = (struct label){ cell.name, cell.count, cell.has_hash };
	if (cell.name.catalog || !cell.text.at)
		return true;
	label->text = arena_copy(&labels->arena, cell.text);
	return label->text.at != NULL;
}

/* A row may also hold the other profile's name for its function. If both read alike, that is no
 * clash, so no suffix is added to tell them apart. */
static void exempt_renamed(struct label *row, size_t count, struct name_ref own,
			   enum name_form form)
{
	for (size_t i = 0; own.catalog && i < count; i++) {
		struct name_ref name = row[i].name;

		if (!name.catalog || name.catalog == own.catalog ||
		    names_guid(catalog_names(name.catalog), name.id) ==
			    names_guid(catalog_names(own.catalog), own.id))
			continue;

		struct text shown = catalog_display(name.catalog, name.id, form);

		if (text_equal(shown, catalog_display(own.catalog, own.id, form)))
			row[i] = (struct label){ .text = shown };
	}
}

bool row_labels_open(struct row_labels *labels, const struct table *table, enum name_form form,
		     size_t first, size_t count, struct job *job)
{
	const struct column *end = table->columns.at + table->columns.len;
	size_t made = 0;

	*labels = (struct row_labels){ table, first, name_columns_before(table, end) };
	labels->labels = array_new(count * labels->name_columns, sizeof *labels->labels);
	if (!labels->labels)
		return job_no_memory(job);
	if (table->prepare && !table->prepare(table, first, count, job))
		return false;
	for (size_t position = first; position < first + count; position++)
		for (const struct column *column = table->columns.at; column < end; column++)
			if (column->unit == UNIT_NAME &&
			    !set_label(labels, &labels->labels[made++],
				       table_cell(table, column, position)))
				return job_no_memory(job);
	labels->count = made;

	const struct column *own = table_column(table, "name");
	size_t place = own && own->unit == UNIT_NAME ? name_columns_before(table, own) : made;

	for (size_t row = 0; row + place < made; row += labels->name_columns)
		exempt_renamed(labels->labels + row, labels->name_columns,
			       labels->labels[row + place].name, form);

	/* Each name that is drawn is judged. For most of a profile, one pass in order is quicker.
	 */
	struct catalog *catalog = made >= MANY_NAMES ? labels->labels[0].name.catalog : NULL;

	labels->all_judged = catalog && made >= names_count(catalog_names(catalog)) / 4;
	if (labels->all_judged && !catalog_judge_all(catalog, job))
		return false;
	return labels_tell_apart(labels->labels, made, form, &labels->arena, job);
}

struct text row_labels_get(const struct row_labels *labels, const struct column *column,
			   size_t position)
{
	size_t row = position - labels->first;

	return labels
		->labels[row * labels->name_columns + name_columns_before(labels->table, column)]
		.text;
}

bool row_labels_share_end(const struct row_labels *labels, struct text shown, struct text end)
{
	for (size_t i = 0; end.len < shown.len && i < labels->count; i++)
		if (text_ends_with(labels->labels[i].text, end) &&
		    !text_equal(labels->labels[i].text, shown))
			return true;
	return false;
}

void row_labels_close(struct row_labels *labels)
{
	free(labels->labels);
	arena_free(&labels->arena);
}
