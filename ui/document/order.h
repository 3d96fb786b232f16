/* Records which item of a table stands in which row. Only the code of tables uses this. */
#ifndef PGO_UI_DOCUMENT_ORDER_H
#define PGO_UI_DOCUMENT_ORDER_H

#include "ui/document/table.h"

struct order {
	bool filtered;
	VEC(uint32_t) kept;
	struct sort_item *sorted; /* the first `arranged` rows, if the table is sorted */
	size_t arranged;
	enum name_form form;
	VEC(uint64_t) running; /* the sums of its running column, as far as they were needed */
	struct buffer scratch;
};

void order_free(struct order *order);
/* `column` may be NULL. */
struct row order_row(const struct table *table, const struct column *column, size_t item);

#endif
