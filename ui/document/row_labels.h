/* The displayed names in a range of a table's rows, each distinct from the others. */
#ifndef PGO_UI_DOCUMENT_ROW_LABELS_H
#define PGO_UI_DOCUMENT_ROW_LABELS_H

#include "src/names/labels.h"
#include "ui/document/table.h"

struct row_labels {
	const struct table *table;
	size_t first, name_columns, count;
	struct label *labels;
	struct arena arena;
	bool all_judged; /* The catalog of the first name has a verdict for every name. */
};

/* Also lets the table prepare these rows. Close the labels even after a failure. */
bool row_labels_open(struct row_labels *labels, const struct table *table, enum name_form form,
		     size_t first, size_t count, struct job *job);
struct text row_labels_get(const struct row_labels *labels, const struct column *column,
			   size_t position);
/* Whether a name other than `shown` also ends in `end`. */
bool row_labels_share_end(const struct row_labels *labels, struct text shown, struct text end);
void row_labels_close(struct row_labels *labels);

#endif
