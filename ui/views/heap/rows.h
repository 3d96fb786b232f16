/* The parts that the Heap tabs and the allocation page are built from. */
#ifndef PGO_UI_VIEWS_HEAP_ROWS_H
#define PGO_UI_VIEWS_HEAP_ROWS_H

#include "src/analysis/heap/allocations.h"
#include "src/analysis/heap/measures.h"
#include "ui/views/compare/pair_table.h"

/* The page of one context or site. Its subject comes from allocation_link(). */
extern const struct view_ops allocation_page;

/* Makes a list that lives as long as the view's document. Returns NULL on failure. */
struct allocations *list_allocations(struct view *view, struct study *study,
				     struct allocation_request request, struct job *job);
/* Adds a table with the columns that the list's schema can fill. */
bool add_allocation_table(struct view *view, const struct allocations *list);
/* Adds notes on missing names, data accesses, why nothing is cold, and the mixed sites. */
bool add_heap_notes(struct view *view, const struct allocations *list, struct job *job);
/* Unless `all_frames` is set, the library's frames at the leaf are shown as a single row. */
bool add_stack_table(struct view *view, const struct allocations *list,
		     const struct allocation *row, bool all_frames, struct job *job);
/* Adds nothing unless the site is mixed. */
bool add_split_point_table(struct view *view, const struct allocations *list,
			   const struct heap_site *site, struct job *job);

/* These read a row of an allocation table or, with the argument LEADING_SIDE, of a pair table. */
struct cell allocation_caller_value(const struct row *row);
struct cell allocation_stack_value(const struct row *row); /* in one line, leaf first, for CSV */
void allocation_write_stack(const struct row *row, struct json *json);
void allocation_write_info(const struct row *row, struct json *json);
struct link allocation_link(const struct row *row);
void allocation_draw_route(const struct row *row, struct line *line, int width);

/* It has the unit of a name so that a report does not cut it. */
#define ROUTE_COLUMN(...) \
	{ \
		NULL, "Reached from", \
			"The callers that distinguish this context from the others of the same " \
			"allocation site", \
			UNIT_NAME, FOR_PEOPLE, .draw = allocation_draw_route, __VA_ARGS__ \
	}

/* Both are unknown if the frame or the row is NULL. */
struct cell frame_cell(const struct allocations *list, const struct heap_frame *frame);
struct cell field_cell(const struct allocation *row, enum heap_field field);
struct cell class_cell(enum heap_class kind);

/* The `edit_place` of every heap view. */
bool heap_edit_place(struct view *view, struct edit_place *place, struct job *job);
/* Why a Heap tab is empty, or NULL. */
const char *heap_lacks(const struct session *session);
/* The whole profile in a few words. */
void line_totals(struct line *line, const struct allocations *list, bool brief);

#endif
