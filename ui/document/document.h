/* A document is the content of a view, as a list of blocks. The browser and reports share it. */
#ifndef PGO_UI_DOCUMENT_DOCUMENT_H
#define PGO_UI_DOCUMENT_DOCUMENT_H

#include "ui/document/table.h"

enum block_kind {
	BLOCK_HEADING,
	BLOCK_NOTE, /* wrapped; in JSON, one of "notes" */
	BLOCK_LINE, /* for people only; never wrapped */
	BLOCK_FACT, /* a label and a value; in JSON, a key beside "rows" */
	BLOCK_TABLE,
};

struct block {
	enum block_kind kind;
	const char *id;   /* of a fact; NULL if it is for people only */
	struct text text; /* a heading, a note, or a fact's label (none if it is for data only) */
	unsigned style;
	enum unit unit;
	struct cell cell;
	struct line *line;
	struct table *table;
	const struct link *link; /* where Enter on a note leads, or NULL */
	size_t wrapped_lines;    /* a cache: one name can wrap to thousands of lines */
	int wrapped_width;
};

/* All zeros is an empty document. If memory runs out while a view adds to it, `failed` is set and
 * the build fails afterwards, so a view need only check the pointers that it uses. */
struct document {
	VEC(struct block) blocks;
	struct arena arena;
	VEC(void *) owned;
	bool failed;
	size_t rows_left_out; /* by --limit, where the view applies it rather than the report */
	/* The left end of the status line, such as "333 functions". */
	struct text status;
};

void document_free(struct document *document);

/* Zeroed memory that lives as long as the document, for a table's data. NULL on failure. */
void *document_array(struct document *document, size_t count, size_t size);
/* Takes ownership of memory from malloc(), such as a VEC's. On failure it is freed at once. */
bool document_own(struct document *document, void *memory);
/* A string that lives as long as the document; "" on failure. */
const char *document_printf(struct document *document, const char *format, ...) PRINTF_LIKE(2);

/* Adds a heading or a note. The string must live as long as the document. */
void document_add_string(struct document *document, enum block_kind kind, unsigned style,
			 const char *string);
/* These three take a format and its arguments, as printf() does. */
#define document_heading(document, ...) \
	document_add_string(document, BLOCK_HEADING, STYLE_HEADING, \
			    document_printf(document, __VA_ARGS__))
#define document_note(document, style, ...) \
	document_add_string(document, BLOCK_NOTE, style, document_printf(document, __VA_ARGS__))
#define document_status(document, ...) \
	((document)->status = text_of(document_printf(document, __VA_ARGS__)))
/* A note of any bytes, such as a whole name. They are copied. */
void document_text(struct document *document, unsigned style, struct text text);
/* The cell's text is copied. */
void document_fact(struct document *document, const char *id, const char *label, enum unit unit,
		   struct cell cell);
/* These two return NULL on failure. */
struct line *document_line(struct document *document);
struct table *document_table(struct document *document, struct table model);

#endif
