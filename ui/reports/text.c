/* Prints a document as plain text, with its tables in aligned columns. */
#include "ui/document/figures.h"
#include "ui/document/grid.h"
#include "ui/reports/report.h"

static void print_line(const struct report *report, struct line *line)
{
	struct text text = buffer_text(&line->bytes);

	while (text.len && text.at[text.len - 1] == ' ')
		text.len--;
	buffer_ok(&line->bytes, report->job);
	do {
		struct text part = text;

		if (report->width == NO_LIMIT)
			text.len = 0;
		else
			part = wrap_line(&text, report->width);
		fwrite(part.at, 1, part.len, report->stream);
		fputc('\n', report->stream);
	} while (text.len);
	line_reset(line, NO_LIMIT);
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
		for (size_t row = 0; row < rows && report_continues(report, row, rows); row++) {
			grid_row(&grid, row, line);
			print_line(report, line);
		}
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
