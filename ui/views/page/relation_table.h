/* A table over some of a usage's relations. */
#ifndef PGO_UI_VIEWS_PAGE_RELATION_TABLE_H
#define PGO_UI_VIEWS_PAGE_RELATION_TABLE_H

#include "ui/views/page/parts.h"

enum relation_column {
	COLUMN_WEIGHT = 1 << 0,
	COLUMN_COUNT = 1 << 1,
	COLUMN_HOW = 1 << 2,
	COLUMN_SITE = 1 << 3,
	COLUMN_NAME = 1 << 4,
	COLUMN_CALLS = 1 << 5, /* for line counts, with a row for each call target after its line */
};

struct relation_section {
	const char *id, *name_title;
	const struct relations *relations;
	unsigned columns;
	uint64_t whole;   /* of the weights */
	bool own_sites;   /* the sites lie in the page's function, not in the row's */
	const char *sort; /* the column that the rows already follow, or NULL */
	struct link (*link)(const struct page *page, const struct relation *row);
};

/* NULL on failure. */
struct table *page_add_relations(struct view *view, struct relation_section section);

#endif
