/* Adds blocks to a document, and owns their memory. */
#include "ui/document/document.h"

void document_free(struct document *document)
{
	for (size_t i = 0; i < document->blocks.len; i++) {
		if (document->blocks.at[i].line)
			line_free(document->blocks.at[i].line);
		if (document->blocks.at[i].table)
			table_free(document->blocks.at[i].table);
	}
	for (size_t i = 0; i < document->owned.len; i++)
		free(document->owned.at[i]);
	vec_free(&document->blocks);
	vec_free(&document->owned);
	arena_free(&document->arena);
	*document = (struct document){ 0 };
}

static bool fail(struct document *document)
{
	document->failed = true;
	return false;
}

void *document_array(struct document *document, size_t count, size_t size)
{
	void *memory = arena_array(&document->arena, count, size);

	if (!memory)
		fail(document);
	return memory;
}

bool document_own(struct document *document, void *memory)
{
	if (vec_push(&document->owned, memory))
		return true;
	free(memory);
	return fail(document);
}

static struct text keep(struct document *document, struct text text)
{
	struct text copy = arena_copy(&document->arena, text);

	if (copy.at)
		return copy;
	fail(document);
	return TEXT("");
}

static bool add(struct document *document, struct block block)
{
	return vec_push(&document->blocks, block) || fail(document);
}

const char *document_printf(struct document *document, const char *format, ...)
{
	struct buffer formatted = { 0 };
	va_list arguments;

	va_start(arguments, format);
	buffer_vprintf(&formatted, format, arguments);
	va_end(arguments);
	document->failed |= formatted.failed;

	struct text text = keep(document, buffer_text(&formatted));

	buffer_free(&formatted);
	return text.at;
}

void document_add_string(struct document *document, enum block_kind kind, unsigned style,
			 const char *string)
{
	add(document, (struct block){ kind, .style = style, .text = text_of(string) });
}

void document_text(struct document *document, unsigned style, struct text text)
{
	add(document, (struct block){ BLOCK_NOTE, .style = style, .text = keep(document, text) });
}

void document_fact(struct document *document, const char *id, const char *label, enum unit unit,
		   struct cell cell)
{
	struct block fact = { BLOCK_FACT, id, .unit = unit, .cell = cell };

	if (label)
		fact.text = keep(document, text_of(label));
	if (cell.text.at)
		fact.cell.text = keep(document, cell.text);
	add(document, fact);
}

struct line *document_line(struct document *document)
{
	struct line *line = document_array(document, 1, sizeof *line);

	if (!line || !add(document, (struct block){ BLOCK_LINE, .line = line }))
		return NULL;
	line_reset(line, NO_LIMIT);
	return line;
}

struct table *document_table(struct document *document, struct table model)
{
	struct table *table = document_array(document, 1, sizeof *table);

	if (!table || !add(document, (struct block){ BLOCK_TABLE, .table = table }))
		return NULL;
	*table = model;
	return table_choose_columns(table) || fail(document) ? table : NULL;
}
