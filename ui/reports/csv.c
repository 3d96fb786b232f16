/* One header for all of a document's tables. A page's facts are rows of a key and a value. */
#include <inttypes.h>
#include <math.h>

#include "src/base/escape.h"
#include "ui/document/json.h"
#include "ui/reports/fields.h"

enum {
	PAGE_KEYS = 3, /* section, key, value */
};

struct sheet {
	const struct report *report;
	VEC(struct field_key) keys;
	struct buffer line, escaped;
};

/* Where a key's values come from in one table. */
struct source {
	const struct column *column;
	size_t field;
};

static void add_text(struct sheet *sheet, struct text text)
{
	size_t first = 0;

	while (first < text.len && text.at[first] == ' ')
		first++;
	sheet->escaped.len = 0;
	/* A spreadsheet would run these as formulas. */
	if (first < text.len && text.at[first] && strchr("=+-@", text.at[first]))
		buffer_byte(&sheet->escaped, '\'');
	escape_bytes(&sheet->escaped, text, true);

	const char *escaped = buffer_string(&sheet->escaped);

	/* Some spreadsheets split at semicolons too. */
	if (!strpbrk(escaped, ",;\"")) {
		buffer_add(&sheet->line, buffer_text(&sheet->escaped));
		return;
	}
	buffer_byte(&sheet->line, '"');
	for (; *escaped; escaped++)
		buffer_repeat(&sheet->line, *escaped, *escaped == '"' ? 2 : 1);
	buffer_byte(&sheet->line, '"');
}

static void add_field(struct sheet *sheet, struct field field)
{
	if (field.kind == FIELD_COUNT)
		buffer_decimal(&sheet->line, field.count);
	else if (field.kind == FIELD_INTEGER)
		buffer_printf(&sheet->line, "%" PRId64, field.integer);
	else if (field.kind == FIELD_REAL && isfinite(field.real))
		buffer_printf(&sheet->line, REAL_FORMAT, field.real);
	else if (field.kind == FIELD_HEX)
		buffer_printf(&sheet->line, "0x%016" PRIx64, field.count);
	else if (field.kind == FIELD_BOOL)
		buffer_add(&sheet->line, field.count ? TEXT("true") : TEXT("false"));
	else if (field.kind == FIELD_TEXT)
		add_text(sheet, field.text);
	buffer_byte(&sheet->line, ',');
}

static void add_word(struct sheet *sheet, const char *word)
{
	add_field(sheet, (struct field){ FIELD_TEXT, .text = text_of(word) });
}

static void end_line(struct sheet *sheet)
{
	struct job *job = sheet->report->job;

	if (buffer_ok(&sheet->line, job) && buffer_ok(&sheet->escaped, job) && sheet->line.len) {
		sheet->line.at[sheet->line.len - 1] = '\n';
		fwrite(sheet->line.at, 1, sheet->line.len, sheet->report->stream);
	}
	sheet->line.len = 0;
}

/* The key's place in the header, to which it is added if it is new. */
static size_t place_of(struct sheet *sheet, struct field_key key)
{
	for (size_t i = 0; i < sheet->keys.len; i++)
		if (!strcmp(sheet->keys.at[i].text, key.text))
			return i;
	if (vec_push(&sheet->keys, key))
		return sheet->keys.len - 1;
	job_no_memory(sheet->report->job);
	return 0;
}

/* `sources` is NULL while the header is being collected. */
static void place_columns(struct sheet *sheet, const struct table *table, struct source *sources)
{
	for (size_t i = 0; i < table->columns.len; i++) {
		const struct column *column = &table->columns.at[i];

		if (!is_data_column(column) || !column->value)
			continue;
		for (size_t field = 0; field < field_count(column->unit); field++) {
			size_t place = place_of(sheet, field_key(column->id, field));

			if (sources)
				sources[place] = (struct source){ column, field };
		}
	}
}

static void write_rows(struct sheet *sheet, const struct table *table)
{
	const struct report *report = sheet->report;
	size_t rows = report_rows(report, table);
	struct source *sources = array_new(sheet->keys.len, sizeof *sources);
	struct row_labels labels;
	bool ok = row_labels_open(&labels, table, report->cell_format.form, 0, rows, report->job) &&
		  (sources || job_no_memory(report->job));

	if (ok)
		place_columns(sheet, table, sources);
	for (size_t row = 0; ok && row < rows && report_goes_on(report, row, rows); row++) {
		if (report->sections)
			add_word(sheet, table->id);
		for (size_t i = report->sections; i < sheet->keys.len; i++)
			add_field(sheet, sources[i].column
						 ? field_of_row(&labels, sources[i].column, row,
								sources[i].field)
						 : (struct field){ FIELD_NULL });
		end_line(sheet);
	}
	row_labels_close(&labels);
	free(sources);
}

static void write_fact(struct sheet *sheet, const struct block *fact)
{
	for (size_t field = 0; field < field_count(fact->unit); field++) {
		add_word(sheet, "facts");
		add_word(sheet, field_key(fact->id, field).text);
		add_field(sheet, field_of_fact(sheet->report, fact, field));
		buffer_repeat(&sheet->line, ',', sheet->keys.len - PAGE_KEYS);
		end_line(sheet);
	}
}

bool report_csv(const struct report *report)
{
	static const struct field_key page_keys[PAGE_KEYS] = { { "section" },
							       { "key" },
							       { "value" } };
	const struct block *blocks = report->document->blocks.at;
	size_t count = report->document->blocks.len;
	struct sheet sheet = { report };

	for (size_t i = 0; report->sections && i < PAGE_KEYS; i++)
		place_of(&sheet, page_keys[i]);
	for (size_t i = 0; i < count; i++)
		if (blocks[i].kind == BLOCK_TABLE)
			place_columns(&sheet, blocks[i].table, NULL);
	for (size_t i = 0; i < sheet.keys.len; i++)
		add_word(&sheet, sheet.keys.at[i].text);
	end_line(&sheet);
	for (size_t i = 0; i < count && job_ok(report->job); i++) {
		if (blocks[i].kind == BLOCK_TABLE)
			write_rows(&sheet, blocks[i].table);
		else if (blocks[i].id && report->sections)
			write_fact(&sheet, &blocks[i]);
	}
	vec_free(&sheet.keys);
	buffer_free(&sheet.line);
	buffer_free(&sheet.escaped);
	return job_ok(report->job);
}
