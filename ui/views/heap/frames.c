/* Lists a context's stack, and a mixed site's split points, with links to the call sites. */
#include <inttypes.h>

#include "src/binary/source.h"
#include "ui/document/figures.h"
#include "ui/views/heap/rows.h"

enum {
	SPLIT_POINTS = FIRST_CONDITION, /* The table lists split points, and not a stack. */
};

struct frame_rows {
	const struct allocations *list;
	const struct side *side;
	struct frame_row {
		const struct heap_frame *frame; /* NULL where a stack ends */
		struct source_place place;      /* of the frame's own line */
		struct split_point split;
		uint32_t hidden; /* library frames before it that are not shown */
		bool is_split_point;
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
	const struct frame_rows *frames = row->data;
	const struct frame_row *at = frame_row_of(row);
	struct text file = at->place.file;
	size_t slash = text_find_last(file, '/');

	if (line_value(row).known)
		return cell_printf(row, "%.*s:%" PRIu32,
				   TEXT_ARG(text_from(file, slash < file.len ? slash + 1 : 0)),
				   at->place.line);
	if (!at->frame)
		return (struct cell){ 0 };
	return cell_printf(row, "%s", figure_site(at->frame->location, frames->list->traits).text);
}

static int place_width(const void *data, int argument)
{
	return ((const struct frame_rows *)data)->side->binary ? 22 : 9;
}

static struct cell inlined_value(const struct row *row)
{
	return cell_count(frame_row_of(row)->frame->inlined);
}

static struct cell class_value(const struct row *row)
{
	return class_cell(frame_row_of(row)->split.cold ? CLASS_COLD : CLASS_NOT_COLD);
}

static struct cell bytes_value(const struct row *row)
{
	const struct frame_rows *frames = row->data;
	struct cell cell = cell_count(frame_row_of(row)->split.bytes);

	cell.known = frames->list->set->schema & HEAP_BIT(HEAP_TOTAL_SIZE);
	return cell;
}

static struct cell contexts_value(const struct row *row)
{
	return cell_count(frame_row_of(row)->split.contexts);
}

static void draw_marks(const struct row *row, struct line *line, int width)
{
	if (frame_row_of(row)->hidden)
		line_printf(line, STYLE_DIM, "[%s more library frames] ",
			    figure_count(frame_row_of(row)->hidden).text);
	if (frame_row_of(row)->is_split_point)
		line_puts(line, STYLE_WARNING, "[split] ");
}

static struct link frame_link(const struct row *row)
{
	const struct allocations *list = ((const struct frame_rows *)row->data)->list;
	const struct heap_frame *frame = frame_row_of(row)->frame;

	if (!frame)
		return (struct link){ 0 };
	return (struct link){ .name = { list->names.own, frame->name },
			      .has_site = true,
			      .site = frame->location,
			      .in_heap = !(study_traits(list->study) & TRAIT_ALLOCATIONS) };
}

static const struct column columns[] = {
	{ "name", "Stack, leaf first",
	  "The allocation's call stack. [split] marks the caller at which cold and other contexts "
	  "of this site separate.",
	  UNIT_NAME, .unless = SPLIT_POINTS, .value = name_value, .draw = draw_marks },
	{ "inlined", "", "Whether the frame was inlined into the one below it", UNIT_FLAG,
	  .width = 7, .unless = SPLIT_POINTS, .value = inlined_value },
	{ "class", "Class", "Whether the contexts that pass through this call are cold", UNIT_WORD,
	  .width = 7, .when = SPLIT_POINTS, .value = class_value },
	{ "total_size", "Bytes", "All bytes ever allocated through this call", UNIT_BYTES,
	  .width = 8, .when = SPLIT_POINTS, .value = bytes_value },
	{ "contexts", "Contexts",
	  "The number of allocation contexts (call stacks) that pass through this call", UNIT_COUNT,
	  .width = 8, .expendable = 1, .when = SPLIT_POINTS, .value = contexts_value },
	{ "name", "Caller",
	  "A caller that decides whether the memory is cold. The compiler must clone the functions "
	  "between it and the allocation.",
	  UNIT_NAME, .when = SPLIT_POINTS, .value = name_value },
	{ "place", "Line",
	  "The file and line of the call. Without --binary, it is the line counted from the "
	  "function's first line, and the column.",
	  UNIT_TEXT, FOR_PEOPLE, .width_for = place_width, .value = place_value },
	DATA_ONLY("line_offset", UNIT_SIGNED, 0, offset_value),
	DATA_ONLY("file", UNIT_TEXT, 0, file_value),
	DATA_ONLY("line", UNIT_COUNT, 0, line_value),
};

static struct frame_rows *new_rows(struct view *view, const struct allocations *list, size_t count)
{
	struct frame_rows *frames = document_array(&view->document, 1, sizeof *frames);

	if (!frames)
		return NULL;
	*frames =
		(struct frame_rows){ list, session_side_of(view->session, view->subject.name),
				     document_array(&view->document, count, sizeof *frames->rows) };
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

static bool add_frame_table(struct view *view, struct table table, struct job *job)
{
	const struct frame_rows *frames = table.data;

	for (size_t i = 0; i < table.count; i++)
		if (!job_tick(job, "Finding lines", i, table.count) ||
		    !find_place(frames->side, &frames->rows[i], job))
			return false;
	table.link = frame_link;
	return document_table(&view->document, table);
}

bool add_stack_table(struct view *view, const struct allocations *list,
		     const struct allocation *row, bool all_frames, struct job *job)
{
	struct heap_stack stack = allocation_stack(list, row);
	uint32_t library =
		all_frames ? 0 : MIN(allocations_own_depth(list, stack, 0), row->split_depth);
	uint32_t hidden = library > 2 ? library - 1 : 0, count = stack.depth - hidden;
	struct frame_rows *frames = new_rows(view, list, count);

	if (!frames)
		return false;
	for (uint32_t depth = hidden; depth < stack.depth; depth++)
		frames->rows[depth - hidden] =
			(struct frame_row){ heap_frame_at(list->set, stack, depth),
					    .is_split_point = depth == row->split_depth };
	frames->rows[0].hidden = hidden;
	return add_frame_table(
		view, (struct table){ "stack", frames, count, COLUMNS(columns), .whole = true },
		job);
}

bool add_split_point_table(struct view *view, const struct allocations *list,
			   const struct heap_site *site, struct job *job)
{
	struct split_points split_points = { 0 };
	bool ok = site_split_points(list->set, site, &study_query(list->study)->thresholds,
				    &split_points, job);
	size_t count = split_points.list.len;
	struct frame_rows *frames = ok && count ? new_rows(view, list, count) : NULL;

	for (size_t i = 0; frames && i < count; i++)
		frames->rows[i] =
			(struct frame_row){ split_point_frame(list->set, &split_points.list.at[i]),
					    .split = split_points.list.at[i] };
	vec_free(&split_points.list);
	if (!frames)
		return job_ok(job);
	document_heading(&view->document,
			 "This site is mixed: cold and other contexts split at %s callers",
			 figure_count(count).text);
	return add_frame_table(view,
			       (struct table){ "partings", frames, count, COLUMNS(columns),
					       .conditions = SPLIT_POINTS, .sort = "total_size" },
			       job);
}
