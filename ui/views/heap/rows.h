/* Allocations as rows of a table, for the tab, the pages and the comparison. */
#ifndef PGO_UI_VIEWS_HEAP_ROWS_H
#define PGO_UI_VIEWS_HEAP_ROWS_H

#include "src/analysis/heap/allocations.h"
#include "src/analysis/heap/measures.h"
#include "ui/views/view.h"

#define DATA_ONLY(key, kind, number, function) \
	{ \
		(key), .unit = (kind), .audience = FOR_DATA, .argument = (number), \
		       .value = (function) \
	}

/* About one context or site. Its subject comes from allocation_link(). */
extern const struct view_ops allocation_page;

struct link allocation_link(const struct allocations *list, const struct allocation *row,
			    bool site);

/* A list that lives as long as the view's document. NULL on failure. */
struct allocations *list_allocations(struct view *view, struct study *study,
				     struct allocation_request request, struct job *job);
/* Leave the freeing of a list to a document. */
bool hand_over_allocations(struct document *document, struct allocations *list);
/* With the columns that the list's schema can fill. NULL on failure. */
struct table *allocation_table(struct view *view, const char *id, const struct allocations *list,
			       bool grouped, struct job *job);
/* Make a column of UNIT_WEIGHT fit the metric. */
void suit_weight_column(struct column *column, const struct view *view);

/* A frame's function; unknown for NULL. */
struct cell frame_cell(const struct allocations *list, const struct heap_frame *frame);
/* The function that names a row, and the next of the program's own beyond it. */
struct cell title_cell(const struct allocations *list, const struct allocation *row);
struct cell caller_cell(const struct allocations *list, const struct allocation *row);
struct cell class_cell(enum heap_class kind);
struct cell field_cell(const struct allocation *row, enum heap_field field);

void json_stack(struct json *json, const struct allocations *list, const struct allocation *row);
void json_info(struct json *json, const struct allocations *list, const struct allocation *row);
/* The stack in one line, leaf first, for CSV. */
struct cell stack_cell(const struct row *cell_row, const struct allocations *list,
		       const struct allocation *row);

/* For `edit_place`: the line of the frame that names a row. */
bool allocation_edit_place(struct view *view, const struct allocations *list,
			   const struct allocation *row, struct edit_place *place, struct job *job);

/* Why a Heap tab is empty, or NULL. */
const char *heap_lacks(const struct session *session);
/* The whole profile in a few words. */
void line_totals(struct line *line, const struct allocations *list, bool brief);

#endif
