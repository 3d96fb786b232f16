#include "ui/document/figures.h"
#include "ui/document/json.h"
#include "ui/views/heap/rows.h"
#include "ui/views/page/page.h"

struct cell frame_cell(const struct allocations *list, const struct heap_frame *frame)
{
	return cell_name(study_catalog(list->study), frame ? frame->name : NONE);
}

struct cell title_cell(const struct allocations *list, const struct allocation *row)
{
	return frame_cell(list, allocations_title(list, allocation_stack(list, row)));
}

struct cell caller_cell(const struct allocations *list, const struct allocation *row)
{
	struct heap_stack stack = allocation_stack(list, row);
	uint32_t depth =
		allocations_own_depth(list, stack, allocations_own_depth(list, stack, 0) + 1);

	return frame_cell(list,
			  depth < stack.depth ? heap_frame_at(list->set, stack, depth) : NULL);
}

struct cell class_cell(enum heap_class kind)
{
	static const struct {
		unsigned rank;
		unsigned style;
	} looks[HEAP_CLASSES] = {
		[CLASS_MIXED] = { 3, STYLE_WARNING },
		[CLASS_COLD] = { 2, STYLE_COLD },
		[CLASS_NOT_COLD] = { 1, STYLE_DIM },
		[CLASS_HOT] = { 0, STYLE_HOT },
	};

	return cell_word(heap_class_name(kind), looks[kind].rank, looks[kind].style);
}

struct cell field_cell(const struct allocation *row, enum heap_field field)
{
	if (!row || !(*row->info & HEAP_BIT(field)))
		return (struct cell){ 0 };
	return cell_count(heap_packed_value(row->info, field));
}

void json_stack(struct json *json, const struct allocations *list, const struct allocation *row)
{
	const struct names *names = &study_profile(list->study)->names;
	struct heap_stack stack = allocation_stack(list, row);

	json_begin_list(json, NULL);
	for (size_t depth = 0; depth < stack.depth; depth++) {
		const struct heap_frame *frame = heap_frame_at(list->set, stack, depth);

		json_begin_object(json, NULL);
		json_hex(json, "guid", names_guid(names, frame->name));
		json_text(json, "name", names_text(names, frame->name));
		json_integer(json, "line_offset", (int32_t)frame->location.offset);
		json_count(json, "column", frame->location.discriminator);
		json_bool(json, "inline", frame->inlined);
		json_end_object(json);
	}
	json_end_list(json);
}

void json_info(struct json *json, const struct allocations *list, const struct allocation *row)
{
	const struct heap_context *context = &list->set->contexts.at[row->context];

	json_begin_object(json, NULL);
	for (enum heap_field field = 0; field < HEAP_ACCESS_HISTOGRAM; field++)
		if (field_cell(row, field).known)
			json_count(json, heap_field_name(field), field_cell(row, field).count);
	if (row->contexts == 1 && context->bucket_count) {
		json_begin_list(json, heap_field_name(HEAP_ACCESS_HISTOGRAM));
		for (size_t i = 0; i < context->bucket_count; i++)
			json_count(json, NULL, list->set->buckets.at[context->first_bucket + i]);
		json_end_list(json);
	}
	json_end_object(json);
}

struct cell stack_cell(const struct row *cell_row, const struct allocations *list,
		       const struct allocation *row)
{
	struct heap_stack stack = allocation_stack(list, row);
	struct buffer *text = cell_row->scratch;

	for (size_t depth = 0; depth < stack.depth; depth++) {
		const struct heap_frame *frame = heap_frame_at(list->set, stack, depth);

		buffer_add(text, depth ? TEXT(" < ") : TEXT(""));
		buffer_add(text, catalog_display(study_catalog(list->study), frame->name,
						 study_query(list->study)->form));
		buffer_byte(text, ' ');
		buffer_add(
			text,
			text_of(figure_site(frame->location,
					    study_data_with(list->study, TRAIT_ALLOCATIONS)->traits)
					.text));
	}
	return cell_text(buffer_text(text));
}

bool allocation_edit_place(struct view *view, const struct allocations *list,
			   const struct allocation *row, struct edit_place *place, struct job *job)
{
	const struct heap_frame *frame = allocations_title(list, allocation_stack(list, row));

	return page_edit_place(view, frame_cell(list, frame).name, &frame->location, place, job);
}
