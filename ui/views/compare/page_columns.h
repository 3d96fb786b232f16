/* The columns of the tables on the function page of two profiles. */
#ifndef PGO_UI_VIEWS_COMPARE_PAGE_COLUMNS_H
#define PGO_UI_VIEWS_COMPARE_PAGE_COLUMNS_H

#include "ui/views/compare/page.h"

enum {
	BOTH_SIDES = SIDES,
};

/* A table's data. */
struct section {
	const struct paired_page *page;
	const struct detail_table *table;
	int side; /* or BOTH_SIDES */
	bool counters, probes, heap;
};

/* These fail through the job. The first is for DETAIL_PLACES, the second for the other kinds. */
void add_place_columns(struct table *table, const struct section *section, struct job *job);
void add_value_columns(struct table *table, const struct section *section, enum detail_kind kind,
		       struct job *job);

static inline enum side_index detail_leading_side(const struct detail *detail)
{
	return detail->halves[SIDE_NEW].present ? SIDE_NEW : SIDE_BASE;
}

#endif
