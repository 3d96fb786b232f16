#include "ui/views/heap/frames.h"

#include <inttypes.h>

#include "src/binary/source.h"
#include "ui/document/figures.h"
#include "ui/views/page/page.h"

struct frame_rows {
	const struct allocations *list;
	struct frame_row {
		const struct heap_frame *frame; /* NULL where a stack ends */
		struct source_place place;      /* of the frame's own line */
		struct parting parting;
		uint32_t pooled; /* library frames before it that are not shown */
		bool parts;
	} * rows;
};

static const struct frame_row *frame_row_of(const struct row *row)
{
	return &((const struct frame_rows *)row->data)->rows[row->item];
}

static struct cell name_value(const struct row *row)
{
	const struct frame_rows *frames = row->data;

	if (!frame_row_of(row)->frame)
		return cell_text(TEXT("(the stack ends)"));
	return frame_cell(frames->list, frame_row_of(row)->frame);
}

static struct cell file_value(const struct row *row)
{
	return cell_text(frame_row_of(row)->place.file);
}

static struct cell line_value(const struct row *row)
{
	const struct frame_row *at = frame_row_of(row);

	return at->place.file.at && at->place.line ? cell_count(at->place.line)
						   : (struct cell){ 0 };
}

static struct cell offset_value(const struct row *row)
{
	const struct heap_frame *frame = frame_row_of(row)->frame;

	return frame ? cell_integer((int32_t)frame->location.offset) : (struct cell){ 0 };
}

static struct cell place_value(const struct row *row)
{
	const struct frame_row *at = frame_row_of(row);
	struct text file = at->place.file;
	size_t slash = text_find_last(file, '/');

	if (line_value(row).known)
		return cell_printf(row, "%.*s:%" PRIu32,
				   TEXT_ARG(text_from(file, slash < file.len ? slash + 1 : 0)),
				   at->place.line);
	if (!at->frame)
		return (struct cell){ 0 };
	buffer_add(row->scratch,
		   text_of(figure_site(at->frame->location,
				       study_data_with(
					       ((const struct frame_rows *)row->data)->list->study,
					       TRAIT_ALLOCATIONS)
					       ->traits)
				   .text));
	return cell_text(buffer_text(row->scratch));
}

static struct cell inlined_value(const struct row *row)
{
	return cell_count(frame_row_of(row)->frame->inlined);
}

static struct cell class_value(const struct row *row)
{
	return class_cell(frame_row_of(row)->parting.cold ? CLASS_COLD : CLASS_NOT_COLD);
}

static struct cell bytes_value(const struct row *row)
{
	const struct frame_rows *frames = row->data;
	struct cell cell = cell_count(frame_row_of(row)->parting.bytes);

	cell.known = frames->list->set->schema & HEAP_BIT(HEAP_TOTAL_SIZE);
	return cell;
}

static struct cell contexts_value(const struct row *row)
{
	return cell_count(frame_row_of(row)->parting.contexts);
}

static void draw_marks(const struct row *row, struct line *line, int width)
{
	if (frame_row_of(row)->pooled)
		line_printf(line, STYLE_DIM, "[%s more in] ",
			    figure_count(frame_row_of(row)->pooled).text);
	if (frame_row_of(row)->parts)
		line_puts(line, STYLE_WARNING, "[parts] ");
}

static struct link frame_link(const struct row *row)
{
	const struct frame_rows *frames = row->data;
	const struct heap_frame *frame = frame_row_of(row)->frame;

	if (!frame)
		return (struct link){ 0 };
	return page_link_in_heap(link_to_function(name_value(row).name, NONE, &frame->location),
				 study_query(frames->list->study)->data != DATA_HEAP);
}

static const struct column stack_columns[] = {
	{ "name", "Stack, leaf first", "parts: from here on, its site is no longer mixed",
	  UNIT_NAME, .value = name_value, .draw = draw_marks },
	{ "inlined", "", "Into the frame below it", UNIT_FLAG, .width = 7, .value = inlined_value },
};

static const struct column parting_columns[] = {
	{ "class", "Class", "Of all contexts through this call", UNIT_WORD, .width = 7,
	  .value = class_value },
	{ "total_size", "Bytes", "All bytes ever requested through it", UNIT_BYTES, .width = 8,
	  .value = bytes_value },
	{ "contexts", "Contexts", "Call stacks through it", UNIT_COUNT, .width = 8, .expendable = 1,
	  .value = contexts_value },
	{ "name", "Caller", "It needs its own clones of the frames down to the site", UNIT_NAME,
	  .value = name_value },
};

static const struct column place_columns[] = {
	{ "place", "Line",
	  "File and line, or else lines below the function's first, and the column", UNIT_TEXT,
	  FOR_PEOPLE, .width = 9, .value = place_value },
	DATA_ONLY("line_offset", UNIT_SIGNED, 0, offset_value),
	DATA_ONLY("file", UNIT_TEXT, 0, file_value),
	DATA_ONLY("line", UNIT_COUNT, 0, line_value),
};

static struct frame_rows *new_rows(struct view *view, const struct allocations *list, size_t count)
{
	struct frame_rows *frames = document_array(&view->document, 1, sizeof *frames);

	if (!frames)
		return NULL;
	*frames = (struct frame_rows){ list, document_array(&view->document, count,
							    sizeof *frames->rows) };
	return frames->rows ? frames : NULL;
}

static bool find_place(const struct side *side, struct frame_row *row, struct job *job)
{
	if (!side->binary || !row->frame || !names_text(&side->profile->names, row->frame->name).at)
		return true;
	if (!binary_find_function(side->binary, names_text(&side->profile->names, row->frame->name),
				  &row->place, job))
		return false;
	row->place.line = source_line_of(row->place, row->frame->location);
	return true;
}

static bool finish(struct view *view, struct table *table, struct job *job)
{
	const struct side *side = session_side_of(view->session, view->subject.name);

	if (!table || !table_add_columns(table, place_columns, COUNT_OF(place_columns), job))
		return false;

	const struct frame_rows *frames = table->data;

	for (size_t i = 0; i < table->count; i++)
		if (!job_tick(job, "Finding lines", i, table->count) ||
		    !find_place(side, &frames->rows[i], job))
			return false;
	if (side->binary)
		table_column(table, "place")->width = 22;
	table->link = frame_link;
	return true;
}

bool add_stack_table(struct view *view, const struct allocations *list,
		     const struct allocation *row, bool all_frames, struct job *job)
{
	struct heap_stack stack = allocation_stack(list, row);
	uint32_t library =
		all_frames ? 0 : MIN(allocations_own_depth(list, stack, 0), row->parting);
	uint32_t pooled = library > 2 ? library - 1 : 0, count = stack.depth - pooled;
	struct frame_rows *frames = new_rows(view, list, count);

	if (!frames)
		return false;
	for (uint32_t depth = pooled; depth < stack.depth; depth++)
		frames->rows[depth - pooled] =
			(struct frame_row){ heap_frame_at(list->set, stack, depth),
					    .parts = depth == row->parting };
	frames->rows[0].pooled = pooled;

	struct table *table = document_table(&view->document, "stack", frames, count, stack_columns,
					     COUNT_OF(stack_columns));

	if (table)
		table->whole = true;
	return finish(view, table, job);
}

bool add_parting_table(struct view *view, const struct allocations *list,
		       const struct heap_site *site, struct job *job)
{
	struct partings partings = { 0 };
	bool ok = site_partings(list->set, site, &study_query(list->study)->thresholds, &partings,
				job);
	size_t count = partings.list.len;
	struct frame_rows *frames = ok && count ? new_rows(view, list, count) : NULL;

	for (size_t i = 0; frames && i < count; i++)
		frames->rows[i] =
			(struct frame_row){ parting_frame(list->set, &partings.list.at[i]),
					    .parting = partings.list.at[i] };
	vec_free(&partings.list);
	if (!frames)
		return job_ok(job);
	document_heading(&view->document, "The site is mixed: its stacks part at %s callers",
			 figure_count(count).text);

	struct table *table = document_table(&view->document, "partings", frames, count,
					     parting_columns, COUNT_OF(parting_columns));

	if (table)
		table->sort = "total_size";
	return finish(view, table, job);
}
