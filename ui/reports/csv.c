/* Prints a document as CSV, under one header. A page's facts become rows of a key and a value. */
#include "src/base/escape.h"
#include "ui/reports/fields.h"

enum {
	PAGE_KEYS = 3, /* section, key, value */
};

struct csv {
	const struct report *report;
	VEC(struct field_key) keys;
	struct buffer line, escaped;
};

/* Where a key's values come from in one table. */
struct source {
	const struct column *column;
	size_t field;
};

static void add_text(struct csv *csv, struct text text)
{
	size_t first = 0;

	while (first < text.len && text.at[first] == ' ')
		first++;
	csv->escaped.len = 0;
	/* A spreadsheet would run these as formulas. */
	if (first < text.len && text.at[first] && strchr("=+-@", text.at[first]))
		buffer_byte(&csv->escaped, '\'');
	escape_bytes(&csv->escaped, text, true);

	const char *escaped = buffer_string(&csv->escaped);

	/* Some spreadsheets split at semicolons too. */
	if (!strpbrk(escaped, ",;\"")) {
		buffer_add(&csv->line, buffer_text(&csv->escaped));
		return;
	}
	buffer_byte(&csv->line, '"');
	for (; *escaped; escaped++)
		buffer_repeat(&csv->line, *escaped, *escaped == '"' ? 2 : 1);
	buffer_byte(&csv->line, '"');
}

static void add_field(struct csv *csv, struct field field)
{
	if (field.literal)
		buffer_add(&csv->line, field.text);
	else if (field.text.at)
		add_text(csv, field.text);
	buffer_byte(&csv->line, ',');
}

static void add_word(struct csv *csv, const char *word)
{
	add_field(csv, (struct field){ text_of(word) });
}

static void end_line(struct csv *csv)
{
	struct job *job = csv->report->job;

	if (buffer_ok(&csv->line, job) && buffer_ok(&csv->escaped, job) && csv->line.len) {
		csv->line.at[csv->line.len - 1] = '\n';
		fwrite(csv->line.at, 1, csv->line.len, csv->report->stream);
	}
	csv->line.len = 0;
}

/* Returns the key's place in the header, and adds it there if it is new. */
static size_t place_of(struct csv *csv, struct field_key key)
{
	for (size_t i = 0; i < csv->keys.len; i++)
		if (!strcmp(csv->keys.at[i].text, key.text))
			return i;
	if (vec_push(&csv->keys, key))
		return csv->keys.len - 1;
	job_no_memory(csv->report->job);
	return 0;
}

/* `sources` is NULL while the header is being collected. */
static void place_columns(struct csv *csv, const struct table *table, bool with_appended,
			  struct source *sources)
{
	for (size_t i = 0; i < table->columns.len; i++) {
		const struct column *column = &table->columns.at[i];

		if (!is_data_column(column) || !column->value ||
		    (!with_appended && (table->appended || column->appended)))
			continue;
		for (size_t field = 0; field < field_count(column->unit); field++) {
			size_t place = place_of(csv, field_key(column->id, field));

			if (sources)
				sources[place] = (struct source){ column, field };
		}
	}
}

static void write_rows(struct csv *csv, const struct table *table)
{
	const struct report *report = csv->report;
	size_t rows = report_rows(report, table);
	struct source *sources = array_new(csv->keys.len, sizeof *sources);
	struct row_labels labels;
	bool ok = row_labels_open(&labels, table, report->cell_format.form, 0, rows, report->job) &&
		  (sources || job_no_memory(report->job));

	if (ok)
		place_columns(csv, table, true, sources);
	for (size_t row = 0; ok && row < rows && report_continues(report, row, rows); row++) {
		if (report->sections)
			add_word(csv, table->id);
		for (size_t i = report->sections; i < csv->keys.len; i++)
			add_field(csv, sources[i].column
					       ? field_of_row(report, &labels, sources[i].column,
							      row, sources[i].field)
					       : (struct field){ 0 });
		end_line(csv);
	}
	row_labels_close(&labels);
	free(sources);
}

static void write_fact(struct csv *csv, const struct block *fact)
{
	for (size_t field = 0; field < field_count(fact->unit); field++) {
		add_word(csv, "facts");
		add_word(csv, field_key(fact->id, field).text);
		add_field(csv, field_of_fact(csv->report, fact, field));
		buffer_repeat(&csv->line, ',', csv->keys.len - PAGE_KEYS);
		end_line(csv);
	}
}

bool report_csv(const struct report *report)
{
	static const struct field_key page_keys[PAGE_KEYS] = { { "section" },
							       { "key" },
							       { "value" } };
	const struct block *blocks = report->document->blocks.at;
	size_t count = report->document->blocks.len;
	struct csv csv = { report };
	const struct table *table;

	for (size_t i = 0; report->sections && i < PAGE_KEYS; i++)
		place_of(&csv, page_keys[i]);
	for (size_t at = 0; (table = report_next_table(report, &at));)
		place_columns(&csv, table, false, NULL);
	for (size_t at = 0; (table = report_next_table(report, &at));)
		place_columns(&csv, table, true, NULL);
	for (size_t i = 0; i < csv.keys.len; i++)
		add_word(&csv, csv.keys.at[i].text);
	end_line(&csv);
	for (size_t i = 0; i < count && job_ok(report->job); i++) {
		if (blocks[i].kind == BLOCK_TABLE && !blocks[i].table->appended)
			write_rows(&csv, blocks[i].table);
		else if (blocks[i].kind != BLOCK_TABLE && blocks[i].id && report->sections)
			write_fact(&csv, &blocks[i]);
	}
	for (size_t at = 0; job_ok(report->job) && (table = report_next_table(report, &at));)
		if (table->appended)
			write_rows(&csv, table);
	vec_free(&csv.keys);
	buffer_free(&csv.line);
	buffer_free(&csv.escaped);
	return job_ok(report->job);
}
