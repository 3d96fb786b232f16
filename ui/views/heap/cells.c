/* Gives the cells and links that the single and the compared list of allocations share. */
#include "ui/document/figures.h"
#include "ui/document/json.h"
#include "ui/document/name_text.h"
#include "ui/views/heap/rows.h"
#include "ui/views/page/page.h"

enum {
	NARROWEST_STEP = 11, /* cells for one caller of a route */
};

/* Returns the allocation that a table row shows, and sets `list` to the list that holds it. */
static const struct allocation *allocation_in(const struct row *row,
					      const struct allocations **list)
{
	if (row->argument != LEADING_SIDE) {
		*list = row->data;
		return &(*list)->rows.at[row->item];
	}
	*list = ((const struct pair_table *)row->data)->list->sides[row_side(row)].rows;
	return &(*list)->rows.at[row_pair(row)->rows[row_side(row)]];
}

static struct heap_stack stack_in(const struct row *row, const struct allocations **list)
{
	const struct allocation *allocation = allocation_in(row, list);

	return allocation_stack(*list, allocation);
}

struct cell frame_cell(const struct allocations *list, const struct heap_frame *frame)
{
	return frame ? readable_name_cell(&list->names, frame->name) : (struct cell){ 0 };
}

struct cell allocation_caller_value(const struct row *row)
{
	const struct allocations *list;
	struct heap_stack stack = stack_in(row, &list);
	uint32_t depth =
		allocations_own_depth(list, stack, allocations_own_depth(list, stack, 0) + 1);

	return frame_cell(list,
			  depth < stack.depth ? heap_frame_at(list->set, stack, depth) : NULL);
}

static struct text step_name(const struct allocations *list, struct route_step step)
{
	struct name_ref name = readable_name(&list->names, step.frame->name);

	return step.named ? catalog_display(name.catalog, name.id, study_query(list->study)->form)
			  : TEXT("");
}

static int location_width(const struct allocations *list, struct route_step step)
{
	return step.located ? (int)strlen(figure_site(step.frame->location, list->traits).text) +
				      step.named
			    : 0;
}

static void draw_step(const struct allocations *list, struct route_step step, struct line *line,
		      int width)
{
	if (step.named)
		line_name(line, STYLE_PLAIN, step_name(list, step),
			  MAX(width - location_width(list, step), 1),
			  study_pattern(list->study, PATTERN_FILTER));
	if (step.located)
		line_printf(line, STYLE_DIM, "%s%s", step.named ? " " : "",
			    figure_site(step.frame->location, list->traits).text);
}

/* In a narrow column the route loses its middle. Each step that is left is sure of an equal part of
 * the width, and the earlier steps get what the later ones do not need. */
void allocation_draw_route(const struct row *row, struct line *line, int width)
{
	static const char separator[] = " < ";
	const struct allocations *list;
	const struct allocation *allocation = allocation_in(row, &list);
	struct route route = allocation_route(list, allocation);
	int shown = MIN((int)route.count, MAX(width / NARROWEST_STEP, 1)),
	    gap = (int)strlen(separator);
	int reserved[MOST_ROUTE_STEPS] = { 0 }; /* for the steps that follow each */

	if (!shown)
		return;
	route.steps[shown - 1] = route.steps[route.count - 1];
	for (int i = shown - 1; i > 0; i--) {
		int needed = text_width(step_name(list, route.steps[i])) +
			     location_width(list, route.steps[i]);

		reserved[i - 1] = reserved[i] + gap + MIN(needed, (width + gap) / shown - gap);
	}
	for (int i = 0; i < shown; i++) {
		line_puts(line, STYLE_DIM, i ? separator : "");
		draw_step(list, route.steps[i], line, width - line->width - reserved[i]);
	}
}

struct cell class_cell(enum heap_class kind)
{
	static const struct {
		unsigned rank;
		unsigned style;
	} classes[HEAP_CLASSES] = {
		[CLASS_MIXED] = { 3, STYLE_WARNING },
		[CLASS_COLD] = { 2, STYLE_COLD },
		[CLASS_NOT_COLD] = { 1, STYLE_DIM },
		[CLASS_HOT] = { 0, STYLE_HOT },
	};

	return cell_word(heap_class_name(kind), classes[kind].rank, classes[kind].style);
}

struct cell field_cell(const struct allocation *row, enum heap_field field)
{
	if (!row || !(*row->info & HEAP_BIT(field)))
		return (struct cell){ 0 };
	return cell_count(heap_packed_value(row->info, field));
}

void allocation_write_stack(const struct row *row, struct json *json)
{
	const struct allocations *list;
	struct heap_stack stack = stack_in(row, &list);

	json_begin_list(json, NULL);
	for (size_t depth = 0; depth < stack.depth; depth++) {
		const struct heap_frame *frame = heap_frame_at(list->set, stack, depth);
		struct name_ref name = readable_name(&list->names, frame->name);

		json_begin_object(json, NULL);
		json_hex(json, "guid", names_guid(catalog_names(name.catalog), name.id));
		json_text(json, "name", names_text(catalog_names(name.catalog), name.id));
		json_integer(json, "line_offset", (int32_t)frame->location.offset);
		json_count(json, "column", frame->location.discriminator);
		json_bool(json, "inline", frame->inlined);
		json_end_object(json);
	}
	json_end_list(json);
}

void allocation_write_info(const struct row *row, struct json *json)
{
	const struct allocations *list;
	const struct allocation *allocation = allocation_in(row, &list);
	const struct heap_context *context = &list->set->contexts.at[allocation->context];

	json_begin_object(json, NULL);
	for (enum heap_field field = 0; field < HEAP_ACCESS_HISTOGRAM; field++)
		if (field_cell(allocation, field).known)
			json_count(json, heap_field_name(field),
				   field_cell(allocation, field).count);
	if (allocation->contexts == 1 && context->bucket_count) {
		json_begin_list(json, heap_field_name(HEAP_ACCESS_HISTOGRAM));
		for (size_t i = 0; i < context->bucket_count; i++)
			json_count(json, NULL, list->set->buckets.at[context->first_bucket + i]);
		json_end_list(json);
	}
	json_end_object(json);
}

struct cell allocation_stack_value(const struct row *row)
{
	const struct allocations *list;
	struct heap_stack stack = stack_in(row, &list);
	struct buffer *text = row->scratch;

	for (size_t depth = 0; depth < stack.depth; depth++) {
		const struct heap_frame *frame = heap_frame_at(list->set, stack, depth);
		struct name_ref name = readable_name(&list->names, frame->name);

		buffer_add(text, depth ? TEXT(" < ") : TEXT(""));
		buffer_add(text,
			   catalog_display(name.catalog, name.id, study_query(list->study)->form));
		buffer_printf(text, " %s", figure_site(frame->location, list->traits).text);
	}
	return cell_text(buffer_text(text));
}

/* The name is never a borrowed one, because it tells the page which side the context is on. */
struct link allocation_link(const struct row *row)
{
	const struct allocations *list;
	const struct allocation *allocation = allocation_in(row, &list);
	const struct heap_frame *frame =
		allocations_title(list, allocation_stack(list, allocation));

	return (struct link){ &allocation_page,
			      { list->names.own, frame->name },
			      .has_site = true,
			      .site = frame->location,
			      .context = allocation->context,
			      .whole_site = list->grouped };
}

bool heap_edit_place(struct view *view, struct edit_place *place, struct job *job)
{
	struct link link = view_link(view);

	if (!link.name.catalog)
		link = (struct link){ .name = view->subject.name };
	if (!link.name.catalog)
		return job_fail(job, PGO_ERR_NOT_FOUND, "No function is selected.");
	return page_edit_place(view, link.name, link.has_site ? &link.site : NULL, place, job);
}
