/* Prints a document as one JSON object, which holds its facts, notes and rows. */
#include "ui/document/json.h"
#include "ui/reports/fields.h"

static void write_field(struct json *json, const char *key, struct field field)
{
	(field.literal ? json_literal : json_text)(json, key, field.text);
}

static void write_cell(const struct report *report, struct json *json,
		       const struct row_labels *labels, const struct column *column,
		       size_t position)
{
	if (column->json) {
		struct row row = table_row(labels->table, column, position);

		json_key(json, column->id);
		column->json(&row, json);
		return;
	}
	for (size_t i = 0; column->value && i < field_count(column->unit); i++)
		write_field(json, i ? field_key(column->id, i).text : column->id,
			    field_of_row(report, labels, column, position, i));
}

static void write_rows(const struct report *report, struct json *json, const struct table *table)
{
	size_t rows = report_rows(report, table);
	struct row_labels labels;
	bool ok = row_labels_open(&labels, table, report->cell_format.form, 0, rows, report->job);

	for (size_t row = 0; ok && row < rows && report_continues(report, row, rows); row++) {
		json_begin_object(json, NULL);
		if (report->sections)
			json_text(json, "section", text_of(table->id));
		for (size_t i = 0; i < table->columns.len; i++)
			if (is_data_column(&table->columns.at[i]))
				write_cell(report, json, &labels, &table->columns.at[i], row);
		json_end_object(json);
	}
	row_labels_close(&labels);
}

bool report_json(const struct report *report)
{
	const struct block *blocks = report->document->blocks.at;
	size_t count = report->document->blocks.len;
	struct json *json = json_open(report->stream, report->job);
	const struct table *table;

	if (!json)
		return false;
	json_begin_object(json, NULL);
	for (size_t i = 0; i < count; i++)
		for (size_t field = 0; blocks[i].id && field < field_count(blocks[i].unit); field++)
			write_field(json, field_key(blocks[i].id, field).text,
				    field_of_fact(report, &blocks[i], field));
	json_begin_list(json, "notes");
	for (size_t i = 0; i < count; i++)
		if (blocks[i].kind == BLOCK_NOTE && blocks[i].text.len)
			json_text(json, NULL, blocks[i].text);
	json_end_list(json);
	json_begin_list(json, "rows");
	for (size_t at = 0; (table = report_next_table(report, &at));)
		write_rows(report, json, table);
	json_end_list(json);
	json_end_object(json);
	fputc('\n', report->stream);
	return json_close(json, report->job);
}
