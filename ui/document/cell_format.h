/* Formatting of cells and facts for people, as opposed to CSV and JSON. */
#ifndef PGO_UI_DOCUMENT_CELL_FORMAT_H
#define PGO_UI_DOCUMENT_CELL_FORMAT_H

#include "src/names/pattern.h"
#include "ui/document/document.h"
#include "ui/document/row_labels.h"

struct cell_format {
	enum name_form form;
	bool counts; /* weights as counts, not shares */
	struct pattern *highlight;
	int shift; /* the first cell that is shown of a column that scrolls */
};

/* Adds any cell but a name. A number is abbreviated if it does not fit in `width`. */
void format_cell(const struct cell_format *cell_format, const struct column *column,
		 struct cell cell, int width, struct line *line);
/* Adds `shown`, marked if the name is badly mangled. `others` are the names around it, or NULL. */
void format_name(const struct cell_format *cell_format, struct cell cell, struct text shown,
		 const struct row_labels *others, int width, struct line *line);

/* Returns the column at which the values start in the run of facts that holds this block. */
int fact_indent(const struct document *document, size_t block);
void format_fact_value(const struct cell_format *cell_format, const struct block *fact,
		       struct line *line);

#endif
