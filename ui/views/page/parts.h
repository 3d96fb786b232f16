/* The function page's state, and its sections. */
#ifndef PGO_UI_VIEWS_PAGE_PARTS_H
#define PGO_UI_VIEWS_PAGE_PARTS_H

#include "src/analysis/function/counter_records.h"
#include "src/analysis/function_totals.h"
#include "src/analysis/source_listing.h"
#include "ui/views/page/page.h"

struct page {
	bool all; /* copies, although the user came from one */

	/* The rest is made anew by each build. */
	struct page_subject {
		struct side *side;
		struct study *study; /* the side's, or `heap_study` */
		struct name_ref name;
		enum data_id data;
		uint32_t copy; /* the sample frame or counter record that is shown, or NONE */
		bool has_other_copies;
		bool probes, in_bytes;
		const struct heat_thresholds *heat;
		struct source_place place;
		const char *path; /* of its source, or NULL */
	} subject;
	struct study *heap_study; /* NULL unless a link asked for the heap */
	struct usage usage;
	struct function_records records;
	struct source_file file;
	struct source_listing listing;
};

/* These add to the view's document, and fail through its job. */
void page_add_counters(struct view *view);
void page_add_value_sites(struct view *view, const struct counter_set *set);
void page_add_usage(struct view *view);
/* Adds the source, or how to get it. */
void page_add_source(struct view *view);

/* The place that the cursor stands for in a table of page_add_usage(); false if it is on none. */
bool page_selected_site(const struct view *view, struct name_ref *function, struct location *site);
/* The same for the source; 0 if it is on none. */
uint32_t page_selected_line(const struct view *view);
/* Where Enter leads from one of the usage's callees. */
struct link page_callee_link(const struct page *page, const struct relation *callee);

static inline struct cell cell_hot(struct cell cell, const struct heat_thresholds *heat)
{
	if (cell.known && count_is_hot(heat, cell.count))
		cell.style = STYLE_HOT;
	return cell;
}

/* For a column of UNIT_FLAG. */
static inline struct cell cell_mark(bool set, unsigned style)
{
	return (struct cell){ .known = true, .count = set, .style = style };
}

#endif
