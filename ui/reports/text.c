/* Prints a document as plain text, with its tables in aligned columns. */
#include "src/base/number.h"
#include "ui/document/figures.h"
#include "ui/document/grid_parts.h"
#include "ui/reports/report.h"

enum {
	PARTS_AT_ONCE = 16, /* Their text waits in memory until the last is done. */
	ROWS_AT_ONCE = PARTS_AT_ONCE * ROWS_PER_PART,
};

/* Wraps the line, adds it to `out`, and empties it. */
static void add_line(const struct report *report, struct line *line, struct buffer *out)
{
	struct text text = buffer_text(&line->bytes);

	while (text.len && text.at[text.len - 1] == ' ')
		text.len--;
	out->failed |= line->bytes.failed;
	do {
		struct text part = text;

		if (report->width == NO_LIMIT)
			text.len = 0;
		else
			part = wrap_line(&text, report->width);
		buffer_add(out, part);
		buffer_byte(out, '\n');
	} while (text.len);
	line_reset(line, NO_LIMIT);
}

static void print_and_empty(const struct report *report, struct buffer *out)
{
	if (buffer_ok(out, report->job) && out->len)
		fwrite(out->at, 1, out->len, report->stream);
	out->len = 0;
}

static void print_line(const struct report *report, struct line *line)
{
	struct buffer out = { 0 };

	add_line(report, line, &out);
	print_and_empty(report, &out);
	buffer_free(&out);
}

struct printed_rows {
	const struct report *report;
	struct buffer parts[PARTS_AT_ONCE];
};

static bool add_rows(struct grid *grid, size_t first, size_t end, const struct task *task)
{
	struct printed_rows *rows = task->context;
	/* A copy keeps this thread off the cache line that the neighbouring parts are in. */
	struct buffer out = rows->parts[task->part];
	struct line line = { .limit = NO_LIMIT };

	for (size_t position = first; position < end; position++) {
		grid_row(grid, position, &line);
		add_line(rows->report, &line, &out);
	}
	rows->parts[task->part] = out;
	line_free(&line);
	return true;
}

static void print_rows(const struct report *report, struct grid *grid, size_t count)
{
	struct printed_rows rows = { report };

	for (size_t first = 0; first < count && !ferror(report->stream); first += ROWS_AT_ONCE) {
		if (!grid_visit_parts(grid, first, MIN(count - first, ROWS_AT_ONCE), add_rows,
				      &rows, NULL, report->job) ||
		    !job_step(report->job, "Writing", first, count))
			break;
		for (size_t i = 0; i < PARTS_AT_ONCE; i++)
			print_and_empty(report, &rows.parts[i]);
	}
	for (size_t i = 0; i < PARTS_AT_ONCE; i++)
		buffer_free(&rows.parts[i]);
}

static void print_table(const struct report *report, const struct table *table, struct line *line)
{
	size_t rows = report_rows(report, table);
	struct grid grid;

	if (!table_is_for_people(table))
		return;
	if (!rows && table->empty) {
		line_puts(line, STYLE_PLAIN, table->empty);
		print_line(report, line);
		return;
	}
	if (grid_open(&grid, table, &report->cell_format, 0, rows, report->width, report->job)) {
		grid_header(&grid, line);
		if (line->width)
			print_line(report, line);
		print_rows(report, &grid, rows);
	}
	grid_close(&grid);
	if (rows < table_rows(table))
		fprintf(report->stream, "(%s more; --limit 0 prints all)\n",
			figure_count(table_rows(table) - rows).text);
}

bool report_text(const struct report *report)
{
	const struct document *document = report->document;
	struct line line = { .limit = NO_LIMIT };

	for (size_t i = 0; i < document->blocks.len && job_ok(report->job); i++) {
		const struct block *block = &document->blocks.at[i];

		if (block->kind == BLOCK_TABLE) {
			print_table(report, block->table, &line);
			continue;
		}
		if (block->kind == BLOCK_FACT && !block->text.at)
			continue;
		if (block->kind == BLOCK_HEADING && i)
			print_line(report, &line);
		line_add(&line, STYLE_PLAIN, block->text);
		if (block->kind == BLOCK_LINE)
			line_append(&line, block->line);
		if (block->kind == BLOCK_FACT) {
			line_pad_to(&line, fact_indent(document, i));
			format_fact_value(&report->cell_format, block, &line);
		}
		print_line(report, &line);
	}
	line_free(&line);
	return job_ok(report->job);
}
