/* The state of the function page, and what the files that draw it share. */
#ifndef PGO_UI_VIEWS_PAGE_PARTS_H
#define PGO_UI_VIEWS_PAGE_PARTS_H

#include "src/analysis/function_totals.h"
#include "src/analysis/source_listing.h"
#include "src/compare/paired_details.h"
#include "ui/views/compare/cells.h"
#include "ui/views/page/page.h"

/* Each build fills it anew, except for `all_copies`. A single profile is SIDE_NEW. */
struct page {
	bool all_copies; /* The user came from one copy, but asked for all. */
	bool in_heap;    /* It shows the heap, whichever data set the tabs show. */

	struct catalog *catalogs[SIDES];
	name_id names[SIDES]; /* NONE on a side that lacks the name */
	struct function_details details[SIDES];
	struct page_side {
		struct study *study; /* With `in_heap` it is the page's own. */
		struct data_set *set;
		struct source_place place;
		const char *path; /* of the source file, or NULL */
		struct source_file file;
	} sides[SIDES];
	/* Lines have sums of counters, and a sum of 0 is left blank. Such a counter is often on an
	 * edge that leaves a line which did run, such as the edge to a panic or a landing pad. */
	bool hides_zeros;

	/* For one profile. */
	struct function_totals totals;
	const struct heat_thresholds *heat;
	struct source_listing listing;
	uint32_t *caller_lines; /* by row of the callers, or NULL; it belongs to the document */

	/* For two. */
	struct comparison *heap_comparison; /* NULL without `in_heap` */
	const struct matching *matching;
	const struct pairing *pairing;
	struct copy_details copies[SIDES];
	double lost;      /* the overlap that the pair costs */
	struct pair pair; /* It has no rows if neither side lists the function. */
	struct paired_details paired;
};

/* A section shows one table of the details. It is the data of the document's table. */
struct section {
	const struct page *page;
	enum detail_table table;

	/* For one profile. */
	const struct relation *rows;
	uint64_t most_count;
	/* Lines have these in place of `rows`, since a line is repeated for each call target. */
	struct line_row {
		const struct relation *line, *target; /* The target is NULL if there is none. */
	} * lines;

	/* For two. */
	const struct paired_table *pairs;
	enum side_index side; /* the only one that is shown, or SIDES for both */
};

/* A section's table has its own bit as a condition. Further conditions are numbered from 0. */
#define IN(table) ((uint64_t)FIRST_CONDITION << DETAIL_##table)
#define PAGE_CONDITION(number) (IN(TABLES) << (number))
/* As a column's `unless`, this keeps it out of all other sections. */
#define OUTSIDE(sections) ((IN(TABLES) - FIRST_CONDITION) & ~(sections))
#define IN_VALUE_SITES (IN(INDIRECT_CALLS) | IN(VTABLES) | IN(SIZES) | IN(INDIRECT_CALLERS))

/* Finds the function that the page is about: its subject, or what settings.function stands for on
 * this side. If several fit, it lists them and gives NONE. It fails if none does. */
bool page_find_function(struct view *view, const struct side *side, name_id *name, struct job *job);
/* Finds where a function starts, and the path of that file, which lives as long as the document.
 * A place that already has a line is kept. Without a binary, or if either is not found,
 * `place->file.at` or `path` is NULL. */
bool page_locate(struct document *document, const struct side *side, name_id name,
		 struct source_place *place, const char **path, struct job *job);
/* Fills `caller_lines`, if the binary has lines. */
bool page_locate_callers(struct view *view, struct job *job);

/* These add to the view's document, from top to bottom. */
void page_add_head(struct view *view);
bool page_add_sections(struct view *view, struct job *job);
void page_add_counters(struct view *view);
void page_add_paired_sections(struct view *view);
bool page_add_source(struct view *view, struct job *job); /* or says how to get it */

/* These add nothing unless a coverage mapping has the function. */
void page_add_coverage_summary(struct view *view);
void page_add_coverage_notes(struct view *view);
void page_add_mark_tables(struct view *view); /* for CSV and JSON */
/* These draw a line with its code that did not run, and a row that shows a mark. */
void page_draw_mapped_text(struct line *line, unsigned style, const struct listed_line *listed);
void page_draw_mark(struct line *line, const struct listed_line *listed);

/* These add the table of a section, and return NULL on failure. The first takes the columns of one
 * profile. The second completes any model with the id, the link and the section's condition. */
struct table *page_add_relations(struct view *view, struct section section, size_t count);
struct table *page_add_table(struct view *view, struct section section, struct table model);

/* Returns the relation in a section's row. Of two sides it is the new one's, if that has one. */
const struct relation *section_relation(const struct row *row);
/* Returns where Enter leads from a row of this table of one profile. */
struct link page_link(const struct page *page, enum detail_table table, const struct relation *row);
/* Returns whether the cursor is on a site within the function, and on which side. */
bool page_selected_site(const struct view *view, enum side_index *side, struct location *site);
/* Returns the place of the counter under the cursor, or NULL if there is none or it has no line. */
const struct source_place *page_selected_counter(const struct view *view);
/* Returns the place of the counter in a section's row, or NULL if it has no line. */
const struct source_place *section_counter_place(const struct row *row);
/* Returns the traits that say what a row's site means. A counter or a value site has an index, and
 * the other sites of a counter profile are lines. */
unsigned section_site_traits(const struct row *row, enum side_index side);
/* Returns the number of the source line under the cursor, or 0. */
uint32_t page_selected_line(const struct view *view);

/* The cells that serve one side and two. */
struct cell section_name_cell(const struct row *row);
struct cell section_discriminator_cell(const struct row *row);
struct cell section_bucket_cell(const struct row *row);
struct cell section_size_cell(const struct row *row); /* The argument chooses the maximum. */
#define SIZE_COLUMN(...) \
	{ \
		__VA_ARGS__, .when = IN(SIZES) \
	}
#define SIZE_COLUMNS \
	SIZE_COLUMN("bytes", "Bytes", "The range of sizes that this row counts", UNIT_WORD, \
		    FOR_PEOPLE, .rising = true, .value = section_bucket_cell), \
		SIZE_COLUMN("min_size", .audience = FOR_DATA, .value = section_size_cell), \
		SIZE_COLUMN("max_size", .audience = FOR_DATA, .argument = true, \
			    .value = section_size_cell)
/* A count, styled if it is hot and marked with "~" if it is an estimate. */
struct cell page_count_cell(const struct page *page, const struct row *row, struct cell count,
			    bool estimated);
/* Returns "inlined", "called" or "both" for a relation's flags, or NULL. */
const char *how_word(unsigned flags);

static inline unsigned page_traits(const struct page *page)
{
	return page->sides[SIDE_NEW].set->traits;
}

/* Returns the side that the page takes its title from. */
static inline enum side_index page_leading_side(const struct page *page)
{
	return page->names[SIDE_NEW] == NONE ? SIDE_BASE : SIDE_NEW;
}

/* Returns a name of one side, or its partner if only that has more than a GUID. */
static inline struct cell page_name_cell(const struct page *page, enum side_index side, name_id id)
{
	struct name_source names = { page->catalogs[side] };

	if (page->matching) {
		names.other = page->catalogs[other_side(side)];
		names.partners = page->matching->partners[side];
	}
	return id == NONE ? (struct cell){ 0 } : readable_name_cell(&names, id);
}

static inline enum side_index section_leading_side(const struct row *row)
{
	const struct paired_table *pairs = ((const struct section *)row->data)->pairs;

	return pairs && !pairs->rows.at[row->item].sides[SIDE_NEW].first ? SIDE_BASE : SIDE_NEW;
}

static inline struct cell known_if(bool known, struct cell cell)
{
	return known ? cell : (struct cell){ 0 };
}

#endif
